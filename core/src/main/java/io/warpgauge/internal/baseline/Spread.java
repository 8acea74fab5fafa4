package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.KernelNames;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** How much one duration varies, as a share of it, where there are too few to show that themselves. */
public final class Spread {
    /** A copy depends on the host's memory and the bus, and a collective on its peers. */
    static final double WIDEST = 0.2;

    static final DoubleUnaryOperator OF_WHAT_WAITS = nanos -> WIDEST;

    private Spread() {}

    public static DoubleUnaryOperator ofKernel(String name) {
        return KernelNames.isCollective(name) ? OF_WHAT_WAITS : Spread::ofLaunch;
    }

    /** The upper quartile, rounded up, among real GPUs' kernels of this length. docs/performance.md gives the method. */
    public static double ofLaunch(double nanos) {
        return nanos < 10_000 ? 0.18 : nanos < 100_000 ? 0.07 : 0.02;
    }

    /**
     * Returns how much a kernel's launches vary besides being of several sizes. Ranked by length, most neighbours are of one size,
     * and so differ by noise alone: in a normal sample, by about 2.5 deviations over the number of ranks.
     */
    public static double withinOneSize(Baseline.Kernel kernel) {
        List<Double> sums = kernel.stretchNanos();
        int ranks = sums.size();
        IntToDoubleFunction firstOf = rank -> Math.ceil(rank * kernel.launches().mean() / ranks);
        IntToDoubleFunction logMean = rank -> Math.log(
                (1 + sums.get(rank)) / Math.max(1, firstOf.applyAsDouble(rank + 1) - firstOf.applyAsDouble(rank)));
        double[] gaps = IntStream.range(1, ranks)
                .mapToDouble(rank -> logMean.applyAsDouble(rank) - logMean.applyAsDouble(rank - 1))
                .sorted()
                .toArray();
        return Math.min(WIDEST, gaps[gaps.length / 2] * ranks / 2.5);
    }
}
