package io.warpgauge.internal.check;

import io.warpgauge.Interleaved;
import io.warpgauge.Measured;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Means;
import io.warpgauge.internal.gate.Entrant;
import io.warpgauge.internal.text.Units;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Checks on one repeat of some work, and on two pieces of work that took turns. */
public final class RepeatChecks {
    /** Two pieces of the same work can differ by this much in every round, as through where their memory lies. */
    private static final double LEAST_LEAD = 1.01;

    /** As against a baseline, this much slower in GPU time doesn't count, nor this much in elapsed time. */
    private static final double NO_SLOWER = 100 / (100 + BaselineOption.MIN_EFFECT.usual());

    private static final double NO_SLOWER_ELAPSED = 100 / (100 + BaselineOption.ELAPSED.usual());
    private static final double ELAPSED_FLOOR_NANOS = 1e6 * BaselineOption.ELAPSED_FLOOR.usual();

    private RepeatChecks() {}

    public static void timeBelow(
            RepeatedProfile repeated,
            String subject,
            Function<RepeatedProfile, Measured<Duration>> time,
            Duration limit,
            Outcomes outcomes) {
        Judge judge = new Judge(repeated.profile(), outcomes);
        judge(
                judge,
                repeated,
                new Expectation(subject + " of a repeat", Quantity.TIME, Bound.BELOW, KernelChecks.nanos(limit)),
                () -> time.apply(repeated).map(value -> Figure.time(value, judge.marginNanos())));
    }

    public static void throughputAtLeast(RepeatedProfile repeated, double itemsPerSecond, Outcomes outcomes) {
        Judge judge = new Judge(repeated.profile(), outcomes);
        Measured<Double> throughput = repeated.itemsPerSecond();
        judge(
                judge,
                repeated,
                Expectation.of("the throughput", Quantity.ITEMS_PER_SECOND, Bound.AT_LEAST, itemsPerSecond),
                () -> throughput.map(
                        rate -> Figure.rate(rate, repeated.meanElapsedTime().get(), judge.marginNanos())));
    }

    private static void judge(
            Judge judge, RepeatedProfile repeated, Expectation expectation, Supplier<Measured<Figure>> figure) {
        judge.judge(expectation, figure, DeviceWork.unfinished(judge.data), () -> List.of(repeated.toString()));
    }

    public static void firstIsFaster(Interleaved both, boolean elapsed, Outcomes outcomes) {
        speedup(both, elapsed, "faster than", LEAST_LEAD, outcomes);
    }

    public static void firstIsFasterBy(Interleaved both, boolean elapsed, double factor, Outcomes outcomes) {
        if (!(factor > 1 && Double.isFinite(factor))) {
            throw new IllegalArgumentException("The factor must be above 1, but was " + factor);
        }
        speedup(both, elapsed, "at least " + Units.decimal(factor) + " times as fast as", factor, outcomes);
    }

    public static void firstIsNoSlower(Interleaved both, boolean elapsed, Outcomes outcomes) {
        speedup(both, elapsed, "no slower than", NO_SLOWER, outcomes);
    }

    private static void speedup(Interleaved both, boolean elapsed, String relation, double least, Outcomes outcomes) {
        String wanted = "the first piece of work to be " + relation + " the second in " + (elapsed ? "elapsed" : "busy")
                + " time";
        Judge judge = new Judge(both.first().profile(), outcomes);
        if (!isComparable(judge, wanted)
                || !isComparable(new Judge(both.second().profile(), outcomes), wanted)) {
            return;
        }
        Measured<Means.Ratio> measured = both.ratio(elapsed);
        if (!measured.isPresent()) {
            outcomes.unchecked(judge.profile, wanted, measured.reason());
            return;
        }
        Means.Ratio ratio = measured.get();
        List<String> lines = List.of("First: " + both.first(), "Second: " + both.second());
        // The ratio of two exact times can land a rounding error under the limit.
        double limit = least * (1 - 1e-9);
        // Work that saves the GPU time by stalling the host is neither faster nor as fast.
        Optional<Means.Ratio> onTheHost = both.ratio(true)
                .map(Optional::of)
                .orElse(Optional.empty())
                .filter(slower -> slower.value() < NO_SLOWER_ELAPSED
                        && (double) both.first()
                                        .meanElapsedTime()
                                        .get()
                                        .minus(both.second().meanElapsedTime().get())
                                        .toNanos()
                                > ELAPSED_FLOOR_NANOS);
        if (ratio.high() < limit) {
            outcomes.fail(wanted, "it was " + ratio.describe() + " as fast", lines);
        } else if (onTheHost.isPresent()) {
            String found = "in elapsed time it was only " + onTheHost.get().describe() + " as fast";
            if (onTheHost.get().high() < 1) {
                outcomes.fail(wanted, found, lines);
            } else {
                outcomes.undecided(judge.profile, wanted, found + ". Allow more repeats");
            }
        } else if (ratio.low() < limit) {
            outcomes.undecided(judge.profile, wanted, "it was " + ratio.describe() + " as fast. Allow more repeats");
        }
    }

    /** Returns whether a profile has sound times, having reported it if not. */
    private static boolean isComparable(Judge judge, String wanted) {
        if (!judge.hasWork(wanted)) {
            return false;
        }
        Optional<String> obstacle = Baseline.obstacle(judge.data);
        if (obstacle.isPresent() && Entrant.isFaulty(judge.data)) {
            judge.fail(wanted, obstacle.get(), List.of());
        } else if (obstacle.isPresent()) {
            judge.outcomes.unchecked(judge.profile, wanted, obstacle.get());
        }
        return obstacle.isEmpty();
    }
}
