package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Backend;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The process's collector and sensors, or the reason why there are none. CUPTI can't be restarted, so it is kept. */
public final class Gpu {
    private static @Nullable Gpu attached;

    private final Measured<Collector> collector;
    private final Measured<Sampler> sampler;
    private final Measured<Edges> edges;

    public Gpu(Measured<Collector> collector, Measured<Sampler> sampler) {
        this.collector = collector;
        this.sampler = sampler;
        edges = collector.map(Edges::new);
    }

    /** Attaches on first use, and warns once of what is missing. */
    public static Gpu attach(Settings settings, Detail defaultDetail) {
        Gpu gpu = attachQuietly(settings, defaultDetail);
        if (!settings.is(Setting.ENABLED)) {
            return gpu;
        }
        if (!gpu.collector.isPresent()) {
            Warnings.once("GPU work is not being recorded: " + gpu.collector.reason());
        } else if (!gpu.sampler.isPresent() && settings.get(Setting.SAMPLE_MILLIS) > 0) {
            Warnings.once("Tracing works, but sensors are not being sampled: " + gpu.sampler.reason());
        }
        return gpu;
    }

    public static synchronized Gpu attachQuietly(Settings settings, Detail defaultDetail) {
        if (!settings.is(Setting.ENABLED)) {
            return missing("warpgauge.enabled is false");
        }
        if (attached == null) {
            try {
                Collector collector = backend()
                        .attach(settings, settings.given(Setting.DETAIL).orElse(defaultDetail));
                attached = new Gpu(Measured.of(collector), openSampler(collector, settings));
            } catch (UnavailableException e) {
                attached = missing(e.getMessage());
            }
        }
        return attached;
    }

    public static Backend backend() throws UnavailableException {
        return ServiceLoader.load(Backend.class, Backend.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new UnavailableException(
                        "no collector is on the class path",
                        "Add io.warpgauge:warpgauge-native; a shaded jar must also keep its META-INF/services."));
    }

    /** Returns whether the machine appears to have a GPU, without loading any library. */
    public static boolean seemsPresent() {
        try {
            return backend().seemsPresent();
        } catch (UnavailableException noBackend) {
            return false;
        }
    }

    private static Measured<Sampler> openSampler(Collector collector, Settings settings) {
        if (settings.get(Setting.SAMPLE_MILLIS) == 0) {
            return Measured.absent("warpgauge.sampleMillis is 0");
        }
        // A thread that JavaCPP starts joins the group of the one that loads it, and so isn't taken for a test's leak.
        FutureTask<Sampler> opening = new FutureTask<>(collector::sampler);
        Daemons.thread("warpgauge-sensors", opening).start();
        try {
            return Measured.of(Daemons.await(opening, settings.get(Setting.SYNC_TIMEOUT_SECONDS)));
        } catch (ExecutionException e) {
            return Measured.absent(
                    e.getCause() instanceof UnavailableException known
                            ? String.valueOf(known.getMessage())
                            : String.valueOf(e.getCause()));
        } catch (TimeoutException e) {
            return Measured.absent("the sensors did not open within warpgauge.syncTimeoutSeconds");
        }
    }

    public static Gpu missing(String reason) {
        return new Gpu(Measured.absent(reason), Measured.absent(reason));
    }

    public Measured<Collector> collector() {
        return collector;
    }

    /** There must be a collector. */
    public Edges edges() {
        return edges.get();
    }

    public Measured<Sampler> sampler() {
        return sampler;
    }

    public void failIfRequiredAndMissing(Settings settings) {
        if (settings.is(Setting.REQUIRED) && !collector.isPresent()) {
            throw new IllegalStateException("warpgauge.required is true, but " + collector.reason());
        }
    }
}
