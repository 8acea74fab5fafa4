package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.KernelNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Compares counts, which needs no statistics. */
final class Structures {
    /** A mean over JMH's operations also has its fixtures' work in it, and may be from part of an iteration. */
    private static final double PER_OPERATION_SLACK = 0.02;

    private Structures() {}

    static List<StructureChange> compare(Baseline old, Baseline now, ComparisonOptions options) {
        Map<String, Double> before = countsOf(old, options);
        Map<String, Double> after = countsOf(now, options);
        Set<String> counted = new TreeSet<>(before.keySet());
        counted.addAll(after.keySet());
        if (!before.containsKey(Baseline.SYNCHRONIZATIONS) || !after.containsKey(Baseline.SYNCHRONIZATIONS)) {
            counted.remove(Baseline.SYNCHRONIZATIONS);
        }
        double slack = now.perOperation() ? PER_OPERATION_SLACK : 0;
        List<StructureChange> changes = new ArrayList<>();
        for (String what : counted) {
            double from = before.getOrDefault(what, 0.0);
            double to = after.getOrDefault(what, 0.0);
            if (Math.abs(to - from) > slack * Math.max(1, from)) {
                changes.add(new StructureChange(
                        what, from, to, 100 * (to - from) > from * options.structureTolerancePercent));
            }
        }
        changes.sort(Comparator.comparing(change -> !change.isRegression()));
        return List.copyOf(changes);
    }

    private static Map<String, Double> countsOf(Baseline baseline, ComparisonOptions options) {
        Map<String, Double> counts = new HashMap<>(baseline.counts());
        baseline.kernels().stream()
                .filter(kernel -> !options.ignores(kernel.name()))
                .forEach(kernel -> counts.merge(
                        "launches of " + KernelNames.shortName(kernel.name()), kernel.launches(), Double::sum));
        return counts;
    }
}
