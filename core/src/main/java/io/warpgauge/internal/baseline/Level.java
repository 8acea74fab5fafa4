package io.warpgauge.internal.baseline;

import java.util.Comparator;
import java.util.List;

/** What several runs of the same code say of one time: its median, and how far it has been seen to move. */
public record Level(Estimate middle, double lowestNanos, double highestNanos, int runs) {
    public static Level of(List<Estimate> runs) {
        List<Estimate> sorted = runs.stream()
                .sorted(Comparator.comparingDouble(Estimate::nanos))
                .toList();
        Estimate below = sorted.get((sorted.size() - 1) / 2);
        Estimate above = sorted.get(sorted.size() / 2);
        return new Level(
                new Estimate(
                        (below.nanos() + above.nanos()) / 2,
                        (below.errorNanos() + above.errorNanos()) / 2,
                        Math.min(below.degreesOfFreedom(), above.degreesOfFreedom()),
                        below.flat() && above.flat()),
                sorted.get(0).nanos(),
                sorted.get(sorted.size() - 1).nanos(),
                sorted.size());
    }

    /** Returns this level with another error, as a share of it. */
    public Level knownTo(double share) {
        return new Level(middle.knownTo(share), lowestNanos, highestNanos, runs);
    }
}
