package io.warpgauge.internal.kineto;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The whole numbers that a profile takes from an event's "args". */
enum Argument {
    DEVICE("device"),
    CONTEXT("context"),
    STREAM("stream", "sycl queue"),
    CORRELATION("correlation"),
    BYTES("bytes"),
    GRAPH("graph id"),
    REGISTERS("registers per thread"),
    SHARED_BYTES("shared memory"),
    WAITED_STREAM("wait_on_stream"),
    RECORDED_BY("wait_on_cuda_event_record_corr_id"),
    CUDA_EVENT("wait_on_cuda_event_id"),
    // Only Warpgauge's own exports have the rest.
    COUNT("copy count"),
    STATIC_SHARED_BYTES("static shared memory"),
    SHARED_OPT_IN("shared memory opt-in"),
    CARVEOUT_PERCENT("carveout %"),
    PROCESS_GROUP("process group id"),
    ACTIVE_CLUSTERS("max active clusters"),
    CALL("call kind"),
    METHOD("copy method"),
    GLOBAL_X("global size x"),
    GLOBAL_Y("global size y"),
    GLOBAL_Z("global size z");

    private static final Map<String, Argument> BY_KEY = new HashMap<>();

    static {
        for (Argument argument : values()) {
            BY_KEY.put(argument.key, argument);
            BY_KEY.put(argument.otherKey, argument);
        }
    }

    private final String key;
    private final String otherKey;

    Argument(String key) {
        this(key, key);
    }

    Argument(String key, String otherKey) {
        this.key = key;
        this.otherKey = otherKey;
    }

    static @Nullable Argument of(String key) {
        return BY_KEY.get(key);
    }

    @SuppressWarnings("EnumOrdinal")
    int slot() {
        return ordinal();
    }
}
