package io.warpgauge.internal.figures;

import io.warpgauge.Measured;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;

/** Means, which leave no outlier out, and how well they are known. */
public final class Means {
    private static final double OUTSIDE = 0.025;

    /** A ratio with its 95% interval. */
    public record Ratio(double value, double low, double high) {
        public String describe() {
            return Units.decimal(value) + " times (" + Units.decimal(low) + " to " + Units.decimal(high) + ")";
        }
    }

    private Means() {}

    public static double of(List<Long> values) {
        return values.stream().mapToLong(Long::longValue).average().orElse(0);
    }

    /** Returns the sum of the first values over that of the second, where each two were measured side by side. */
    public static Measured<Ratio> ratio(List<Long> above, List<Long> below) {
        int pairs = above.size();
        if (pairs < 2 || of(above) <= 0 || of(below) <= 0) {
            return Measured.absent("it needs two rounds in which both pieces of work took some time");
        }
        double ratio = of(above) / of(below);
        double squares = IntStream.range(0, pairs)
                .mapToDouble(i -> Math.pow(above.get(i) - ratio * below.get(i), 2))
                .sum();
        double margin = TDistribution.of(pairs - 1.0).inverseSurvivalProbability(OUTSIDE)
                * Math.sqrt(squares / (pairs - 1) / pairs)
                / of(above);
        return Measured.of(new Ratio(ratio, ratio * Math.exp(-margin), ratio * Math.exp(margin)));
    }
}
