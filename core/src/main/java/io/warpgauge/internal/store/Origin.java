package io.warpgauge.internal.store;

import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.text.Units;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * Where a profile came from.
 *
 * @param name the test, session or file
 * @param source {@link #LIVE}, or the format that it was imported from
 * @param required whether a check that can't be made fails
 * @param epochOffsetNanos what to add to a time to get nanoseconds since 1970
 * @param environment versions and the level of detail
 */
public record Origin(
        String name, String source, boolean required, long epochOffsetNanos, Map<String, String> environment) {
    public static final String LIVE = "live";
    public static final String NSIGHT_COMPUTE = "ncu";

    /** The key in the environment of a process's place in a distributed job. */
    public static final String RANK = "rank";

    /** The key in the environment of how many JMH operations a profile holds. */
    public static final String OPERATIONS = "operations";

    /** The key in the environment of what tells a parameterised test from its siblings, wherever it stands among them. */
    public static final String CASE = "case";

    /** The key in the environment of a warning about an imported file that leaves its profile complete. */
    public static final String NOTE = "note";

    /** The key in the environment of the API that was recorded. Where there is none, it is CUDA or one like it. */
    public static final String API = "api";

    /** The key in the environment of the models and drivers of OpenCL's devices. */
    public static final String OPENCL_DRIVER = "openclDriver";

    /** The key in the environment of the range whose time is the work's elapsed time, where the window has more in it. */
    public static final String TIMED_RANGE = "timedRange";

    /** The key in the environment of how many nodes a framework ran on the CPU. With a dot and an operation, it counts those. */
    public static final String NODES_ON_CPU = "nodesOnCpu";

    /** The key in the environment of a recording that began or ended by the clock, at no particular place in the work. */
    public static final String SLICE = "slice";

    public Origin {
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    }

    /** Returns the origin of what is being recorded now. */
    public static Origin live(String name, boolean required, Map<String, String> environment) {
        Instant now = Instant.now();
        return new Origin(
                name,
                LIVE,
                required,
                TimeUnit.SECONDS.toNanos(now.getEpochSecond()) + now.getNano() - System.nanoTime(),
                environment);
    }

    public Api api() {
        return Units.words(Api.OPENCL).equals(environment.get(API)) ? Api.OPENCL : Api.CUDA;
    }

    public Origin with(String key, String value) {
        Map<String, String> more = new TreeMap<>(environment);
        more.put(key, value);
        return new Origin(name, source, required, epochOffsetNanos, more);
    }
}
