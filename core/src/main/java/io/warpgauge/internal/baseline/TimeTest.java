package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.Estimate;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The ratio of a new time to an old one, with an interval that holds for all the times compared at once.
 *
 * @param lowPercent the least that the change can be, after chance, drift and rounding
 * @param highByChancePercent the most that more samples of the same two runs could make it
 */
public record TimeTest(double changePercent, double lowPercent, double highPercent, double highByChancePercent) {
    /** The chance that anything unchanged looks slower, among all that is compared, at exactly the allowed drift. */
    private static final double FALSE_ALARM = 0.05;

    /** A baseline's runs are mostly from one day, so however many they are, they don't show all the drift. */
    private static final double LEAST_SHARE_OF_DRIFT = 0.5;

    /** Keeps an interval from one or two wild samples finite. */
    private static final double WIDEST = 10;

    /**
     * What widens an interval, besides the old runs' own variation.
     *
     * @param comparisons how many times share the allowance for false alarms
     * @param fewerBy how many times as many samples an old run has as the new one
     * @param roundingNanos how much of a difference the clock's step could be, if the old runs don't average it out
     */
    public record Doubt(int comparisons, double fewerBy, double driftPercent, double roundingNanos) {}

    /**
     * Makes a t-test on the logarithms, with Bonferroni's correction. The new run is taken to vary as the old ones do, so that
     * erratic work can't excuse itself. The interval also reaches as far as the old runs were seen to move. The allowance for
     * drift that they haven't shown shrinks with their number, as an error does.
     */
    public static TimeTest of(Level level, double nowNanos, Doubt doubt) {
        Estimate old = level.middle();
        // Work can take less than the clock's step.
        double least = Double.MIN_NORMAL + old.errorNanos() / 2;
        double before = Math.max(old.nanos(), least);
        double after = old.nanos() < least ? Math.max(nowNanos, least) : nowNanos;

        double chance = Math.min(
                WIDEST,
                TDistribution.of(old.degreesOfFreedom()).inverseSurvivalProbability(FALSE_ALARM / doubt.comparisons)
                        * Math.sqrt(1 + Math.max(1, doubt.fewerBy))
                        * old.errorNanos()
                        / before);
        double rounding = old.flat() ? Math.log1p(doubt.roundingNanos / before) : 0;
        double margin = Math.min(
                WIDEST,
                chance
                        + Math.log1p(doubt.driftPercent / 100)
                                * Math.max(LEAST_SHARE_OF_DRIFT, 1 / Math.sqrt(level.runs()))
                        + rounding);
        double above = Math.min(WIDEST, Math.log(Math.max(level.highestNanos(), before) / before));
        double below = Math.min(
                WIDEST, Math.log(before / Math.max(level.lowestNanos(), before - old.nanos() + Double.MIN_NORMAL)));
        double change = Math.max(-WIDEST, Math.min(Math.log(after) - Math.log(before), WIDEST + 1));
        return new TimeTest(
                100 * Math.expm1(change),
                100 * Math.expm1(change - margin - above),
                100 * Math.expm1(change + margin + below),
                100 * Math.expm1(change + chance));
    }
}
