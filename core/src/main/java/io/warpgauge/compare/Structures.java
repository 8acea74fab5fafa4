package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.JmhRun;
import io.warpgauge.internal.figures.KernelNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares counts. One that is the same in every repeat needs no statistics. */
final class Structures {
    /** A mean over JMH's operations also has its fixtures' work in it, and may be from part of an iteration. */
    private static final double PER_OPERATION_SLACK = 0.02;

    /** What a stored mean can have lost in rounding. */
    private static final double ROUNDING = 1e-12;

    private static final String LAUNCHES_OF = "launches of ";

    /** One run's counts, and how many repeats they are means over. */
    private record Counted(Map<String, Baseline.Count> counts, Set<String> kernels, Baseline run) {
        Baseline.Count of(String what) {
            return counts.getOrDefault(what, Baseline.Count.ZERO);
        }

        double launches() {
            return kernels.stream().mapToDouble(kernel -> of(kernel).mean()).sum();
        }
    }

    private Structures() {}

    /** A count may be as high as in any old run, and must be higher in every new one. */
    static List<StructureChange> compare(
            List<Baseline> old, List<Baseline> now, ComparisonOptions options, Optional<TimeChange> whole) {
        List<Counted> before = old.stream().map(run -> counted(run, options)).toList();
        List<Counted> after = now.stream().map(run -> counted(run, options)).toList();
        List<Counted> all = Stream.concat(before.stream(), after.stream()).toList();
        Set<String> names = new TreeSet<>();
        all.forEach(run -> names.addAll(run.counts.keySet()));
        names.removeIf(what ->
                Baseline.OPTIONAL_COUNTS.contains(what) && !all.stream().allMatch(run -> run.counts.containsKey(what)));
        // In the first format, a kernel that runs in only some repeats has a median of zero.
        before.stream()
                .filter(run -> run.run.version1())
                .forEach(run -> names.removeIf(
                        what -> run.kernels.contains(what) && run.of(what).mean() == 0));

        boolean fused = doesLess(before, after, whole);
        List<StructureChange> changes = new ArrayList<>();
        for (String what : names) {
            Comparator<Counted> byCount =
                    Comparator.comparingDouble(run -> run.of(what).mean());
            Counted highest = Collections.max(before, byCount);
            Counted least = Collections.min(after, byCount);
            Counted lowest = Collections.min(before, byCount);
            Counted most = Collections.max(after, byCount);
            double rise = least.of(what).mean() - highest.of(what).mean();
            if (rise > slack(highest, least, what)) {
                boolean allowed = options.autotuned
                        || (fused && least.kernels.contains(what))
                        || 100 * rise <= highest.of(what).mean() * options.structureTolerancePercent;
                changes.add(new StructureChange(
                        what, highest.of(what).mean(), least.of(what).mean(), !allowed));
            } else if (lowest.of(what).mean() - most.of(what).mean() > slack(lowest, most, what)) {
                changes.add(new StructureChange(
                        what, lowest.of(what).mean(), most.of(what).mean(), false));
            }
        }
        changes.sort(Comparator.comparing(change -> !change.isRegression()));
        return List.copyOf(changes);
    }

    /**
     * Returns how far two means can differ by where their repeats happened to stop. Only a spread that both runs have
     * excuses much, so that work which is new in some repeats, or is now in all, doesn't excuse itself.
     */
    private static double slack(Counted old, Counted now, String what) {
        Baseline.Count from = old.of(what);
        if (now.run.source().perOperation()) {
            return PER_OPERATION_SLACK * Math.max(1, from.mean());
        }
        double oldShare = 1.0 / Math.max(1, old.run.repeats());
        double newShare = 1.0 / Math.max(1, now.run.repeats());
        return 3 * Math.min(from.spread(), now.of(what).spread()) * Math.sqrt(oldShare + newShare)
                + 2 * from.spread() * Math.sqrt(oldShare)
                + ROUNDING * from.mean();
    }

    /** Kernels may be exchanged for others if that takes fewer launches and no more time, or less time and no more launches. */
    private static boolean doesLess(List<Counted> before, List<Counted> after, Optional<TimeChange> whole) {
        double from = before.stream().mapToDouble(Counted::launches).max().orElseThrow();
        double to = after.stream().mapToDouble(Counted::launches).min().orElseThrow();
        return whole.filter(time -> to < from
                        ? !time.isRegression() && !time.suspect
                        : to == from && time.isGated() && time.verdict() == Verdict.FASTER)
                .isPresent();
    }

    /** Returns how long the work that the tolerance allows would have taken before. Waits and allocations take no GPU time. */
    static double toleratedNanos(List<Baseline> old, List<Baseline> now, ComparisonOptions options) {
        Baseline reference = old.get(old.size() - 1);
        Map<String, Double> kernelNanos = new HashMap<>();
        reference.kernels().forEach(kernel -> kernelNanos.merge(nameOf(kernel), kernel.totalNanos(), Double::sum));
        double transferNanos = Times.wholeNanosOf(reference)
                - kernelNanos.values().stream().mapToDouble(Double::doubleValue).sum();
        double nanos = 0;
        double transferRise = 0;
        for (StructureChange change :
                options.autotuned ? List.<StructureChange>of() : compare(old, now, options, Optional.empty())) {
            double rise = change.isRegression() || change.oldCount() == 0
                    ? 0
                    : Math.max(0, change.newCount() / change.oldCount() - 1);
            if (kernelNanos.containsKey(change.what())) {
                nanos += rise * kernelNanos.get(change.what());
            } else if (change.what().equals(JmhRun.LAUNCHES)) {
                nanos += rise * Times.wholeNanosOf(reference);
            } else if (!Baseline.OPTIONAL_COUNTS.contains(change.what())) {
                transferRise = Math.max(transferRise, rise);
            }
        }
        return nanos + transferRise * Math.max(0, transferNanos);
    }

    private static Counted counted(Baseline run, ComparisonOptions options) {
        Counted counted = new Counted(new HashMap<>(run.counts()), new HashSet<>(), run);
        for (Baseline.Kernel kernel : run.kernels()) {
            if (!options.ignores(kernel.name())) {
                counted.kernels.add(nameOf(kernel));
                counted.counts.merge(nameOf(kernel), kernel.launches(), Baseline.Count::plus);
            }
        }
        return counted;
    }

    private static String nameOf(Baseline.Kernel kernel) {
        return LAUNCHES_OF + KernelNames.shortName(kernel.name());
    }
}
