package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.Estimate;
import io.warpgauge.internal.baseline.Level;
import io.warpgauge.internal.baseline.Spread;
import io.warpgauge.internal.baseline.TimeTest;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One time, as each old and each new run has it.
 *
 * @param durations how many rounded durations make up the time
 * @param matters whether it is enough of the whole for an unclear result to count
 */
record TimeRow(
        String name,
        String shape,
        List<Value> old,
        List<Value> now,
        double durations,
        double minEffectPercent,
        boolean matters) {
    private static final int FEWEST_KERNELS = 10;
    private static final int FURTHER_LOOKS = 3;

    /**
     * One run's time.
     *
     * @param usual the estimate that is shown
     * @param other a second view of it, in which a slowdown counts too
     * @param kernel what it is the time of one launch of, if of anything
     * @param parts for the total of work that ran once, the kernels in it
     */
    record Value(Estimate usual, Estimate other, Baseline.@Nullable Kernel kernel, List<Baseline.Kernel> parts) {
        static Value of(Baseline.Total total, List<Baseline.Kernel> parts) {
            return new Value(total.mean(), total.typical(), null, parts);
        }

        static Value of(Baseline.Kernel kernel) {
            return new Value(kernel.launch().typical(), kernel.launch().mean(), kernel, List.of());
        }
    }

    /** What holds for all the rows of a comparison. */
    record Rules(int comparisons, double driftPercent, long tickNanos, boolean partial) {}

    /** Every new run must show a change for it to stand, so the result is that of the run which shows least. */
    TimeChange test(Rules rules) {
        List<TimeChange> each = now.stream().map(run -> test(run, rules)).toList();
        TimeChange least = Collections.min(
                each,
                Comparator.comparingInt(TimeChange::gravity)
                        .thenComparingDouble(change -> Math.abs(change.changePercent())));
        boolean unconfirmed = rules.partial || each.stream().anyMatch(change -> change.verdict() != Verdict.FASTER);
        return least.verdict() == Verdict.FASTER && unconfirmed ? least.inconclusive() : least;
    }

    private TimeChange test(Value run, Rules rules) {
        TimeChange usual = test(Value::usual, run.usual, rules);
        if (usual.verdict() == Verdict.SLOWER) {
            return usual;
        }
        // Each further look is another chance of a false alarm.
        Rules stricter =
                new Rules(FURTHER_LOOKS * rules.comparisons, rules.driftPercent, rules.tickNanos, rules.partial);
        // A kernel's slowest launches vary more between runs than within one, so a change in them alone must be sure in
        // full.
        Optional<TimeChange> other = Optional.of(test(Value::other, run.other, stricter))
                .filter(change -> run.kernel == null
                        || change.lowPercent() >= minEffectPercent
                        || change.changePercent() - usual.changePercent() <= minEffectPercent / 2);
        return Stream.of(other, launchByLaunch(run, stricter), kernelByKernel(run, stricter))
                .flatMap(Optional::stream)
                .filter(change -> change.verdict() == Verdict.SLOWER)
                .findFirst()
                .orElse(usual);
    }

    private TimeChange test(Function<Value, Estimate> view, Estimate after, Rules rules) {
        return change(Level.of(old.stream().map(view).toList()), after, rules);
    }

    /** Launches of several sizes have a wide spread that isn't noise. Ranked by length, each can be held to its own earlier time. */
    private Optional<TimeChange> launchByLaunch(Value run, Rules rules) {
        Baseline.Kernel after = run.kernel;
        Baseline.Kernel before = middleRun().kernel;
        if (before == null
                || after == null
                || before.launches().mean() != after.launches().mean()
                || after.stretchNanos().size() < 2
                || before.stretchNanos().size() != after.stretchNanos().size()) {
            return Optional.empty();
        }
        Estimate mean = run.other;
        // Two runs can agree by chance, but no launch is steadier than those of its length usually are.
        double least = Spread.ofKernel(name).applyAsDouble(mean.nanos())
                / Math.sqrt(Math.max(1, after.launches().mean()));
        double error = Math.max(least, disagreement(before.stretchNanos(), after.stretchNanos()));
        return Optional.of(change(
                Level.of(old.stream().map(Value::other).toList()).knownTo(least),
                new Estimate(
                        mean.nanos(), error * mean.nanos(), after.stretchNanos().size() - 1.0, mean.flat()),
                rules));
    }

    /**
     * Returns how far the ranks' ratios lie from the whole's. Ranking makes noise look orderly, so this is taken for the
     * error of the whole, and not divided among them.
     */
    private static double disagreement(List<Double> before, List<Double> after) {
        double from = before.stream().mapToDouble(Double::doubleValue).sum();
        double to = after.stream().mapToDouble(Double::doubleValue).sum();
        double squares = 0;
        for (int i = 0; i < before.size(); i++) {
            squares += Math.pow(after.get(i) / Math.max(1, to) - before.get(i) / Math.max(1, from), 2)
                    * from
                    / Math.max(1, before.get(i));
        }
        return Math.sqrt(squares * before.size() / (before.size() - 1));
    }

    /** A few erratic kernels, such as collectives, can hide in a total's error that all the others have slowed with it. */
    private Optional<TimeChange> kernelByKernel(Value run, Rules rules) {
        Map<List<Object>, Double> before = new HashMap<>();
        middleRun().parts.forEach(kernel -> before.put(identity(kernel), kernel.totalNanos()));
        double[] logRatios = run.parts.stream()
                .mapToDouble(kernel -> Math.log(kernel.totalNanos() / before.getOrDefault(identity(kernel), 0.0)))
                .filter(Double::isFinite)
                .toArray();
        if (logRatios.length < FEWEST_KERNELS) {
            return Optional.empty();
        }
        Level level = Level.of(old.stream().map(Value::usual).toList());
        double nanos = Math.min(
                run.usual.nanos(),
                level.middle().nanos()
                        * Math.exp(Arrays.stream(logRatios).average().orElseThrow()));
        double error = Math.sqrt(Estimate.variance(logRatios) / logRatios.length);
        return Optional.of(change(
                level.knownTo(0), new Estimate(nanos, error * nanos, logRatios.length - 1.0, run.usual.flat()), rules));
    }

    private static List<Object> identity(Baseline.Kernel kernel) {
        return List.of(kernel.name(), kernel.shape(), kernel.launches());
    }

    private Value middleRun() {
        return old.stream()
                .sorted(Comparator.comparingDouble(value -> value.other.nanos()))
                .toList()
                .get(old.size() / 2);
    }

    private TimeChange change(Level before, Estimate after, Rules rules) {
        TimeTest test = TimeTest.of(before, after, rules.comparisons, rules.driftPercent, rules.tickNanos * durations);
        return TimeChange.of(
                this, before.middle().nanos(), after.nanos(), test, matters && after.nanos() > before.highestNanos());
    }
}
