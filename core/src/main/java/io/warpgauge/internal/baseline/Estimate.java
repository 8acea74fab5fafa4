package io.warpgauge.internal.baseline;

import java.util.Arrays;
import java.util.List;

/**
 * A time, and how well it is known.
 *
 * @param errorNanos the standard error
 * @param flat whether the middle of the sample is all on one tick of the clock, so that rounding hasn't averaged out
 */
public record Estimate(double nanos, double errorNanos, double degreesOfFreedom, boolean flat) {
    private static final double TRIMMED = 0.2;
    private static final int FEWEST_FOR_A_SPREAD = 3;
    /** Too few launches show no spread of their own, and are taken to have this much. */
    private static final double ASSUMED_SPREAD = 0.2;

    private static final double ASSUMED_DEGREES = 30;

    /** Returns the typical value: the 20% trimmed mean, with Yuen's standard error. Outliers move neither. */
    static Estimate typical(long[] values, long tickNanos) {
        long[] sorted = Arrays.stream(values).sorted().toArray();
        int size = sorted.length;
        if (size < FEWEST_FOR_A_SPREAD) {
            return sum(sorted, tickNanos).times(1.0 / size);
        }
        int cut = (int) (TRIMMED * size);
        int kept = size - 2 * cut;
        long lowest = sorted[cut];
        long highest = sorted[size - 1 - cut];
        double squares = squares(Arrays.stream(sorted)
                .map(value -> Math.max(lowest, Math.min(value, highest)))
                .toArray());
        return new Estimate(
                Arrays.stream(sorted, cut, size - cut).average().orElseThrow(),
                Math.sqrt(Math.max(squares / kept / (kept - 1), roundingVariance(tickNanos) / size)),
                kept - 1.0,
                lowest == highest);
    }

    /** Returns the sum of all the values, slow outliers included, as another run of the same launches would give it. */
    static Estimate sum(long[] values, long tickNanos) {
        int size = values.length;
        double total = Arrays.stream(values).asDoubleStream().sum();
        double variance = Math.max(size < 2 ? 0 : squares(values) / (size - 1), roundingVariance(tickNanos));
        boolean flat = Arrays.stream(values).allMatch(value -> value == values[0]);
        return size < FEWEST_FOR_A_SPREAD
                ? new Estimate(
                        total,
                        Math.sqrt(size * Math.max(variance, Math.pow(ASSUMED_SPREAD * total / size, 2))),
                        ASSUMED_DEGREES,
                        flat)
                : new Estimate(total, Math.sqrt(size * variance), size - 1.0, flat);
    }

    private static double squares(long[] values) {
        double mean = Arrays.stream(values).average().orElse(0);
        return Arrays.stream(values)
                .mapToDouble(value -> (value - mean) * (value - mean))
                .sum();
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

    public Estimate times(double factor) {
        return new Estimate(nanos * factor, errorNanos * factor, degreesOfFreedom, flat);
    }
}
