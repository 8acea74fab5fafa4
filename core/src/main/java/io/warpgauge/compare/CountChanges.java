package io.warpgauge.compare;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.figures.KernelNames;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Holds each kernel's hardware counts to the old runs'. Times don't excuse a rise, since noise can make any time look better. */
final class CountChanges {
    private static final int MOST_NAMES = 3;

    final List<StructureChange> changes = new ArrayList<>();
    final List<CountedKernel> kernels = new ArrayList<>();
    private final Sides runs;
    private final ComparisonOptions options;
    private final List<Baseline> old;
    private final Set<String> before;
    private final Set<String> after;

    CountChanges(Sides runs, ComparisonOptions options) {
        this.runs = runs;
        this.options = options;
        old = runs.old().stream()
                .filter(run -> !run.counted().byKernel().isEmpty())
                .toList();
        before = old.isEmpty() ? Set.of() : namesIn(old.get(old.size() - 1));
        after = namesIn(runs.now().get(0));
        // A kernel that was renamed, split or fused into another must not escape, nor be blamed for the work that it
        // took over.
        Set<String> gone = options.has(BaselineOption.AUTOTUNED) ? new TreeSet<>() : gone();
        Set<String> heirs = added();
        for (String name : after.stream().filter(before::contains).toList()) {
            if (!gone.isEmpty() && hasRisen(name)) {
                gone.add(name);
                heirs.add(name);
            } else {
                compare(Set.of(name), Set.of(name));
            }
        }
        if (!gone.isEmpty() && !heirs.isEmpty()) {
            compare(gone, heirs);
        }
    }

    private boolean hasRisen(String name) {
        Readings was =
                requireNonNull(old.get(old.size() - 1).counted().byKernel().get(name));
        Readings is = requireNonNull(runs.now().get(0).counted().byKernel().get(name));
        return Metric.gated().stream()
                .anyMatch(metric ->
                        is.get(metric) >= (1 + options.get(BaselineOption.COUNT_TOLERANCE) / 100) * was.get(metric)
                                && is.get(metric) > 0);
    }

    /** Returns which counts the old run has and the new one has lost, if any. */
    Optional<String> lost(String whyNone) {
        Baseline now = runs.now().get(0);
        return before.stream()
                .filter(name -> after.contains(name)
                        || now.kernels().stream()
                                .anyMatch(kernel -> kernel.name().equals(name)))
                .filter(name -> Metric.gated().stream()
                        .anyMatch(metric -> old.get(old.size() - 1)
                                        .counted()
                                        .byKernel()
                                        .getOrDefault(name, Readings.NONE)
                                        .has(metric)
                                && !now.counted()
                                        .byKernel()
                                        .getOrDefault(name, Readings.NONE)
                                        .has(metric)))
                .findFirst()
                .map(name -> "the new run lacks hardware counts of " + KernelNames.shortName(name)
                        + " that the old one has" + (whyNone.isEmpty() || after.contains(name) ? "" : ": " + whyNone));
    }

    private Set<String> namesIn(Baseline run) {
        return run.counted().byKernel().keySet().stream()
                .filter(name -> !options.ignores(name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Set<String> gone() {
        return without(before, after, runs.now().get(0));
    }

    private Set<String> added() {
        return without(after, before, runs.lastOld());
    }

    private static Set<String> without(Set<String> names, Set<String> counted, Baseline other) {
        Set<String> left = new TreeSet<>(names);
        left.removeAll(counted);
        other.kernels().forEach(kernel -> left.remove(kernel.name()));
        return left;
    }

    private static List<Readings> readings(List<Baseline> side, Set<String> names) {
        return side.stream()
                .map(run -> run.counted().byKernel())
                .filter(all -> all.keySet().containsAll(names))
                .map(all -> Readings.together(names.stream().map(all::get).toList()))
                .toList();
    }

    private void compare(Set<String> oldNames, Set<String> newNames) {
        List<Readings> from = readings(old, oldNames);
        List<Readings> to = readings(runs.now(), newNames);
        Readings was = from.get(from.size() - 1);
        Readings is = to.get(0);
        String label = label(newNames) + (oldNames.equals(newNames) ? "" : " (was " + label(oldNames) + ")");
        CountedKernel kernel = new CountedKernel(label, newNames, runs.part(), was, is, !oldNames.equals(newNames));
        kernels.add(kernel);
        if (options.has(BaselineOption.AUTOTUNED) && was.launches() != is.launches()) {
            return;
        }
        // Launches that are tolerated bring their counts with them.
        double allowed = (1 + options.get(BaselineOption.COUNT_TOLERANCE) / 100)
                * Math.max(
                        1,
                        Math.min(
                                (double) is.launches() / was.launches(),
                                1 + options.get(BaselineOption.STRUCTURE_TOLERANCE) / 100));
        for (Metric metric : Metric.gated()) {
            DoubleSummaryStatistics then = from.stream()
                    .mapToDouble(each -> each.get(metric))
                    .filter(Double::isFinite)
                    .summaryStatistics();
            DoubleSummaryStatistics now =
                    to.stream().mapToDouble(each -> each.get(metric)).summaryStatistics();
            String what = metric.words() + " of " + label;
            if (then.getCount() > 0
                    && now.getMin() > then.getMax()
                    && now.getMin() >= (allowed - 1e-12) * then.getMax()) {
                changes.add(StructureChange.ofCounter(
                        what, runs.part(), then.getMax(), now.getMin(), true, kernel.risen ? "" : kernel.change()));
                kernel.risen = true;
            } else if (then.getCount() > 0 && now.getMax() < then.getMin() && allowed * now.getMax() <= then.getMin()) {
                changes.add(StructureChange.ofCounter(what, runs.part(), then.getMin(), now.getMax(), false, ""));
            }
        }
    }

    private static String label(Set<String> names) {
        return names.stream().limit(MOST_NAMES).map(KernelNames::shortName).collect(Collectors.joining(" + "))
                + (names.size() > MOST_NAMES ? " + " + (names.size() - MOST_NAMES) + " more" : "");
    }

    /** Returns whether the new run has counts that a baseline of the old ones would lack. */
    boolean gainsCounts() {
        return !before.containsAll(after);
    }

    /** Returns which counts could not be checked, if any. JMH names only the longest kernels, and those briefly. */
    Optional<String> unchecked(String whyNone) {
        String because = whyNone.isEmpty() ? "" : ": " + whyNone;
        if (runs.now().stream().anyMatch(run -> namesIn(run).isEmpty())) {
            boolean hasKernels =
                    runs.now().get(0).kernels().stream().anyMatch(kernel -> !options.ignores(kernel.name()))
                            || runs.lastOld().source().perOperation();
            return Optional.of("the new run has no hardware counts" + because).filter(unused -> hasKernels);
        }
        if (old.isEmpty() && !runs.part().equals(Baseline.OUTSIDE)) {
            return Optional.of("the old run has no hardware counts. Record it again with them");
        }
        Set<String> covered = kernels.stream()
                .filter(CountedKernel::hasEveryCount)
                .flatMap(kernel -> kernel.names.stream())
                .collect(Collectors.toSet());
        return (runs.lastOld().source().perOperation()
                        ? after.stream()
                        : runs.now().get(0).kernels().stream().map(Baseline.Kernel::name))
                .filter(name -> !options.ignores(name)
                        && !covered.contains(name)
                        && !(options.has(BaselineOption.AUTOTUNED) && !before.contains(name)))
                .findFirst()
                .map(name -> KernelNames.shortName(name) + " lacks some hardware counts in one of the runs"
                        + (after.contains(name) ? "" : because));
    }
}
