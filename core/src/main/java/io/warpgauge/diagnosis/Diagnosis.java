package io.warpgauge.diagnosis;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.text.Units;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What limits a kernel, where it stands on the roofline, and what to fix.
 *
 * <pre>{@code gpu.diagnose(() -> transpose.launch()).kernel("transpose").diagnosis().get().findings()}</pre>
 */
public final class Diagnosis {
    private static final double NEAR_PEAK_PERCENT = 80;
    private static final double LOW_PERCENT = 60;
    private static final double APART_PERCENT = 10;
    /** A part is named as the unit if it comes this near to the whole. */
    private static final double NEAR_SHARE = 0.1;

    private final Readings readings;
    private final double compute;
    private final double memory;
    private final Map<Finding.Kind, Measured<Optional<Finding>>> findings = new EnumMap<>(Finding.Kind.class);

    private Diagnosis(Readings readings) {
        this.readings = readings;
        compute = wholeOrHighest(Metric.COMPUTE, Metric.between(Metric.ISSUE, Metric.TENSOR_PIPE));
        memory = wholeOrHighest(Metric.MEMORY, Metric.between(Metric.L1_WAVEFRONTS, Metric.DRAM_CYCLES));
        for (Finding.Kind kind : Finding.Kind.values()) {
            findings.put(kind, new Rules(readings).apply(kind));
        }
    }

    /**
     * Diagnoses live and imported counters alike.
     *
     * @hidden
     */
    @Internal
    public static Diagnosis from(Readings readings) {
        return new Diagnosis(readings);
    }

    private double wholeOrHighest(Metric whole, Set<Metric> parts) {
        return readings.has(whole)
                ? readings.get(whole)
                : parts.stream().mapToDouble(readings::get).max().orElseThrow();
    }

    static Measured<Double> known(double value, String otherwise) {
        return Double.isFinite(value) ? Measured.of(value) : Measured.absent(otherwise);
    }

    /** Returns how near the busiest compute unit comes to its peak. */
    public Measured<Double> computePercent() {
        return known(compute, "its compute throughput was not collected");
    }

    /** Returns how near the busiest memory unit, of DRAM, L2 and L1, comes to its peak. */
    public Measured<Double> memoryPercent() {
        return known(memory, "its memory throughput was not collected");
    }

    /** Returns what holds the kernel back. */
    public Measured<Limit> limit() {
        return computePercent().flatMap(unused -> memoryPercent()).flatMap(unused -> {
            double higher = Math.max(compute, memory);
            if (higher >= NEAR_PEAK_PERCENT) {
                return Measured.of(Limit.NEAR_PEAK);
            }
            if (higher < LOW_PERCENT) {
                return known(
                                readings.get(Metric.WAVES),
                                "no unit is above 60% of its peak, and only the number of waves tells latency from a small grid. Collect the LaunchStats section")
                        .map(waves -> waves < 1 ? Limit.SMALL_GRID : Limit.LATENCY);
            }
            return Measured.of(
                    Math.abs(compute - memory) < APART_PERCENT
                            ? Limit.BALANCED
                            : compute > memory ? Limit.COMPUTE : Limit.MEMORY);
        });
    }

    /** Returns the unit that comes nearest to its peak: "DRAM", "L2", "L1", "instruction issue", or a pipe such as "the FP64 pipe". */
    public Measured<String> busiestUnit() {
        double higher = Math.max(compute, memory);
        return (memory >= compute
                        ? Metric.between(Metric.L1_WAVEFRONTS, Metric.DRAM)
                        : Metric.between(Metric.ISSUE, Metric.TENSOR_PIPE))
                .stream()
                        .filter(part -> Math.abs(readings.get(part) - higher) <= NEAR_SHARE * higher)
                        .min(Comparator.comparingDouble(part -> Math.abs(readings.get(part) - higher)))
                        .map(part -> Measured.of(part.words()))
                        .orElseGet(() -> Measured.absent("the busiest unit is not among those that were collected"));
    }

    /** Returns the kernel's place on the roofline. */
    public Measured<Roofline> roofline() {
        return Roofline.of(readings);
    }

    /** Returns the faults that the counters show, with the one that is likely to cost most first. */
    public List<Finding> findings() {
        return findings.values().stream()
                .flatMap(found -> found.orElse(Optional.empty()).stream())
                .sorted(Comparator.comparingDouble(finding -> -finding.weight))
                .toList();
    }

    /** Returns the finding of one kind, if there is one. It is absent where the counters that would show it were not collected. */
    public Measured<Optional<Finding>> finding(Finding.Kind kind) {
        return requireNonNull(findings.get(kind));
    }

    /** Returns what limits the kernel, in words. */
    @Override
    public String toString() {
        String unit = busiestUnit().orElse(memory >= compute ? "memory" : "compute");
        String text = limit().map(limit -> switch (limit) {
                    case NEAR_PEAK ->
                        "near the peak of " + unit
                                + (findings().stream()
                                                .anyMatch(finding -> finding.weight >= Rules.WASTEFUL
                                                        && (finding.kind() != Finding.Kind.DOUBLE_PRECISION
                                                                || compute > memory))
                                        ? ", but with wasted work"
                                        : "");
                    case COMPUTE, MEMORY -> "limited by " + unit;
                    case BALANCED -> "limited by compute and memory alike";
                    case LATENCY -> "limited by latency";
                    case SMALL_GRID -> "limited by a grid too small to fill the GPU";
                })
                .orElse("its limit is unknown, as " + limit().reason());
        return Double.isNaN(compute + memory)
                ? text
                : text + " (compute " + Units.share(compute) + "%, memory " + Units.share(memory) + "% of peak)";
    }
}
