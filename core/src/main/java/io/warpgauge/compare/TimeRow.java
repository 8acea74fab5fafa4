package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.Level;
import io.warpgauge.internal.baseline.Spread;
import io.warpgauge.internal.baseline.TimeTest;
import io.warpgauge.internal.figures.Estimate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One time, as each old and each new run has it. Every statistic here rises with every new launch, and no interval depends on
 * how the new launches vary, so slower work never gets a better verdict.
 *
 * @param durations how many rounded durations make up the time
 */
record TimeRow(TimeChange.Subject subject, List<Value> old, List<Value> now, double durations, Limits limits) {
    /** The second views of a time are further chances of a false alarm, so each gets this small a part of the allowance. */
    private static final int SECOND_VIEWS = 3;

    /** An old run that is this many times the minimum effect above all the others is left out. */
    private static final double ODD_RUN = 7;

    /** The total is steadier than its parts. */
    private static final double ODD_TOTAL = 2;

    /** One that is this many times above is kept, but a new run that is as slow stays undecided. */
    private static final double LONE_RUN = 3;

    /**
     * One run's time.
     *
     * @param usual the estimate that is shown
     * @param other a second view of it, in which a slowdown counts too
     * @param kernel what it is the time of one launch of, if of anything
     */
    record Value(Estimate usual, Estimate other, Baseline.@Nullable Kernel kernel, int repeats) {
        static Value of(Baseline.Kernel kernel, Baseline run) {
            return new Value(kernel.launch().typical(), kernel.launch().mean(), kernel, run.repeats());
        }
    }

    /** The least change that counts, and for each view the rise that never does. */
    record Limits(double percent, double usualFloorNanos, double otherFloorNanos) {
        static Limits of(double percent) {
            return new Limits(percent, 0, 0);
        }

        Limits plus(double morePercent) {
            return new Limits(percent + morePercent, usualFloorNanos, otherFloorNanos);
        }
    }

    /** What holds for all the rows of a comparison. */
    record Rules(int comparisons, double driftPercent, long tickNanos) {
        Rules ofSecondViews() {
            return new Rules(SECOND_VIEWS * comparisons, driftPercent, tickNanos);
        }
    }

    /** Every new run must show a change for it to stand, so the result is that of the run which shows least. */
    TimeChange test(Rules rules) {
        List<TimeChange> each = now.stream().map(run -> test(run, rules)).toList();
        Comparator<TimeChange> byClaim = Comparator.comparingInt(TimeChange::gravity)
                .thenComparingDouble(change -> Math.abs(change.changePercent()));
        TimeChange least = Collections.min(each, byClaim);
        return least.verdict() == Verdict.FASTER && each.stream().anyMatch(change -> change.verdict() != Verdict.FASTER)
                ? least.as(Verdict.SAME)
                : least;
    }

    private TimeChange test(Value run, Rules rules) {
        TimeChange seen = change(level(Value::usual), run.usual.nanos(), run, rules);
        TimeChange usual = seen.overFloor(
                seen.verdict() == Verdict.FASTER
                        ? Math.min(limits.usualFloorNanos, limits.otherFloorNanos)
                        : limits.usualFloorNanos);
        // A kernel's slowest launches vary more between runs than within one, so a change in them alone must be sure in
        // full.
        Optional<TimeChange> other = Optional.of(
                        change(level(Value::other), run.other.nanos(), run, rules.ofSecondViews())
                                .overFloor(limits.otherFloorNanos))
                .filter(change -> run.kernel == null
                        || change.lowPercent() >= limits.percent
                        || usual.changePercent() >= limits.percent / 2);
        return Stream.of(other, rankByRank(run, rules.ofSecondViews()))
                .flatMap(Optional::stream)
                .filter(change -> change.isRegression()
                        && (!usual.isRegression() || change.changePercent() > usual.changePercent() + 1))
                .max(Comparator.comparingDouble(TimeChange::changePercent))
                .orElse(usual);
    }

    private Level level(Function<Value, Estimate> view) {
        Level level = Level.of(
                old.stream().map(view).toList(),
                (subject.name().equals(Baseline.WHOLE) ? ODD_TOTAL : ODD_RUN) * limits.percent,
                LONE_RUN * limits.percent);
        return old.stream().allMatch(run -> run.repeats == 0) ? level.withoutSpreadOfSizes() : level;
    }

    /**
     * Launches of several sizes have a wide spread that isn't noise. Ranked by length, each stretch of them can be held to its own
     * earlier time, and the kernel has slowed by as much as three quarters of its time has.
     */
    private Optional<TimeChange> rankByRank(Value run, Rules rules) {
        Baseline.Kernel after = run.kernel;
        Baseline.Kernel before = old.stream()
                .sorted(Comparator.comparingDouble(value -> value.other.nanos()))
                .toList()
                .get((old.size() - 1) / 2)
                .kernel;
        if (before == null
                || after == null
                || before.launches().mean() != after.launches().mean()
                || before.stretchNanos().size() < 2
                || before.stretchNanos().size() != after.stretchNanos().size()) {
            return Optional.empty();
        }
        Estimate mean = before.launch().mean();
        double error =
                Math.max(Spread.ofKernel(before.name()).applyAsDouble(mean.nanos()), Spread.withinOneSize(before))
                        / Math.sqrt(Math.max(1, before.launches().mean()));
        return Optional.of(change(
                level(Value::other).knownTo(error),
                mean.nanos() * lowerQuartile(before.stretchNanos(), after.stretchNanos()),
                run,
                rules));
    }

    /** Returns the lower quartile of the stretches' ratios, each weighted by its old time. */
    private static double lowerQuartile(List<Double> before, List<Double> after) {
        ToDoubleFunction<Integer> ratio = rank -> after.get(rank) / Math.max(1, before.get(rank));
        double left = before.stream().mapToDouble(Double::doubleValue).sum() / 4;
        for (int rank : IntStream.range(0, before.size())
                .boxed()
                .sorted(Comparator.comparingDouble(ratio))
                .toList()) {
            left -= before.get(rank);
            if (left < 0) {
                return ratio.applyAsDouble(rank);
            }
        }
        return 1;
    }

    private TimeChange change(Level before, double afterNanos, Value run, Rules rules) {
        double fewerBy = run.repeats == 0
                ? 1
                : old.stream().mapToInt(Value::repeats).min().orElseThrow() / (double) run.repeats;
        TimeTest test = TimeTest.of(
                before,
                afterNanos,
                new TimeTest.Doubt(rules.comparisons, fewerBy, rules.driftPercent, rules.tickNanos * durations));
        return TimeChange.of(subject, before, afterNanos, test, limits.percent);
    }
}
