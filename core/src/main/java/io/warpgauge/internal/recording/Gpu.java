package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.spi.Backend;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The process's collector and sensors, or the reason why there are none. No recorder can be restarted, so it is kept. */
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
        } else if (gpu.lacksSensors(settings)) {
            Warnings.once("Tracing works, but sensors are not being sampled: " + gpu.sampler.reason());
        }
        return gpu;
    }

    /** Attaches, though that failed before. Another tool may have let go since. */
    public static synchronized Gpu attachAgain(Settings settings) {
        if (attached != null && !attached.collector.isPresent()) {
            attached = null;
        }
        return attachQuietly(settings, Detail.FULL);
    }

    public static synchronized Gpu attachQuietly(Settings settings, Detail defaultDetail) {
        if (!settings.is(Setting.ENABLED)) {
            return missing("warpgauge.enabled is false");
        }
        if (attached == null) {
            try {
                Collector collector = backend(settings)
                        .attach(settings, settings.given(Setting.DETAIL).orElse(defaultDetail));
                attached = new Gpu(Measured.of(collector), openSampler(collector, settings));
            } catch (UnavailableException e) {
                attached = missing(e.getMessage());
            }
        }
        return attached;
    }

    /**
     * Attaches now if the recorder must be in place before the process first uses its API, as it may in a test that isn't
     * profiled. Otherwise it loads nothing.
     */
    public static void attachIfFirst() {
        try {
            Settings settings = Settings.current();
            if (backend(settings).attachesFirst()) {
                attachQuietly(settings, Detail.FULL);
            }
        } catch (UnavailableException | IllegalArgumentException toldToWhoeverRecords) {
            // No test may need a recorder, or the settings.
        }
    }

    /** Returns the recorder of the API that the settings name, or else the one that the class path asks for, or else CUDA's. */
    public static Backend backend(Settings settings) throws UnavailableException {
        return backendOf(settings.given(Setting.API)
                .or(() ->
                        backends().filter(Backend::isAskedFor).map(Backend::api).findFirst())
                .orElse(Api.CUDA));
    }

    public static Backend backendOf(Api api) throws UnavailableException {
        return backends()
                .filter(backend -> backend.api() == api)
                .findFirst()
                .orElseThrow(() -> new UnavailableException(
                        "no collector is on the class path for warpgauge.api=" + Units.words(api),
                        "Add " + api.artifact() + "; a shaded jar must also keep its META-INF/services."));
    }

    private static Stream<Backend> backends() {
        return ServiceLoader.load(Backend.class, Backend.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get);
    }

    /** Returns whether the machine appears to have a GPU, without loading any library. */
    public static boolean seemsPresent(Settings settings) {
        try {
            return backend(settings).seemsPresent();
        } catch (UnavailableException noBackend) {
            return false;
        }
    }

    private static Measured<Sampler> openSampler(Collector collector, Settings settings) {
        String never = collector.about().missing().get(Capability.TELEMETRY);
        if (never != null) {
            return Measured.absent(never);
        }
        if (settings.get(Setting.SAMPLE_MILLIS) == 0) {
            return Measured.absent("warpgauge.sampleMillis is 0");
        }
        // A thread that JavaCPP starts joins the group of the one that loads it, and so isn't taken for a test's leak.
        FutureTask<Sampler> opening = new FutureTask<>(collector.instruments()::sampler);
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

    /** Returns whether sensors were asked for and could have been had, but aren't. There must be a collector. */
    public boolean lacksSensors(Settings settings) {
        return !sampler.isPresent()
                && settings.get(Setting.SAMPLE_MILLIS) > 0
                && !collector.get().about().missing().containsKey(Capability.TELEMETRY);
    }

    /** Returns a new map of what no profile of this process has, and why. There must be a collector. */
    Map<Capability, String> missing() {
        Map<Capability, String> missing = new HashMap<>(collector.get().about().missing());
        if (!sampler.isPresent()) {
            missing.put(Capability.TELEMETRY, sampler.reason());
        }
        return missing;
    }

    public void failIfRequiredAndMissing(Settings settings) {
        if (!collector.isPresent()) {
            Shortfall.of(settings, collector.reason()).throwIfItFails();
        }
    }
}
