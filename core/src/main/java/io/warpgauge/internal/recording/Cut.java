package io.warpgauge.internal.recording;

import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One stop of the measured code for the harness, and what was learned there about the time since the one before. */
final class Cut {
    final long enteredNanos;
    final List<Loss> losses = new ArrayList<>();
    final Map<Capability, String> missing = new EnumMap<>(Capability.class);
    ClockFit clock = ClockFit.EXACT;

    /** When the measured code went on. */
    long leftNanos;

    private long lastWorkEndNanos = Row.ABSENT;

    Cut(long enteredNanos) {
        this.enteredNanos = enteredNanos;
        leftNanos = enteredNanos;
    }

    void workEnded(long nanos) {
        lastWorkEndNanos = Math.max(lastWorkEndNanos, nanos);
    }

    boolean hadWork() {
        return lastWorkEndNanos != Row.ABSENT;
    }

    /** Returns when both the code and its device work had ended. From then until it is left, the time is the harness's. */
    long settledNanos() {
        return Math.max(enteredNanos, lastWorkEndNanos);
    }
}
