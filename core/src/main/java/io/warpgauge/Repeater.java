package io.warpgauge;

import io.warpgauge.internal.figures.Estimate;
import io.warpgauge.internal.figures.Medians;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.recording.Series;
import io.warpgauge.internal.spi.CounterPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link GpuSession#repeat}. */
final class Repeater {
    /** Work that is heavier in some repeats has a precise median long before its mean is known even this well. */
    private static final double MEAN_PERCENT = 2.5;

    /** Elapsed time has the host's noise in it, so only a gross outlier calls for more repeats. */
    private static final double ELAPSED_PERCENT = 12;

    private static final double ELAPSED_FLOOR_NANOS = 2_500_000;

    /** A second measurement decides, so it gets this many times the fewest repeats if there is time. */
    private static final int SECOND_LOOK = 3;

    /** It also lasts this long, so that the host's code has been compiled. */
    private static final long SECOND_LOOK_NANOS = 200_000_000;

    private Repeater() {}

    /** With counters, it is {@link GpuSession#diagnose}. */
    static <E extends Throwable> RepeatedProfile run(
            Recording recording, Repeats plan, @Nullable CounterPlan counters, GpuWork<E> work) throws E {
        long startNanos = System.nanoTime();
        GpuProfile first = Rounds.firstCall(recording, plan, work);
        if (!Rounds.canRepeat(first)) {
            return RepeatedProfile.ofOnly(first);
        }
        Rounds measured = measure(new Rounds(recording, plan, 1, startNanos), plan, plan.fewest, 0, work);
        // What the work uses may be gone by the time that the baseline is checked, so this can't wait until then.
        boolean again = recording.looksSlower(() -> recording.dataOf(measured.series, measured.calls(0), true));
        Rounds standing = again
                ? measure(
                        new Rounds(recording, plan, 1, System.nanoTime()),
                        plan,
                        (long) SECOND_LOOK * plan.fewest,
                        SECOND_LOOK_NANOS,
                        work)
                : measured;
        if (counters == null) {
            standing.countForTheBaseline(work, 0);
        } else {
            standing.count(counters, work, 0).ifPresent(difference -> {
                throw new IllegalStateException("diagnose needs work that is the same each time, but " + difference
                        + ". If the work changes its own input, restore that with Repeats.withSetUp.");
            });
        }
        return standing.keep(first, isPrecise(standing.calls(0), plan), again, 0);
    }

    private static <E extends Throwable> Rounds measure(
            Rounds rounds, Repeats plan, long wanted, long leastNanos, GpuWork<E> work) throws E {
        long startNanos = System.nanoTime();
        rounds.run(work, 1, () -> {
            List<Series.Repeat> calls = rounds.calls(0);
            Estimate gpu = Estimate.mean(Rounds.figures(calls, Series.Repeat::gpuNanos));
            Estimate elapsed = Estimate.mean(Rounds.figures(calls, Series.Repeat::elapsedNanos));
            return calls.size() >= wanted
                    && System.nanoTime() - startNanos >= leastNanos
                    && isPrecise(calls, plan)
                    && 100 * gpu.marginNanos() <= Math.max(MEAN_PERCENT, plan.precisionPercent) * gpu.nanos()
                    && elapsed.marginNanos() <= Math.max(ELAPSED_FLOOR_NANOS, ELAPSED_PERCENT / 100 * elapsed.nanos());
        });
        return rounds;
    }

    private static boolean isPrecise(List<Series.Repeat> calls, Repeats plan) {
        return Medians.precisionPercent(Rounds.figures(calls, Series.Repeat::gpuNanos))
                        .orElse(Double.MAX_VALUE)
                <= plan.precisionPercent;
    }
}
