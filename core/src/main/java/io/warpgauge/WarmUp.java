package io.warpgauge;

import io.warpgauge.internal.figures.Medians;
import io.warpgauge.internal.recording.Series;
import java.util.ArrayList;
import java.util.List;

/** Tells when repeated work has become steady, or has had its time to. */
final class WarmUp {
    /** It compares the medians of two stretches of this many calls. */
    static final int STRETCH = 3;

    private static final int MOST_CALLS = 200;
    private static final double STEADY_PERCENT = 2;

    private final Repeats plan;
    private final long startNanos;
    private final List<Long> nanos = new ArrayList<>();
    private boolean steady;
    private boolean over;

    WarmUp(Repeats plan, long startNanos) {
        this.plan = plan;
        this.startNanos = startNanos;
    }

    /** Takes these calls for one step of warming up, and returns false if that was already over. */
    boolean takes(List<Series.Repeat> calls, boolean hasRoom) {
        over |= steady
                || !hasRoom
                || nanos.size() * calls.size() >= MOST_CALLS
                || !plan.isWithinTime(3 * (calls.get(0).startNanos() - startNanos));
        if (!over) {
            nanos.add(calls.stream().mapToLong(Series.Repeat::gpuNanos).sum());
            steady = calls.stream().noneMatch(Series.Repeat::hadFirstUse) && isLevel();
        }
        return !over;
    }

    private boolean isLevel() {
        int size = nanos.size();
        if (size < 2 * STRETCH) {
            return false;
        }
        double earlier = Medians.of(nanos.subList(size - 2 * STRETCH, size - STRETCH));
        return 100 * Math.abs(Medians.of(nanos.subList(size - STRETCH, size)) - earlier)
                <= Math.max(STEADY_PERCENT, plan.precisionPercent) * earlier;
    }

    int steps() {
        return nanos.size();
    }

    boolean isSteady() {
        return steady;
    }
}
