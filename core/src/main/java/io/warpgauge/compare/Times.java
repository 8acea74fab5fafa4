package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.figures.Estimate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the times of one piece of work in the old runs with those in the new, and tests each pair. */
final class Times {
    private static final String ALL_SHAPES = "all shapes";
    private static final String CHANGED_SHAPES = "changed shapes";

    /** A kernel with less of the total than this can't leave a comparison undecided. */
    private static final double SHARE_THAT_MATTERS = 0.05;

    /** Slowdowns that are each negligible count once they add up to this many times that share. */
    private static final double NEGLIGIBLE_TOGETHER = 20;

    /** Launches that differ by less than this are taken to be of one size. */
    private static final double ONE_SIZE_SPREAD = 0.05;

    private record Key(String name, String shape) {}

    /** What is known of a kernel's row beside its times. A new run has its time so often, which comes to that total. */
    private record KernelRow(TimeRow times, double often, double totalNanos, boolean comparable) {}

    private record Launched(Baseline.Kernel kernel, Baseline run) {
        TimeRow.Value value() {
            return TimeRow.Value.of(kernel, run);
        }
    }

    final Sides runs;
    final ElapsedRule elapsedRule;
    private final ComparisonOptions options;
    private final Timing timing;

    /** Shares are of the old total, so that one slowdown can't make another look small. */
    private final double wholeNanos;

    private final List<KernelRow> kernels = new ArrayList<>();
    private final List<TimeRow> totals = new ArrayList<>();

    Times(Sides runs, ComparisonOptions options, Timing timing) {
        this.runs = runs;
        this.options = options;
        this.timing = timing;
        elapsedRule = new ElapsedRule(runs, options, timing);
        wholeNanos = runs.old().stream().mapToDouble(Baseline::wholeNanos).min().orElseThrow();

        Map<Key, List<Launched>> before = byShape(runs.old());
        Map<Key, List<Launched>> after = byShape(runs.now());
        after.forEach((key, each) -> {
            if (before.containsKey(key) && each.size() >= runs.now().size() && !runs.pools(each.get(0).kernel)) {
                pairKernel(key, before.get(key), each);
            }
        });
        // A new shape has no time of its own to be held to, and must not escape that way.
        after.keySet().stream()
                .filter(key -> !before.containsKey(key) && !options.has(BaselineOption.AUTOTUNED))
                .map(Key::name)
                .distinct()
                .forEach(this::pairNewShapes);
        double toleratedNanos = new Structures(runs, options).toleratedNanos();
        runs.now().get(0).totals().keySet().forEach(name -> pairTotal(name, toleratedNanos));
    }

