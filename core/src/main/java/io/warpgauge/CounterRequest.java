package io.warpgauge;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.spi.CounterPlan;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which hardware counters to collect, and whether for a whole region or for each kernel. It starts with the five of
 * {@link CounterStats}. {@link GpuSession#measureCounters} runs the code once, so there they must fit one pass. {@link GpuSession#diagnose}
 * takes any number.
 *
 * <pre>{@code CounterRequest.perKernel().with("smsp__inst_executed.sum")}</pre>
 */
public final class CounterRequest {
    private static final int DEFAULT_LAUNCHES = 1024;
    private static final int MOST_LAUNCHES = CounterPlan.MOST_LAUNCHES;

    private final boolean perKernel;
    private final List<String> metrics;
    private final int maxLaunches;

    private CounterRequest(boolean perKernel, List<String> metrics, int maxLaunches) {
        this.perKernel = perKernel;
        this.metrics = metrics;
        this.maxLaunches = maxLaunches;
    }

    /** Counts over the whole region, the gaps between kernels included. Kernels still overlap. */
    public static CounterRequest region() {
        return new CounterRequest(false, Metric.Use.STANDARD.names(), 1);
    }

    /**
     * Counts each of up to 1,024 launches by itself. The GPU is synchronised after each, which hangs kernels that wait
     * for one another. It doesn't cover graphs.
     */
    public static CounterRequest perKernel() {
        return perKernel(DEFAULT_LAUNCHES);
    }

    /**
     * Counts each of up to this many launches by itself. The GPU is synchronised after each, which hangs kernels that
     * wait for one another. It doesn't cover graphs.
     */
    public static CounterRequest perKernel(int maxLaunches) {
        if (maxLaunches < 1 || maxLaunches > MOST_LAUNCHES) {
            throw new IllegalArgumentException(
                    "The most launches to count must be from 1 to " + MOST_LAUNCHES + ", but was " + maxLaunches);
        }
        return new CounterRequest(true, Metric.Use.STANDARD.names(), maxLaunches);
    }

    /** Adds metrics, by the names that {@code ncu --query-metrics-mode all} lists. */
    public CounterRequest with(String... names) {
        return of(Stream.concat(metrics.stream(), Arrays.stream(names)));
    }

    /** Collects these alone, for metrics that don't fit in one pass with the five. */
    public CounterRequest only(String... names) {
        return of(Arrays.stream(names));
    }

    private CounterRequest of(Stream<String> names) {
        List<String> all = names.distinct().toList();
        if (all.isEmpty()) {
            throw new IllegalArgumentException("Name at least one metric");
        }
        for (String name : all) {
            if (!name.matches("[\\w.]+")) {
                throw new IllegalArgumentException("\"" + name + "\" is not a metric's name, such as dram__bytes.sum");
            }
        }
        return new CounterRequest(perKernel, all, maxLaunches);
    }

    /**
     * Returns the request as a collector takes it.
     *
     * @hidden
     */
    @Internal
    public CounterPlan plan() {
        return new CounterPlan(perKernel, metrics, maxLaunches, false);
    }

    CounterPlan withDiagnosis() {
        return new CounterPlan(
                true,
                Stream.concat(Metric.Use.DIAGNOSIS.names().stream(), metrics.stream())
                        .distinct()
                        .toList(),
                maxLaunches,
                true);
    }

    @Override
    public String toString() {
        return (perKernel ? "per kernel: " : "region: ") + String.join(", ", metrics);
    }
}
