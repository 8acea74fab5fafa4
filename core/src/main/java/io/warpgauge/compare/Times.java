package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.Estimate;
import io.warpgauge.internal.baseline.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the times of the old runs with those of the new, and tests each pair. */
final class Times {
    static final String ALL_SHAPES = "all shapes";

    /** A kernel with less of the total than this can't make an unclear result count. */
    private static final double SHARE_THAT_MATTERS = 0.05;

    /** Slowdowns that are each negligible count once they add up to this many times that share. */
    private static final double NEGLIGIBLE_TOGETHER = 20;

    /** Launches that differ by less than this are taken to be of one size. */
    private static final double ONE_SIZE_SPREAD = 0.05;

    private record Key(String name, String shape) {}

    /** What is known of a kernel's row beside its times. The total is that of all its launches in a new run. */
    private record KernelRow(TimeRow times, double totalNanos, boolean comparable) {}

    private final List<Baseline> old;
    private final List<Baseline> now;
    private final ComparisonOptions options;
    private final Timing timing;
    private final double wholeNanos;
    private final List<KernelRow> kernels = new ArrayList<>();
    private final List<TimeRow> totals = new ArrayList<>();

    Times(List<Baseline> old, List<Baseline> now, ComparisonOptions options, Timing timing) {
        this.timing = timing;
        this.old = old;
        this.now = now;
        this.options = options;
        wholeNanos = now.stream().mapToDouble(Times::wholeNanosOf).min().orElseThrow();
        Map<Key, List<Baseline.Kernel>> before = byShape(old);
        Map<Key, List<Baseline.Kernel>> after = byShape(now);
        after.forEach((key, runs) -> {
            if (before.containsKey(key) && runs.size() >= now.size()) {
                pairKernel(key, before.get(key), runs);
            }
        });
        // A new shape has no time of its own to be held to, and must not escape that way.
        after.keySet().stream()
                .filter(key -> !before.containsKey(key) && !options.autotuned)
                .map(Key::name)
                .distinct()
                .forEach(this::pairAllShapes);
        double toleratedNanos = Structures.toleratedNanos(old, now, options);
        now.get(0).totals().keySet().forEach(name -> pairTotal(name, toleratedNanos));
    }

    static double wholeNanosOf(Baseline run) {
        Baseline.Total whole = run.totals().get(Baseline.WHOLE);
        return whole == null ? 0 : whole.mean().nanos();
    }

    private Map<Key, List<Baseline.Kernel>> byShape(List<Baseline> runs) {
        return runs.stream()
                .flatMap(run -> run.kernels().stream())
                .filter(kernel -> !options.ignores(kernel.name()))
                .collect(Collectors.groupingBy(
                        kernel -> new Key(kernel.name(), kernel.shape()), LinkedHashMap::new, Collectors.toList()));
    }

    private void pairKernel(Key key, List<Baseline.Kernel> before, List<Baseline.Kernel> after) {
        Baseline.Kernel first = after.get(0);
        List<Baseline.Kernel> asOften = before.stream()
                .filter(kernel -> kernel.launches().mean() == first.launches().mean())
                .toList();
        // An autotuner can give one shape other problems in each run, which shows in its count and its spread.
        boolean comparable = !options.autotuned
                || !asOften.isEmpty()
                || Stream.concat(before.stream(), after.stream()).allMatch(Times::isOfOneSize);
        kernels.add(new KernelRow(
                new TimeRow(
                        key.name,
                        key.shape,
                        (options.autotuned && !asOften.isEmpty() ? asOften : before)
                                .stream().map(TimeRow.Value::of).toList(),
                        after.stream().map(TimeRow.Value::of).toList(),
                        1,
                        options.minEffectPercent,
                        comparable && matters(first.totalNanos())),
                first.totalNanos(),
                comparable));
    }