    private Map<Key, List<Launched>> byShape(List<Baseline> side) {
        return side.stream()
                .flatMap(run -> run.kernels().stream().map(kernel -> new Launched(kernel, run)))
                .filter(each -> !options.ignores(each.kernel.name()))
                .collect(Collectors.groupingBy(
                        each -> new Key(each.kernel.name(), each.kernel.shape()),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private void pairKernel(Key key, List<Launched> before, List<Launched> after) {
        boolean autotuned = options.has(BaselineOption.AUTOTUNED);
        Baseline.Kernel first = after.get(0).kernel;
        List<Launched> asOften = before.stream()
                .filter(each ->
                        each.kernel.launches().mean() == first.launches().mean())
                .toList();
        double totalNanos = after.stream()
                .mapToDouble(each -> each.kernel.totalNanos())
                .min()
                .orElseThrow();
        kernels.add(new KernelRow(
                new TimeRow(
                        new TimeChange.Subject(key.name, key.shape, runs.part()),
                        (autotuned && !asOften.isEmpty() ? asOften : before)
                                .stream().map(Launched::value).toList(),
                        after.stream().map(Launched::value).toList(),
                        1,
                        TimeRow.Limits.of(options.get(BaselineOption.MIN_EFFECT))),
                // JMH gives a kernel's time in an operation, and no count.
                first.launches().mean() == 0 ? 1 : first.launches().mean(),
                totalNanos,
                // An autotuner can give one shape other problems in each run, which shows in its count and its spread.
                !autotuned
                        || !asOften.isEmpty()
                        || Stream.concat(before.stream(), after.stream()).allMatch(each -> isOfOneSize(each.kernel))));
    }

    private static boolean isOfOneSize(Baseline.Kernel kernel) {
        Estimate mean = kernel.launch().mean();
        return kernel.launches().mean() >= 3
                && mean.errorNanos() * Math.sqrt(mean.degreesOfFreedom() + 1) < ONE_SIZE_SPREAD * mean.nanos();
    }

    static boolean isOfSeveralShapes(TimeChange change) {
        return change.shape().equals(ALL_SHAPES) || change.shape().equals(CHANGED_SHAPES);
    }

    /** Shapes that every run launches as often have rows of their own, and here would only dilute the change. */
    private void pairNewShapes(String name) {
        Set<String> steady = shapesOf(runs.lastOld(), name, Set.of())
                .filter(kernel -> runs.all()
                        .allMatch(run -> shapesOf(run, name, Set.of())
                                .anyMatch(other -> other.shape().equals(kernel.shape())
                                        && other.launches().mean()
                                                == kernel.launches().mean())))
                .map(Baseline.Kernel::shape)
                .collect(Collectors.toSet());
        Set<String> leftOut =
                sumsOver(runs.old(), name, steady).size() == runs.old().size() ? steady : Set.of();
        List<TimeRow.Value> before = sumsOver(runs.old(), name, leftOut);
        List<TimeRow.Value> after = sumsOver(runs.now(), name, leftOut);
        if (!before.isEmpty() && after.size() == runs.now().size()) {
            kernels.add(new KernelRow(
                    new TimeRow(
                            new TimeChange.Subject(name, leftOut.isEmpty() ? ALL_SHAPES : CHANGED_SHAPES, runs.part()),
                            before,
                            after,
                            shapesOf(runs.now().get(0), name, leftOut)
                                    .mapToDouble(kernel -> kernel.launches().mean())
                                    .sum(),
                            TimeRow.Limits.of(options.get(BaselineOption.MIN_EFFECT)
                                    + options.get(BaselineOption.STRUCTURE_TOLERANCE))),
                    1,
                    after.stream()
                            .mapToDouble(value -> value.usual().nanos())
                            .min()
                            .orElseThrow(),
                    true));
        }
    }

    private static Stream<Baseline.Kernel> shapesOf(Baseline run, String name, Set<String> leftOut) {
        return run.kernels().stream().filter(kernel -> kernel.name().equals(name) && !leftOut.contains(kernel.shape()));
    }

    private static List<TimeRow.Value> sumsOver(List<Baseline> side, String name, Set<String> leftOut) {
        return side.stream()
                .filter(run -> shapesOf(run, name, leftOut).findAny().isPresent())
                .map(run -> {
                    Estimate sum = Estimate.sumOf(shapesOf(run, name, leftOut)
                            .map(kernel -> kernel.launch()
                                    .mean()
                                    .times(kernel.launches().mean()))
                            .toList());
                    return new TimeRow.Value(sum, sum, null, run.repeats());
                })
                .toList();
    }

    /** Work that was tolerated in the counts is tolerated in the totals too, at the time that it took before. */
    private void pairTotal(String name, double toleratedNanos) {
        List<TimeRow.Value> before = valuesOf(runs.old(), name);
        List<TimeRow.Value> after = valuesOf(runs.now(), name);
        boolean isElapsed = name.equals(Baseline.ELAPSED);
        if (before.isEmpty()
                || after.size() < runs.now().size()
                || (runs.haveIgnoredKernels(options) && !name.equals(Baseline.WHOLE) && !isElapsed)
                || (name.equals(Baseline.BUSY) && runs.all().noneMatch(Times::overlaps))
                || Stream.concat(before.stream(), after.stream())
                        .allMatch(value -> value.usual().nanos() <= 0)) {
            return;
        }
        double from = Math.max(
                1,
                before.stream()
                        .mapToDouble(value -> value.usual().nanos())
                        .min()
                        .orElseThrow());
        double launches = runs.lastOld().kernels().stream()
                .mapToDouble(kernel -> kernel.launches().mean())
                .sum();
        totals.add(new TimeRow(
                new TimeChange.Subject(name, "", runs.part()),
                before,
                after,
                Math.max(1, launches * Math.min(1, from / Math.max(1, wholeNanos))),
                (isElapsed ? elapsedRule.limits() : TimeRow.Limits.of(options.get(BaselineOption.MIN_EFFECT)))
                        .plus(Math.min(options.get(BaselineOption.STRUCTURE_TOLERANCE), 100 * toleratedNanos / from))));
    }

    /** Where no work overlaps, busy time is the total over again. */
    private static boolean overlaps(Baseline run) {
        Baseline.Total busy = run.totals().get(Baseline.BUSY);
        return busy != null && busy.mean().nanos() < 0.9999 * run.wholeNanos();
    }

    private List<TimeRow.Value> valuesOf(List<Baseline> side, String name) {
        List<TimeRow.Value> values = new ArrayList<>();
        for (Baseline run : side) {
            Baseline.Total total = run.totals().get(name);
            if (total != null) {
                double ignored = name.equals(Baseline.WHOLE) ? ignoredNanos(run, options) : 0;
                values.add(new TimeRow.Value(
                        total.mean().minus(ignored), total.typical().minus(ignored), null, run.repeats()));
            }
        }
        return values;
    }

    static double ignoredNanos(Baseline run, ComparisonOptions options) {
        return run.kernels().stream()
                .filter(kernel -> options.ignores(kernel.name()))
                .mapToDouble(Baseline.Kernel::totalNanos)
                .sum();
    }

    /**
     * Returns how many of the times can raise a false alarm. Busy time, which is a row only where work overlaps, mostly moves
     * with the total.
     */
    int size() {
        return kernels.size()
                + (int) totals.stream()
                        .map(row -> row.subject().name())
                        .filter(name ->
                                name.equals(Baseline.ELAPSED) ? runs.areRepeated() : !name.equals(Baseline.BUSY))
                        .count();
    }

    /** Tests each pair, among so many in all. */
    List<TimeChange> test(int comparisons) {
        TimeRow.Rules rules = new TimeRow.Rules(
                Math.max(1, comparisons),
                options.get(BaselineOption.DRIFT),
                runs.all().mapToLong(run -> run.source().tickNanos()).min().orElseThrow());
        List<TimeChange> changes = new ArrayList<>();
        for (TimeRow row : totals) {
            boolean isElapsed = row.subject().name().equals(Baseline.ELAPSED);
            TimeChange change = isElapsed ? elapsedRule.allowingForStacks(row.test(rules)) : row.test(rules);
            boolean counts = isElapsed ? elapsedRule.counts() : timing.isChecked();
            changes.add(counts ? change : change.with(TimeChange.Bearing.REPORTED));
        }

        double negligibleNanos = options.get(BaselineOption.NEGLIGIBLE) / 100 * wholeNanos;
        List<TimeChange> negligible = new ArrayList<>();
        double togetherNanos = 0;
        for (KernelRow kernel : kernels) {
            TimeChange change = kernel.times.test(rules);
            double costNanos = kernel.often * change.riseNanos();
            if (!timing.isChecked() || !kernel.comparable) {
                changes.add(change.with(TimeChange.Bearing.REPORTED));
            } else if (change.verdict() == Verdict.SLOWER && costNanos < negligibleNanos) {
                negligible.add(change);
                togetherNanos += costNanos;
            } else {
                changes.add(
                        change.verdict() == Verdict.INCONCLUSIVE && (!matters(kernel) || costNanos < negligibleNanos)
                                ? change.with(TimeChange.Bearing.NEGLIGIBLE)
                                : change);
            }
        }
        boolean addsUp = togetherNanos >= NEGLIGIBLE_TOGETHER * negligibleNanos;
        negligible.forEach(change -> changes.add(addsUp ? change : change.with(TimeChange.Bearing.NEGLIGIBLE)));
        return changes;
    }

    private boolean matters(KernelRow kernel) {
        return kernel.totalNanos >= SHARE_THAT_MATTERS * wholeNanos;
    }
}
