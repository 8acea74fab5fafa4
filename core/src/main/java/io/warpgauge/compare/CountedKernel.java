package io.warpgauge.compare;

import io.warpgauge.diagnosis.Diagnosis;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.text.Units;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A kernel that has hardware counters in both runs, or the kernels that took the place of others.
 *
 * @hidden
 */
@Internal
public final class CountedKernel {
    private static final double SAME = 0.01;
    /** Traffic that grows this much faster than the instructions isn't just more work. */
    private static final double OUT_OF_STEP = 1.2;

    final Set<String> names;
    final String part;
    final boolean isRenamed;
    boolean risen;
    private final String label;
    private final Readings old;
    private final Readings now;

    CountedKernel(String label, Set<String> names, String part, Readings old, Readings now, boolean isRenamed) {
        this.label = label;
        this.names = names;
        this.part = part;
        this.old = old;
        this.now = now;
        this.isRenamed = isRenamed;
    }

    public String label() {
        return label;
    }

    public Diagnosis oldDiagnosis() {
        return Diagnosis.from(old);
    }

    public Diagnosis newDiagnosis() {
        return Diagnosis.from(now);
    }

    private Stream<Finding> freshFindings() {
        Diagnosis before = oldDiagnosis();
        return newDiagnosis().findings().stream()
                .filter(finding ->
                        before.finding(finding.kind()).map(Optional::isEmpty).orElse(false));
    }

    /** Returns the first finding that is new, or else the first of all. */
    public Optional<Finding> mainFinding() {
        return Stream.concat(
                        freshFindings().filter(finding -> finding.kind() != Finding.Kind.STALL),
                        newDiagnosis().findings().stream())
                .findFirst();
    }

    boolean hasEveryCount() {
        return Metric.gated().stream().allMatch(metric -> old.has(metric) && now.has(metric));
    }

    private double ratio(Metric metric) {
        return now.get(metric) == old.get(metric) ? 1 : now.get(metric) / old.get(metric);
    }

    private String amount(Metric metric) {
        double ratio = ratio(metric);
        return Math.abs(ratio - 1) < SAME
                ? "the same " + metric.words()
                : Double.isInfinite(ratio)
                        ? Units.amount(now.get(metric)) + " " + metric.words() + " where there were none"
                        : ratio >= 2
                                ? Units.share(ratio) + " times the " + metric.words()
                                : Units.share(100 * Math.abs(ratio - 1))
                                        + (ratio > 1 ? "% more " : "% fewer ")
                                        + metric.words();
    }

    /** Returns what changed, as in "the same instructions, but 8 times the sectors loaded: its accesses are no longer coalesced". */
    public String change() {
        double instructions = ratio(Metric.INSTRUCTIONS);
        String traffic = Metric.between(Metric.LOADED_SECTORS, Metric.LOCAL_STORES).stream()
                .filter(metric -> ratio(metric) >= 1 + SAME)
                .map(this::amount)
                .collect(Collectors.joining(" and "));
        String counts = Double.isNaN(instructions)
                ? traffic
                : amount(Metric.INSTRUCTIONS)
                        + (!traffic.isEmpty()
                                ? (instructions < 1 + SAME ? ", but " : ", and ") + traffic
                                : Math.abs(ratio(Metric.LOADED_SECTORS) - 1) < SAME
                                                && Math.abs(ratio(Metric.STORED_SECTORS) - 1) < SAME
                                        ? (Math.abs(instructions - 1) < SAME ? " and sectors" : " and the same sectors")
                                        : "");
        List<String> causes = causes();
        if (causes.isEmpty() && Math.abs(instructions - 1) < SAME && traffic.isEmpty()) {
            return counts + ": look for bank conflicts, cache misses or lower clocks";
        }
        return counts
                + (causes.isEmpty() ? "" : counts.isEmpty() ? "a new fault: " : ": ")
                + String.join(", and ", causes);
    }

    /** Counts alone show some causes. A diagnosis on both sides shows the rest. */
    private List<String> causes() {
        double work = Math.max(1, ratio(Metric.INSTRUCTIONS));
        Set<Finding.Kind> kinds = EnumSet.noneOf(Finding.Kind.class);
        Diagnosis before = oldDiagnosis();
        Diagnosis after = newDiagnosis();
        if (Math.max(ratio(Metric.LOADED_SECTORS), ratio(Metric.STORED_SECTORS)) >= OUT_OF_STEP * work
                && Double.isFinite(ratio(Metric.LOADED_SECTORS) + ratio(Metric.STORED_SECTORS))
                && after.finding(Finding.Kind.UNCOALESCED_ACCESS)
                        .map(Optional::isPresent)
                        .orElse(work < OUT_OF_STEP)) {
            kinds.add(Finding.Kind.UNCOALESCED_ACCESS);
        }
        if (Math.max(ratio(Metric.LOCAL_LOADS), ratio(Metric.LOCAL_STORES)) >= OUT_OF_STEP * work) {
            kinds.add(Finding.Kind.LOCAL_MEMORY);
        }
        if (ratio(Metric.INSTRUCTIONS) >= OUT_OF_STEP * Math.max(1, ratio(Metric.THREAD_INSTRUCTIONS))) {
            kinds.add(Finding.Kind.DIVERGENCE);
        }
        List<String> causes = Stream.concat(freshFindings().map(Finding::kind), kinds.stream())
                .distinct()
                .filter(kind -> kind != Finding.Kind.STALL)
                .map(kind -> switch (kind) {
                    case UNCOALESCED_ACCESS ->
                        before.finding(kind).map(Optional::isPresent).orElse(false)
                                ? "its accesses are less well coalesced"
                                : "its accesses are no longer coalesced";
                    case BANK_CONFLICTS -> "it now has bank conflicts in shared memory";
                    case DIVERGENCE -> "its warps now diverge";
                    case DOUBLE_PRECISION -> "it now computes in double precision";
                    case LOCAL_MEMORY -> "registers or private arrays have moved to local memory";
                    case SMALL_GRID -> "its grid no longer fills the GPU";
                    case PARTIAL_WAVE -> "its last wave is now partly empty";
                    case LOW_OCCUPANCY, STALL -> "its occupancy has fallen";
                })
                .toList();
        return causes.isEmpty()
                        && before.limit().isPresent()
                        && after.limit().isPresent()
                        && !before.limit().equals(after.limit())
                ? List.of("it is now " + after)
                : causes;
    }
}
