package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.Estimate;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What several runs of the same code say of one time: its median, and how far it has been seen to move.
 *
 * @param commonNanos the highest, but for a lone run that may have been a regression itself
 */
public record Level(Estimate middle, double lowestNanos, double highestNanos, double commonNanos, int runs) {
    /** An odd run shows that a time is less steady than the others suggest, though not by how much. */
    private static final double ROOM_FOR_AN_ODD_RUN = 1.05;

    /** The highest run is odd, or lone, if it is over that percentage above all the others. */
    public static Level of(List<Estimate> runs, double oddPercent, double lonePercent) {
        List<Estimate> common = withoutOddOne(runs, Estimate::nanos, Math.min(oddPercent, lonePercent));
        List<Estimate> sorted = withoutOddOne(runs, Estimate::nanos, oddPercent);
        Estimate below = sorted.get((sorted.size() - 1) / 2);
        Estimate above = sorted.get(sorted.size() / 2);
        // One erratic run must not widen the interval either.
        Estimate steady = sorted.stream()
                .sorted(Comparator.comparingDouble(Estimate::errorNanos))
                .toList()
                .get((sorted.size() - 1) / 2);
        return new Level(
                new Estimate(
                        (below.nanos() + above.nanos()) / 2,
                        steady.errorNanos(),
                        steady.degreesOfFreedom(),
                        below.flat() && above.flat()),
                sorted.get(0).nanos(),
                reach(sorted, runs.size()),
                reach(common, runs.size()),
                runs.size());
    }

    private static double reach(List<Estimate> kept, int runs) {
        return kept.get(kept.size() - 1).nanos() * (kept.size() < runs ? ROOM_FOR_AN_ODD_RUN : 1);
    }

    /** Returns the runs from the lowest up, less one that is so far above the rest that it would excuse a regression. */
    public static <T> List<T> withoutOddOne(List<T> runs, ToDoubleFunction<T> value, double oddPercent) {
        List<T> sorted = runs.stream().sorted(Comparator.comparingDouble(value)).toList();
        int last = sorted.size() - 1;
        return last > 0
                        && value.applyAsDouble(sorted.get(last))
                                > (1 + oddPercent / 100) * value.applyAsDouble(sorted.get(last - 1))
                ? sorted.subList(0, last)
                : sorted;
    }

    /** Returns this level with another error, as a share of it. */
    public Level knownTo(double share) {
        return new Level(middle.knownTo(share), lowestNanos, highestNanos, commonNanos, runs);
    }

    /**
     * Launches that ran once may differ because their work does, which isn't noise. So the error is no more than several runs have
     * shown, or than work which waits for other things has.
     */
    public Level withoutSpreadOfSizes() {
        double most = runs < Estimate.FEWEST_FOR_A_SPREAD
                ? Spread.WIDEST
                : Math.max(Spread.ofLaunch(middle.nanos()), (highestNanos - lowestNanos) / Math.max(1, middle.nanos()));
        return middle.errorNanos() > most * middle.nanos() ? knownTo(most) : this;
    }
}
