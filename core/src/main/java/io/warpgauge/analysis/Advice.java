package io.warpgauge.analysis;

import io.warpgauge.internal.text.Units;
import java.time.Duration;

/**
 * A pattern that costs time, with the evidence for it and its fix.
 *
 * <p>Two pieces can claim the same time. Each kind is reported from this much:
 *
 * <ul>
 *   <li>{@code PAGEABLE_COPIES}: One copy of 64 KiB.
 *   <li>{@code TINY_COPIES}: 20 copies under 4 KiB, outside graphs.
 *   <li>{@code SYNCHRONOUS_COPIES}, {@code SYNCHRONOUS_MEMSETS}: 3 calls.
 *   <li>{@code SYNC_IN_LOOP}, {@code ALLOCATION_IN_LOOP}: 5 rounds.
 *   <li>{@code LAUNCH_BOUND}: 20 waits of up to 250 µs, which add up to 5% of the window and to half of those kernels' own time.
 *   <li>{@code LOW_OCCUPANCY}: A theoretical occupancy under 40%, with a grid that fills the GPU.
 *   <li>{@code SMALL_GRID}: Blocks for at most three quarters of the SMs.
 *   <li>{@code COPIES_WITHOUT_OVERLAP}: Large copies with no kernel running for four fifths of their time, which is within a factor of
 *       ten of the kernels'.
 *   <li>{@code BUSY_BUT_SLOW}: 80% busy, at under 20% of peak bandwidth.
 * </ul>
 *
 * <p>{@code LOW_OCCUPANCY} and {@code SMALL_GRID} leave out collectives, and launches under 20 µs. The first also leaves out the kernels
 * of cuBLAS, cuDNN, CUTLASS and the like, by name, since they give up occupancy on purpose.
 */
public final class Advice {
    /** The slow patterns that Warpgauge looks for. */
    public enum Kind {
        /** Large copies to or from host memory that isn't pinned. */
        PAGEABLE_COPIES,
        /** Many copies of under 4 KiB. */
        TINY_COPIES,
        /** Copies by a function that isn't the {@code Async} form. */
        SYNCHRONOUS_COPIES,
        /** Memsets by a function that isn't the {@code Async} form. */
        SYNCHRONOUS_MEMSETS,
        /** A loop that waits for the GPU between launches. */
        SYNC_IN_LOOP,
        /** A loop that has the driver allocate between launches. */
        ALLOCATION_IN_LOOP,
        /** Kernels that finish sooner than the host can launch the next. */
        LAUNCH_BOUND,
        /** A kernel whose block size, registers or shared memory leave most of an SM's warp slots empty. */
        LOW_OCCUPANCY,
        /** A kernel with fewer blocks than the GPU has SMs. */
        SMALL_GRID,
        /** Large copies during which no kernel runs. */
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

    /** Returns the pattern that was found. */
    public Kind kind() {
        return kind;
    }

    /** Returns the time that the pattern takes or leaves idle. It is the most that the fix could save, and that of two pieces can overlap. */
    public Duration timeAtStake() {
        return Duration.ofNanos(nanos);
    }

    /**
     * Returns what was found, such as "30 copies were under 4 KiB each", with the line of Java if that was recorded.
     */
    public String evidence() {
        return evidence;
    }

    /** Returns a sentence that says what to change. */
    public String fix() {
        return fix;
    }

    @Override
    public String toString() {
        return evidence + " (up to " + Units.time(timeAtStake()) + "). " + fix;
    }
}
