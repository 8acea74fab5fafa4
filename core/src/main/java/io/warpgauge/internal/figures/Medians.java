package io.warpgauge.internal.figures;

import io.warpgauge.Measured;
import java.util.List;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/** A sample's median, and how well it is known. */
public final class Medians {
    private Medians() {}

    public static double of(List<Long> values) {
        long[] sorted = sorted(values);
        return (sorted[(sorted.length - 1) / 2] + (double) sorted[sorted.length / 2]) / 2;
    }

    /** Returns the longer reach of the 95% interval between order statistics, which assumes no distribution. */
    public static Measured<Double> precisionPercent(List<Long> values) {
        int outside = BinomialDistribution.of(values.size(), 0.5).inverseCumulativeProbability(0.025) - 1;
        double median = of(values);
        if (outside < 0 || median <= 0) {
            return Measured.absent("it needs six repeats that took some time");
        }
        long[] sorted = sorted(values);
        return Measured.of(
                100 * Math.max(median - sorted[outside], sorted[sorted.length - 1 - outside] - median) / median);
    }

    private static long[] sorted(List<Long> values) {
        return values.stream().mapToLong(Long::longValue).sorted().toArray();
    }
}