    private static boolean isOfOneSize(Baseline.Kernel kernel) {
        Estimate mean = kernel.launch().mean();
        return kernel.launches().mean() >= 3
                && mean.errorNanos() * Math.sqrt(mean.degreesOfFreedom() + 1) < ONE_SIZE_SPREAD * mean.nanos();
    }

    private void pairAllShapes(String name) {
        List<TimeRow.Value> before = sumsOver(old, name);
        List<TimeRow.Value> after = sumsOver(now, name);
        if (!before.isEmpty() && after.size() == now.size()) {
            double launches = shapesOf(now.get(0), name)
                    .mapToDouble(kernel -> kernel.launches().mean())
                    .sum();
            kernels.add(new KernelRow(
                    new TimeRow(
                            name,
                            ALL_SHAPES,
                            before,
                            after,
                            launches,
                            options.minEffectPercent + options.structureTolerancePercent,
                            matters(after.get(0).usual().nanos())),
                    after.get(0).usual().nanos(),
                    true));
        }
    }

    private static Stream<Baseline.Kernel> shapesOf(Baseline run, String name) {
        return run.kernels().stream().filter(kernel -> kernel.name().equals(name));
    }

    private static List<TimeRow.Value> sumsOver(List<Baseline> runs, String name) {
        return runs.stream()
                .map(run -> shapesOf(run, name)
                        .map(kernel ->
                                kernel.launch().mean().times(kernel.launches().mean()))
                        .toList())
                .filter(shapes -> !shapes.isEmpty())
                .map(Estimate::sumOf)
                .map(sum -> new TimeRow.Value(sum, sum, null, List.of()))
                .toList();
    }

    private boolean matters(double nanos) {
        return nanos >= SHARE_THAT_MATTERS * wholeNanos;
    }

    /** Work that was tolerated in the counts is tolerated in the totals too, at the time that it took before. */
    private void pairTotal(String name, double toleratedNanos) {
        List<TimeRow.Value> before = valuesOf(old, name);
        List<TimeRow.Value> after = valuesOf(now, name);
        if (before.isEmpty()
                || after.size() < now.size()
                || (ignoresAny() && !name.equals(Baseline.WHOLE) && !name.equals(Baseline.ELAPSED))
                || (name.equals(Baseline.BUSY)
                        && Stream.concat(old.stream(), now.stream()).noneMatch(Times::overlaps))) {
            return;
        }
        double from = Level.of(before.stream().map(TimeRow.Value::usual).toList())
                .middle()
                .nanos();
        double to = after.get(0).usual().nanos();
        if (from <= 0 && to <= 0) {
            return;
        }
        double allowed = Math.min(options.structureTolerancePercent, 100 * toleratedNanos / Math.max(1, from));
        double least = options.minEffectPercent;
        if (name.equals(Baseline.ELAPSED)) {
            double floorNanos = now.get(0).source().perOperation() ? 0 : (double) options.elapsedFloor.toNanos();
            // Elapsed time has a CPU's kernels in it, and so is no steadier than they are.
            double percent = timing == Timing.CPU_CHECKED && options.elapsedGate != ComparisonOptions.ElapsedGate.ALWAYS
                    ? Math.max(least, options.elapsedPercent)
                    : options.elapsedPercent;
            least = Math.max(percent, 100 * floorNanos / Math.max(1, from));
        }
        double launches = now.get(0).kernels().stream()
                .mapToDouble(kernel -> kernel.launches().mean())
                .sum();
        totals.add(new TimeRow(
                name,
                "",
                before,
                after,
                Math.max(1, launches * Math.min(1, to / Math.max(1, wholeNanos))),
                least + allowed,
                true));
    }

    /** Where no work overlaps, busy time is the total over again. */
    private static boolean overlaps(Baseline run) {
        Baseline.Total busy = run.totals().get(Baseline.BUSY);
        return busy != null && busy.mean().nanos() < 0.9999 * wholeNanosOf(run);
    }

