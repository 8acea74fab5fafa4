package io.warpgauge.internal.recording;

import io.warpgauge.internal.spi.Collector;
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
    final Collector.Depth depth;
    final long enteredNanos;

    /** The start of the measured stretch that this ends, or {@link Row#ABSENT} if it ends none. */
    final long stretchStartNanos;

    /** Whether recording stops with it. */
    final boolean isLast;

    final List<Loss> losses = new ArrayList<>();
    final Map<Capability, String> missing = new EnumMap<>(Capability.class);

    /** The ranges, NVTX's too, that were open. Only a full edge learns of them. */
    final List<Row> openRanges = new ArrayList<>();

    ClockFit clock = ClockFit.EXACT;

    /** See {@link Collector.Edge#nextCall}. */
    long nextCall = Row.ABSENT;

    /** When the measured code went on. */
    long leftNanos;

    private long lastWorkEndNanos = Row.ABSENT;

    private Cut(Collector.Depth depth, long enteredNanos, long stretchStartNanos, boolean isLast) {
        this.depth = depth;
        this.enteredNanos = enteredNanos;
        this.stretchStartNanos = stretchStartNanos;
        this.isLast = isLast;
        leftNanos = enteredNanos;
    }

    /** The measured code stopped at the given time. */
    static Cut at(Collector.Depth depth, long enteredNanos) {
        return new Cut(depth, enteredNanos, Row.ABSENT, false);
    }

    static Cut ending(long stretchStartNanos, long enteredNanos) {
        return new Cut(Collector.Depth.FULL, enteredNanos, stretchStartNanos, false);
    }

    static Cut last(long stretchStartNanos, long enteredNanos) {
        return new Cut(Collector.Depth.FULL, enteredNanos, stretchStartNanos, true);
    }

    void add(Collector.Edge edge) {
        workEnded(edge.lastWorkEndNanos());
        losses.addAll(edge.losses());
        missing.putAll(edge.unseen());
        openRanges.addAll(edge.openRanges());
        clock = edge.clock();
        nextCall = edge.nextCall();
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
