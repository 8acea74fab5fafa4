package io.warpgauge.internal.baseline;

import java.util.List;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The ratio of a new time to an old one, with an interval that holds for all the times compared at once.
 *
 * @param lowPercent the least that the change can be, after chance, drift and rounding
 */
public record TimeTest(double changePercent, double lowPercent, double highPercent) {
    /** The chance that anything unchanged looks slower, among all that is compared, at exactly the allowed drift. */
    private static final double FALSE_ALARM = 0.05;

    /** Keeps an interval from one or two wild samples finite. */
    private static final double WIDEST = 10;

    /**
     * Makes Welch's test on the logarithms, with Bonferroni's correction. The interval also reaches as far as the old
     * runs were seen to move. The allowance for drift that they haven't shown shrinks with their number, as an error does.
     *
     * @param roundingNanos how much of the difference the clock's step could be, if neither side averages it out
     */
    public static TimeTest of(Level level, Estimate now, int comparisons, double driftPercent, double roundingNanos) {
        Estimate old = level.middle();
        // Work can take less than the clock's step.
        double before = Math.max(old.nanos(), Double.MIN_NORMAL + old.errorNanos() / 2);
        double after = Math.max(now.nanos(), Double.MIN_NORMAL + now.errorNanos() / 2);
        Estimate relative = Estimate.sumOf(List.of(old.times(1 / before), now.times(1 / after)));
        double chance =
                TDistribution.of(relative.degreesOfFreedom()).inverseSurvivalProbability(FALSE_ALARM / comparisons)
                        * relative.errorNanos();
        double rounding = old.flat() && now.flat() ? Math.log1p(roundingNanos / Math.min(before, after)) : 0;
        double margin = Math.min(WIDEST, chance + Math.log1p(driftPercent / 100) / Math.sqrt(level.runs()) + rounding);
        double above = Math.min(WIDEST, Math.log(Math.max(level.highestNanos(), before) / before));
        double below = Math.min(
                WIDEST, Math.log(before / Math.max(level.lowestNanos(), before - old.nanos() + Double.MIN_NORMAL)));
        double change = Math.max(-WIDEST, Math.min(Math.log(after) - Math.log(before), WIDEST + 1));
        return new TimeTest(
                100 * Math.expm1(change),
                100 * Math.expm1(change - margin - above),
                100 * Math.expm1(change + margin + below));
    }
}
