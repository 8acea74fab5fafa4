package io.warpgauge.internal.jmh;

import io.warpgauge.internal.store.Intervals;

/**
 * The union of one device's work, in bounded memory. The older intervals are summed and forgotten, so one that
 * arrives very late can't be placed, and its length is counted as uncertain.
 */
final class BusyTime {
    private final int mostKept;
    private Intervals.Builder recent = new Intervals.Builder();
    private long settledUntilNanos = Long.MIN_VALUE;
    private long settledNanos;
    private long uncertainNanos;

    BusyTime(int mostKept) {
        this.mostKept = mostKept;
    }

    void add(long startNanos, long endNanos) {
        if (startNanos < settledUntilNanos) {
            uncertainNanos += Math.min(endNanos, settledUntilNanos) - startNanos;
        }
        recent.add(Math.max(startNanos, settledUntilNanos), endNanos);
        if (recent.size() >= mostKept) {
            settleOlder();
        }
    }

    private void settleOlder() {
        Intervals merged = recent.build();
        recent = new Intervals.Builder();
        int firstKept = merged.size() - mostKept / 2;
        for (int i = 0; i < merged.size(); i++) {
            if (i < firstKept) {
                settledNanos += merged.end(i) - merged.start(i);
                settledUntilNanos = merged.end(i);
            } else {
                recent.add(merged.start(i), merged.end(i));
            }
        }
    }

    /** Returns the least that the union can be. */
    long nanos() {
        return settledNanos + recent.build().totalNanos();
    }

    /** Returns how much more it could be. */
    long uncertainNanos() {
        return uncertainNanos;
    }
}
