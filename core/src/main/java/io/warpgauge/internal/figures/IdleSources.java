package io.warpgauge.internal.figures;

import io.warpgauge.analysis.IdleCause;
import io.warpgauge.internal.store.Capability;

/** What a recording must have for a cause of idle time to show. */
public final class IdleSources {
    private IdleSources() {}

    public static Capability of(IdleCause cause) {
        return switch (cause) {
            case JVM_PAUSE -> Capability.JVM_PAUSES;
            case FIRST_USE -> Capability.FIRST_USE;
            case BLOCKING_CALL, LATE_HOST, AFTER_LAST_WORK, LAUNCH_LATENCY -> Capability.API_CALLS;
            case UNKNOWN -> Capability.DEVICE_WORK;
        };
    }
}
