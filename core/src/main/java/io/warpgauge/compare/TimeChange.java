package io.warpgauge.compare;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.baseline.Level;
import io.warpgauge.internal.baseline.TimeTest;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.time.Duration;

/** How one time changed: a kernel's in one launch shape, the total GPU time of a test or range, or busy or elapsed time. */
public final class TimeChange {
    /** What a time is of. The part is a series of repeats, or empty. */
    record Subject(String name, String shape, String part) {}

    /** Whether a change bears on its comparison's verdict, or why not. */
    enum Bearing {
        COUNTS(""),
        NEGLIGIBLE("too small to count"),
        NOISE("within the noise"),
        REPORTED("only reported");

        final String words;

        Bearing(String words) {
            this.words = words;
        }
    }

    final Subject subject;
    private final double oldNanos;
    private final double newNanos;
    private final TimeTest test;
    private final Verdict verdict;
    private final Bearing bearing;

    private TimeChange(
            Subject subject, double oldNanos, double newNanos, TimeTest test, Verdict verdict, Bearing bearing) {
        this.subject = subject;
        this.oldNanos = oldNanos;
        this.newNanos = newNanos;
        this.test = test;
        this.verdict = verdict;
        this.bearing = bearing;
    }

    static TimeChange of(Subject subject, Level old, double newNanos, TimeTest test, double minEffectPercent) {
        // The ratio of two exact times can land a rounding error under the limit.
        double least = minEffectPercent - 1e-9;
        Verdict verdict;
        if (test.lowPercent() > 0) {
            verdict = test.changePercent() >= least
                    ? Verdict.SLOWER
                    : test.highByChancePercent() >= least ? Verdict.INCONCLUSIVE : Verdict.SAME;
        } else if (test.highPercent() < 0) {
            verdict = test.changePercent() <= -least ? Verdict.FASTER : Verdict.SAME;
        } else {
            verdict =
                    test.changePercent() >= least && newNanos > old.commonNanos() ? Verdict.INCONCLUSIVE : Verdict.SAME;
        }
        return new TimeChange(
                subject,
                old.middle().nanos(),
                newNanos,
                test,
                verdict,
                verdict == Verdict.SAME && Math.abs(test.changePercent()) >= least && test.changePercent() != 0
                        ? Bearing.NOISE
                        : Bearing.COUNTS);
    }

    TimeChange with(Bearing newBearing) {
        return new TimeChange(subject, oldNanos, newNanos, test, verdict, newBearing);
    }

    /** Returns this change, as a negligible one if it is a change of less than so much. */
    TimeChange overFloor(double floorNanos) {
        return verdict != Verdict.SAME && Math.abs(newNanos - oldNanos) < floorNanos ? with(Bearing.NEGLIGIBLE) : this;
    }

    /** Returns the same figures, where something else keeps them from showing what they seem to. */
    TimeChange as(Verdict other) {
        return new TimeChange(
                subject, oldNanos, newNanos, test, other, other == Verdict.SAME ? Bearing.NOISE : bearing);
    }

    /** Returns whether it has this verdict, and that bears on its comparison's. */
    boolean countsAs(Verdict wanted) {
        return bearing == Bearing.COUNTS && verdict == wanted;
    }

    boolean isOnlyReported() {
        return bearing == Bearing.REPORTED;
    }

    double riseNanos() {
        return newNanos - oldNanos;
    }

    /** Orders changes by how much they claim. */
    int gravity() {
        return isRegression()
                ? 4
                : countsAs(Verdict.INCONCLUSIVE)
                        ? 3
                        : verdict == Verdict.SLOWER ? 2 : verdict == Verdict.FASTER ? 1 : 0;
    }

    /**
     * Returns why its verdict has no bearing on its comparison's, or an empty text if it has.
     *
     * @hidden
     */
    @Internal
    public String remark() {
        return bearing.words;
    }

    /**
     * Returns the series of repeats that it is of, where a test has several, or an empty text.
     *
     * @hidden
     */
    @Internal
    public String part() {
        return subject.part;
    }

    /**
     * Returns whether this change fails a comparison. A {@code SLOWER} one doesn't if it costs a negligible share of the
     * total, or is elapsed time that is only reported.
     */
    public boolean isRegression() {
        return countsAs(Verdict.SLOWER);
    }

    /** Returns the kernel's whole name, "total GPU time", "busy time", "elapsed time", or "range" and its name. */
    public String name() {
        return subject.name;
    }

    /** Returns the grid and block. For a kernel with a new one, it is "all shapes" or "changed shapes" for the sum of those. It is empty for a total. */
    public String shape() {
        return subject.shape;
    }

    /**
     * Returns the name and the shape as tables print them.
     *
     * @hidden
     */
    @Internal
    public String label() {
        return Printable.of((shape().isEmpty() ? name() : KernelNames.shortName(name()) + " (" + shape() + ")")
                + (part().isEmpty() ? "" : " in " + part()));
    }

    /** Returns whether the time is slower, faster or the same, or whether that can't be told. */
    public Verdict verdict() {
        return verdict;
    }

    /** Returns the time before: of one launch, or of one repeat for a total. */
    public Duration oldTime() {
        return Duration.ofNanos(Math.round(oldNanos));
    }

    /** Returns the time now: of one launch, or of one repeat for a total. */
    public Duration newTime() {
        return Duration.ofNanos(Math.round(newNanos));
    }

    /** Returns the change, which is positive for slower. */
    public double changePercent() {
        return test.changePercent();
    }

    /** Returns the lower end of the change's interval, in percent. Positive is slower. */
    public double lowPercent() {
        return test.lowPercent();
    }

    /** Returns the upper end of the change's interval, in percent. Positive is slower. */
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