    private List<TimeRow.Value> valuesOf(List<Baseline> runs, String name) {
        List<TimeRow.Value> values = new ArrayList<>();
        for (Baseline run : runs) {
            Baseline.Total total = run.totals().get(name);
            if (total != null) {
                double ignored = name.equals(Baseline.WHOLE) ? ignoredNanos(run) : 0;
                values.add(TimeRow.Value.of(
                        new Baseline.Total(
                                total.mean().minus(ignored), total.typical().minus(ignored)),
                        name.equals(Baseline.WHOLE) && run.repeats() == 0
                                ? run.kernels().stream()
                                        .filter(kernel -> !options.ignores(kernel.name()))
                                        .toList()
                                : List.of()));
            }
        }
        return values;
    }

    private double ignoredNanos(Baseline run) {
        return run.kernels().stream()
                .filter(kernel -> options.ignores(kernel.name()))
                .mapToDouble(Baseline.Kernel::totalNanos)
                .sum();
    }

    boolean ignoresAny() {
        return Stream.concat(old.stream(), now.stream())
                .flatMap(run -> run.kernels().stream())
                .anyMatch(kernel -> options.ignores(kernel.name()));
    }

    boolean ignoresAll() {
        return now.stream().allMatch(run -> ignoredNanos(run) > 0 && ignoredNanos(run) >= 0.9999 * wholeNanosOf(run));
    }

    /** By default, elapsed time counts where it is a mean over many runs of the work, and has no ignored kernel in it. */
    private boolean gatesElapsed() {
        return switch (options.elapsedGate) {
            case ALWAYS -> true;
            case NEVER -> false;
            case IF_REPEATED ->
                timing.isChecked()
                        && !ignoresAny()
                        && Stream.concat(old.stream(), now.stream())
                                .allMatch(
                                        run -> run.repeats() > 0 || run.source().perOperation());
        };
    }

    /** Returns the changes, the worst first. The others are the comparisons that are made at the same time, this one included. */
    List<TimeChange> test(int others, boolean partial) {
        Predicate<TimeRow> isGated = row -> row.name().equals(Baseline.ELAPSED) ? gatesElapsed() : timing.isChecked();
        TimeRow.Rules rules = new TimeRow.Rules(
                Math.max(
                                1,
                                kernels.size()
                                        + (int) totals.stream().filter(isGated).count())
                        * others,
                options.driftPercent,
                Stream.concat(old.stream(), now.stream())
                        .mapToLong(run -> run.source().tickNanos())
                        .min()
                        .orElseThrow(),
                partial);
        List<TimeChange> changes = new ArrayList<>();
        totals.forEach(row -> changes.add(
                isGated.test(row) ? row.test(rules) : row.test(rules).listedOnly()));

        double negligibleNanos = options.negligiblePercent / 100 * wholeNanos;
        List<TimeChange> negligible = new ArrayList<>();
        double togetherNanos = 0;
        for (KernelRow kernel : kernels) {
            TimeChange change = kernel.times.test(rules);
            double costNanos = kernel.totalNanos * change.changePercent() / (100 + change.changePercent());
            if (!timing.isChecked()) {
                changes.add(change.listedOnly());
            } else if (!kernel.comparable) {
                changes.add(change.inconclusive());
            } else if (change.verdict() == Verdict.SLOWER && costNanos < negligibleNanos) {
                negligible.add(change);
                togetherNanos += costNanos;
            } else {
                changes.add(change);
            }
        }
        boolean addsUp = togetherNanos >= NEGLIGIBLE_TOGETHER * negligibleNanos;
        negligible.forEach(change -> changes.add(addsUp ? change : change.listedOnly()));
        changes.sort(Comparator.comparing((TimeChange change) -> !change.isRegression())
                .thenComparing(change -> !change.suspect)
                .thenComparing(change -> change.verdict() != Verdict.SLOWER)
                .thenComparingDouble(change -> -change.changePercent()));
        return List.copyOf(changes);
    }
}
