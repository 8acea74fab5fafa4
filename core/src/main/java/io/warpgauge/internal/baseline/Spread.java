package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.KernelNames;
import java.util.function.DoubleUnaryOperator;

/** How much one duration varies, as a share of it, where there are too few to show that themselves. */
public final class Spread {
    /** A copy depends on the host's memory and the bus, and a collective on its peers. */
    static final DoubleUnaryOperator OF_WHAT_WAITS = nanos -> 0.2;

    private Spread() {}

    public static DoubleUnaryOperator ofKernel(String name) {
        return KernelNames.isCollective(name) ? OF_WHAT_WAITS : Spread::ofLaunch;
    }

    /** The upper quartile, rounded up, among real GPUs' kernels of this length. docs/baselines.md gives the method. */
    public static double ofLaunch(double nanos) {
        return nanos < 10_000 ? 0.18 : nanos < 100_000 ? 0.07 : 0.02;
    }
}
