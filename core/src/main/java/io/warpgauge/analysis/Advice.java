package io.warpgauge.analysis;

import io.warpgauge.internal.text.Units;
import java.time.Duration;

/** A pattern that costs time, with the evidence for it and its fix. */
public final class Advice {
    /** The patterns. docs/analysis.md gives each one's rule. */
    public enum Kind {
        PAGEABLE_COPIES,
        TINY_COPIES,
        SYNCHRONOUS_COPIES,
        SYNCHRONOUS_MEMSETS,
        SYNC_IN_LOOP,
        ALLOCATION_IN_LOOP,
        LAUNCH_BOUND,
        LOW_OCCUPANCY,
        SMALL_GRID,
        COPIES_WITHOUT_OVERLAP,
        /** High utilisation with low throughput. */
        BUSY_BUT_SLOW
    }

    private final Kind kind;
    private final long nanos;
    private final String evidence;
    private final String fix;

    Advice(Kind kind, long nanos, String evidence, String fix) {
        this.kind = kind;
        this.nanos = nanos;
        this.evidence = evidence;
        this.fix = fix;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the time that the pattern takes or leaves idle. It is the most that the fix could save, and that of two pieces can overlap. */
    public Duration timeAtStake() {
        return Duration.ofNanos(nanos);
    }

    public String evidence() {
        return evidence;
    }

    public String fix() {
        return fix;
    }

    @Override
    public String toString() {
        return evidence + " (up to " + Units.time(timeAtStake()) + "). " + fix;
    }
}
