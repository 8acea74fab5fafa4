package io.warpgauge.compare;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.Estimate;
import io.warpgauge.internal.baseline.TimeTest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the times of two runs, and tests each pair. */
final class Times {
    static final String ALL_SHAPES = "all shapes";

    /** A kernel with less of the total than this can't make an unclear result count. */
    private static final double SHARE_THAT_MATTERS = 0.05;

    /** Two times, and how many rounded durations make up the shorter. */
    private record Pair(
            String name,
            String shape,
            Estimate old,
            Estimate now,
            double durations,
            double minEffectPercent,
            boolean matters) {}

    private final Baseline old;
    private final Baseline now;
    private final ComparisonOptions options;
    private final List<Pair> pairs = new ArrayList<>();

    /** Work that was tolerated in the counts is tolerated in the totals too. */
    Times(Baseline old, Baseline now, ComparisonOptions options, double toleratedPercent) {
        this.old = old;
        this.now = now;
        this.options = options;
        Map<String, List<Baseline.Kernel>> before = byName(old);
        byName(now).forEach((name, after) -> pairKernel(name, before.getOrDefault(name, List.of()), after));
        double launches =
                now.kernels().stream().mapToDouble(Baseline.Kernel::launches).sum();
        now.totals().forEach((name, total) -> {
            Estimate earlier = old.totals().get(name);
            if (earlier != null && (name.equals(Baseline.WHOLE) || !ignoresAny())) {
                Estimate from = withoutIgnored(earlier, old);
                Estimate to = withoutIgnored(total, now);
                if (from.nanos() > 0 || to.nanos() > 0) {
                    pairs.add(new Pair(
                            name,
                            "",
                            from,
                            to,
                            Math.max(1, launches * total.nanos() / Math.max(1, wholeNanos())),
                            options.minEffectPercent + toleratedPercent,
                            true));
                }
            }
        });
    }

    private void pairKernel(String name, List<Baseline.Kernel> before, List<Baseline.Kernel> after) {
        Map<String, Baseline.Kernel> byShape = before.stream()
                .collect(Collectors.toMap(Baseline.Kernel::shape, kernel -> kernel, (first, second) -> first));
        for (Baseline.Kernel kernel : after) {
            Baseline.Kernel earlier = byShape.get(kernel.shape());
            if (earlier != null) {
                pairs.add(new Pair(
                        name,
                        kernel.shape(),
                        earlier.typical(),
                        kernel.typical(),
                        1,
                        options.minEffectPercent,
                        matters(List.of(kernel))));
            }
        }
        // A new shape has no time of its own to be held to, and must not escape that way.
        if (!before.isEmpty() && after.stream().anyMatch(kernel -> !byShape.containsKey(kernel.shape()))) {
            pairs.add(new Pair(
                    name,
                    ALL_SHAPES,
                    sumOf(before),
                    sumOf(after),
                    after.stream().mapToDouble(Baseline.Kernel::launches).sum(),
                    options.minEffectPercent + options.structureTolerancePercent,
                    matters(after)));
        }
    }

    private boolean matters(List<Baseline.Kernel> kernels) {
        return kernels.stream().mapToDouble(Baseline.Kernel::totalNanos).sum() >= SHARE_THAT_MATTERS * wholeNanos();
    }

    private double wholeNanos() {
        return requireNonNull(now.totals().get(Baseline.WHOLE)).nanos();
    }

    private static Estimate sumOf(List<Baseline.Kernel> shapes) {
        return Estimate.sumOf(shapes.stream()
                .map(kernel -> kernel.typical().times(kernel.launches()))
                .toList());
    }

    private Map<String, List<Baseline.Kernel>> byName(Baseline baseline) {
        return baseline.kernels().stream()
                .filter(kernel -> !options.ignores(kernel.name()))
                .collect(Collectors.groupingBy(Baseline.Kernel::name, TreeMap::new, Collectors.toList()));
    }

    boolean ignoresAny() {
        return Stream.concat(old.kernels().stream(), now.kernels().stream())
                .anyMatch(kernel -> options.ignores(kernel.name()));
    }

    private Estimate withoutIgnored(Estimate total, Baseline of) {
        double ignored = of.kernels().stream()
                .filter(kernel -> options.ignores(kernel.name()))
                .mapToDouble(Baseline.Kernel::totalNanos)
                .sum();
        return new Estimate(
                Math.max(0, total.nanos() - ignored), total.errorNanos(), total.degreesOfFreedom(), total.flat());
    }

    /** Returns the changes, the worst first. The others are the comparisons that are made at the same time, this one included. */
    List<TimeChange> test(int others) {
        long tick = Math.min(old.tickNanos(), now.tickNanos());
        return pairs.stream()
                .map(pair -> new TimeChange(
                        pair.name(),
                        pair.shape(),
                        pair.old().nanos(),
                        pair.now().nanos(),
                        TimeTest.of(
                                pair.old(),
                                pair.now(),
                                pairs.size() * others,
                                options.driftPercent,
                                tick * pair.durations()),
                        pair.minEffectPercent(),
                        pair.matters(),
                        old.partial() || now.partial()))
                .sorted(Comparator.comparing((TimeChange change) -> change.verdict() != Verdict.SLOWER)
                        .thenComparing(change -> !change.suspect)
                        .thenComparingDouble(change -> -change.changePercent()))
                .toList();
    }
}
