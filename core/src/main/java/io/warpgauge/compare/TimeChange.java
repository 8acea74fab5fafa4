package io.warpgauge.compare;

import io.warpgauge.internal.baseline.TimeTest;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.text.Units;
import java.time.Duration;

/** How one time changed: a kernel's in one launch shape, or the total GPU time of a test or range. */
public final class TimeChange {
    private final String name;
    private final String shape;
    private final double oldNanos;
    private final double newNanos;
    private final TimeTest test;
    private final Verdict verdict;

    /** Whether it may be slower by the minimum effect, and is enough of the whole for that to matter. */
    final boolean suspect;

    TimeChange(
            String name,
            String shape,
            double oldNanos,
            double newNanos,
            TimeTest test,
            double minEffectPercent,
            boolean matters,
            boolean partial) {
        this.name = name;
        this.shape = shape;
        this.oldNanos = oldNanos;
        this.newNanos = newNanos;
        this.test = test;
        // The ratio of two exact times can land a rounding error under the limit.
        double least = minEffectPercent - 1e-9;
        if (test.changePercent() >= least && test.lowPercent() > 0) {
            verdict = Verdict.SLOWER;
        } else if (test.changePercent() <= -least && test.highPercent() < 0) {
            verdict = partial ? Verdict.INCONCLUSIVE : Verdict.FASTER;
        } else {
            verdict = test.lowPercent() > -minEffectPercent && test.highPercent() < minEffectPercent
                    ? Verdict.SAME
                    : Verdict.INCONCLUSIVE;
        }
        suspect =
                matters && verdict == Verdict.INCONCLUSIVE && test.changePercent() >= least && test.changePercent() > 0;
    }

    /** Returns the kernel's whole name, "total GPU time", or "range" and its name. */
    public String name() {
        return name;
    }

    /** Returns the grid and block. It is "all shapes" for the sum over a kernel whose shapes changed, and empty for a total. */
    public String shape() {
        return shape;
    }

    /** Returns the name and the shape as tables print them. */
    public String label() {
        return shape.isEmpty() ? name : KernelNames.shortName(name) + " (" + shape + ")";
    }

    public Verdict verdict() {
        return verdict;
    }

    /** Returns the typical time before: of one launch, or of one repeat for a total. */
    public Duration oldTime() {
        return Duration.ofNanos(Math.round(oldNanos));
    }

    public Duration newTime() {
        return Duration.ofNanos(Math.round(newNanos));
    }

    /** Returns the change, which is positive for slower. */
    public double changePercent() {
        return test.changePercent();
    }

    /** Returns the lower end of the change's interval. */
    public double lowPercent() {
        return test.lowPercent();
    }

    public double highPercent() {
        return test.highPercent();
    }

    @Override
    public String toString() {
        return label() + " is " + verdict + ": " + Units.time(oldTime()) + " to " + Units.time(newTime()) + ", "
                + Units.signed(changePercent()) + " (" + Units.signed(lowPercent()) + " to "
                + Units.signed(highPercent()) + ")";
    }
}
