package io.warpgauge.internal.cuda;

import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.cuda.decode.Codes.CuptiError;
import io.warpgauge.internal.cuda.locate.SharedLibraries;
import io.warpgauge.internal.host.NativeLibrary;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Metrics that CUPTI's host library has scheduled for one chip. That needs no GPU. */
public final class MetricSet implements AutoCloseable {
    private static final List<String> PERF_LIBRARIES = List.of("libnvperf_target.so", "libnvperf_host.so");

    final byte[] configImage;
    public final long passes;

    private final long host;
    private final List<String> metrics;

    private MetricSet(long host, List<String> metrics, byte[] configImage) throws CounterBridge.Failure {
        passes = CounterBridge.passes(configImage);
        this.host = host;
        this.metrics = metrics;
        this.configImage = configImage;
    }

    /** Binds the profiler of a CUPTI. It calls nothing in it. */
    public static void bind(Path cupti) throws UnavailableException {
        NativeLibrary.load();
        Optional<String> error = Bridge.error(CounterBridge.bind(Bridge.utf8(cupti)));
        if (error.isPresent()) {
            throw new UnavailableException(
                    "this CUPTI is too old for hardware counters (" + error.get() + ")",
                    "Set warpgauge.cupti to the CUPTI of CUDA 12.6 Update 2 or later.");
        }
        // CUPTI asks the loader for these by name, and doesn't look beside itself. If they aren't there, the loader may
        // still find them.
        PERF_LIBRARIES.stream()
                .map(name -> realPath(cupti).resolveSibling(name))
                .filter(Files::isRegularFile)
                .forEach(SharedLibraries::load);
    }

    private static Path realPath(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException deletedSinceLoading) {
            return file;
        }
    }

    /**
     * Schedules metrics. One of Warpgauge's own that the chip lacks is left out, as Tegra lacks DRAM bytes.
     *
     * @throws IllegalArgumentException if another is unknown
     */
    public static MetricSet of(String chip, byte[] availability, List<String> wanted) throws UnavailableException {
        try {
            MetricSet set = schedule(chip, availability, wanted);
            if (set == null) {
                // Most chips lack these, and trying each name takes seconds.
                set = schedule(
                        chip,
                        availability,
                        wanted.stream()
                                .filter(name ->
                                        !Metric.Use.WHERE_PRESENT.names().contains(name))
                                .toList());
            }
            if (set == null) {
                List<String> known = known(chip, availability, wanted);
                set = known.isEmpty() ? null : schedule(chip, availability, known);
            }
            if (set == null) {
                throw new UnavailableException(
                        "CUPTI can't collect these metrics on the " + chip + " chip",
                        "Set warpgauge.cupti to a later CUPTI.");
            }
            return set;
        } catch (CounterBridge.Failure e) {
            throw CuptiErrors.ofCounters(e);
        }
    }

    private static List<String> known(String chip, byte[] availability, List<String> wanted)
            throws CounterBridge.Failure {
        List<String> known = new ArrayList<>();
        for (String metric : wanted) {
            // Once it has rejected a name, a host object fails every later call.
            long host = CounterBridge.openHost(Bridge.utf8(chip), availability);
            try {
                if (add(host, List.of(metric))) {
                    known.add(metric);
                } else if (Metric.named(metric)
                        .filter(own -> own.isIn(Metric.Use.STANDARD) || own.isIn(Metric.Use.DIAGNOSIS))
                        .isEmpty()) {
                    throw new IllegalArgumentException(
                            "The " + chip + " chip has no metric named " + metric
                                    + ". A name needs its suffix, such as .sum or .pct; ncu --query-metrics-mode all lists them.");
                }
            } finally {
                CounterBridge.closeHost(host);
            }
        }
        return known;
    }

    /** Returns null if a name is unknown. */
    private static @Nullable MetricSet schedule(String chip, byte[] availability, List<String> metrics)
            throws CounterBridge.Failure {
        long host = CounterBridge.openHost(Bridge.utf8(chip), availability);
        MetricSet set = null;
        try {
            if (!metrics.isEmpty() && add(host, metrics)) {
                set = new MetricSet(host, metrics, CounterBridge.configImage(host));
            }
            return set;
        } finally {
            if (set == null) {
                CounterBridge.closeHost(host);
            }
        }
    }

    private static boolean add(long host, List<String> metrics) throws CounterBridge.Failure {
        try {
            CounterBridge.addMetrics(host, CounterBridge.names(metrics));
            return true;
        } catch (CounterBridge.Failure e) {
            if (e.status == CuptiError.INVALID_PARAMETER || e.status == CuptiError.INVALID_METRIC_NAME) {
                return false;
            }
            throw e;
        }
    }

    /** Returns those of the wanted metrics that the chip has. */
    public List<String> metrics() {
        return metrics;
    }

    /** Returns each wanted metric's value in a range that was just counted, or NaN if the chip lacks it. */
    Map<String, Double> evaluate(int range, List<String> wanted) throws CounterBridge.Failure {
        long[] bits = CounterBridge.evaluate(host, range, CounterBridge.names(metrics));
        Map<String, Double> values = new LinkedHashMap<>();
        wanted.forEach(metric -> values.put(
                metric,
                metrics.contains(metric) ? Double.longBitsToDouble(bits[metrics.indexOf(metric)]) : Double.NaN));
        return values;
    }

    @Override
    public void close() {
        try {
            CounterBridge.closeHost(host);
        } catch (CounterBridge.Failure e) {
            Warnings.once("CUPTI could not free a set of metrics: " + e.getMessage());
        }
    }
}
