package io.warpgauge.internal.figures;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A time, and how well it is known.
 *
 * @param errorNanos the standard error
 * @param flat whether the middle of the sample is all on one tick of the clock, so that rounding hasn't averaged out
 */
public record Estimate(double nanos, double errorNanos, double degreesOfFreedom, boolean flat) {
    private static final double TRIMMED = 0.2;
    public static final int FEWEST_FOR_A_SPREAD = 3;
    private static final double ASSUMED_DEGREES = 30;

    public static Estimate exactly(double nanos) {
        return assumed(nanos, 0);
    }

    /** Returns a time whose error, as a share of it, is known from elsewhere. */
    public static Estimate assumed(double nanos, double share) {
        return new Estimate(nanos, share * nanos, ASSUMED_DEGREES, false);
    }

    /** Returns the typical value: the 20% trimmed mean, with Yuen's standard error. Outliers move neither. */
    public static Estimate typical(long[] values, long tickNanos, DoubleUnaryOperator spread) {
        long[] sorted = Arrays.stream(values).sorted().toArray();
        int size = sorted.length;
        if (size < FEWEST_FOR_A_SPREAD) {
            return mean(sorted, tickNanos, spread);
        }
        int cut = (int) (TRIMMED * size);
        int kept = size - 2 * cut;
        long lowest = sorted[cut];
        long highest = sorted[size - 1 - cut];
        double squares = (size - 1)
                * variance(Arrays.stream(sorted)
                        .map(value -> Math.max(lowest, Math.min(value, highest)))
                        .toArray());
        return new Estimate(
                Arrays.stream(sorted, cut, size - cut).average().orElseThrow(),
                Math.sqrt(Math.max(squares / kept / (kept - 1), roundingVariance(tickNanos) / size)),
                kept - 1.0,
                lowest == highest);
    }

    /** Returns the mean of one or more values, with the error that their own spread gives. */
    public static Estimate mean(List<Long> values) {
        return mean(values.stream().mapToLong(Long::longValue).toArray(), 0, nanos -> 0);
    }

    public static Estimate mean(long[] values, long tickNanos, DoubleUnaryOperator spread) {
        return sum(values, tickNanos, spread).times(1.0 / values.length);
    }

    /** Returns the sum of the first values over that of the second, with the error that the pairs' disagreement gives. */
    public static Estimate ratio(long[] amounts, long[] counts, long tickNanos) {
        double count = Arrays.stream(counts).asDoubleStream().sum();
        double ratio = Arrays.stream(amounts).asDoubleStream().sum() / Math.max(1, count);
        double squares = 0;
        int pairs = 0;
        for (int i = 0; i < amounts.length; i++) {
            squares += Math.pow(amounts[i] - ratio * counts[i], 2);
            pairs += counts[i] > 0 || amounts[i] > 0 ? 1 : 0;
        }
        double degrees = Math.max(1, pairs - 1);
        double variance = Math.max(squares * pairs / degrees, roundingVariance(tickNanos) * count);
        return new Estimate(ratio, Math.sqrt(variance) / Math.max(1, count), degrees, squares == 0);
    }

    /**
     * Returns the sum of all the values, slow outliers included, as another run of the same launches would give it. Too
     * few show no spread of their own, and are taken to have the one that is given for their length.
     */
    public static Estimate sum(long[] values, long tickNanos, DoubleUnaryOperator spread) {
        int size = values.length;
        double total = Arrays.stream(values).asDoubleStream().sum();
        double variance = Math.max(variance(values), roundingVariance(tickNanos));
        boolean flat = Arrays.stream(values).allMatch(value -> value == values[0]);
        return size < FEWEST_FOR_A_SPREAD
                ? new Estimate(
                        total,
                        Math.sqrt(size
                                * Math.max(variance, Math.pow(spread.applyAsDouble(total / size) * total / size, 2))),
                        ASSUMED_DEGREES,
                        flat)
                : new Estimate(total, Math.sqrt(size * variance), size - 1.0, flat);
    }

    public static double variance(long[] values) {
        return variance(Arrays.stream(values).asDoubleStream().toArray());
    }

    public static double variance(double[] values) {
        double mean = Arrays.stream(values).average().orElse(0);
        return Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / Math.max(1, values.length - 1);
    }

    /** A duration is the difference of two rounded times. */
    private static double roundingVariance(long tickNanos) {
        return (double) tickNanos * tickNanos / 6;
    }

    /** Returns the sum of independent estimates, with Welch's degrees of freedom. */
    public static Estimate sumOf(List<Estimate> parts) {
        double variance =
                parts.stream().mapToDouble(part -> Math.pow(part.errorNanos, 2)).sum();
        double spread = parts.stream()
                .mapToDouble(part -> Math.pow(part.errorNanos, 4) / part.degreesOfFreedom)
                .sum();
        return new Estimate(
                parts.stream().mapToDouble(Estimate::nanos).sum(),
                Math.sqrt(variance),
                spread > 0 ? Math.max(1, variance * variance / spread) : ASSUMED_DEGREES,
                parts.stream().allMatch(Estimate::flat));
    }

    /** Returns the same time, with an error that is known from elsewhere as a share of it. */
    public Estimate knownTo(double share) {
        return new Estimate(nanos, share * nanos, ASSUMED_DEGREES, flat);
    }

    /** Returns how far the 95% interval reaches on each side. */
    public double marginNanos() {
        return TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(0.025) * errorNanos;
    }

    public Estimate minus(double partNanos) {
        return new Estimate(Math.max(0, nanos - partNanos), errorNanos, degreesOfFreedom, flat);
    }

    public Estimate times(double factor) {
        return new Estimate(nanos * factor, errorNanos * factor, degreesOfFreedom, flat);
    }
}
