package io.warpgauge.internal.baseline;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Estimate;
import io.warpgauge.internal.io.WholeFiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * One benchmark's results from every measured iteration of every fork. Each array holds one fork's iterations.
 *
 * @param unit the primary score's, such as "ops/s" or "us/op"
 * @param iterations how many were to be measured in all, or 0 if that is unknown
 * @param secondary the results of {@code -prof gpu}, by label
 */
public record JmhRun(
        String name, String unit, int iterations, List<double[]> primary, Map<String, List<double[]>> secondary) {
    /** What an iteration is taken to vary by, where there are too few to tell. */
    private static final double LONE_ITERATION_SPREAD = 0.05;

    private static final String KERNEL_TIME = "gpu.kernel.time.norm";
    private static final Map<String, String> COUNTS = Map.of(
            "gpu.launches.norm", CountKind.JMH_LAUNCHES.label(), "gpu.copy.bytes.norm", CountKind.JMH_BYTES.label());
    private static final Map<String, String> OF_FULL_DETAIL = Map.of(
            "gpu.synchronizations.norm",
            CountKind.SYNCHRONIZATIONS.label(),
            "gpu.leaked.bytes.norm",
            CountKind.LEAKED.label());
    private static final Map<String, Double> UNIT_NANOS =
            Map.of("ns", 1.0, "us", 1e3, "ms", 1e6, "s", 1e9, "min", 6e10, "hr", 3.6e12, "day", 8.64e13);

    /** Returns what tells a benchmark from others. The parameters must be in order of their keys. */
    public static String nameOf(String benchmark, Map<String, String> parameters, String mode, int threads, int batch) {
        return benchmark
                + parameters.entrySet().stream()
                        .map(parameter -> " " + parameter.getKey() + "=" + parameter.getValue())
                        .collect(Collectors.joining())
                + " " + mode + (threads > 1 ? " " + threads + " threads" : "")
                + (batch > 1 ? " batches of " + batch : "");
    }

    /** Returns the name that an earlier release gave its files, whatever its threads and batches. */
    public String formerKey() {
        String former = name.replaceFirst("( \\d+ threads)?( batches of \\d+)?$", "");
        return WholeFiles.safeName(former, former);
    }

    /** Returns the name of its files. */
    public String key() {
        return WholeFiles.safeName(name, name);
    }

    /** Sums the run up, or says why it can't be compared. The GPU and its environment are empty where they aren't known. */
    public Measured<Baseline> toBaseline(String gpu, Map<String, String> environment, KernelCounts counted) {
        boolean isRate = unit.startsWith("ops/");
        Double unitNanos = UNIT_NANOS.get(isRate ? unit.substring("ops/".length()) : unit.replace("/op", ""));
        if (unitNanos == null) {
            return Measured.absent("its score is in " + unit + ", which is neither a time nor a rate");
        }
        if (values(primary).findAny().isEmpty()
                || !values(primary).allMatch(score -> score > 0 && Double.isFinite(score))) {
            return Measured.absent("an iteration has no score");
        }
        if (values(primary).count() < iterations) {
            return Measured.absent(
                    "it failed after " + values(primary).count() + " of its " + iterations + " iterations");
        }

        Map<String, Baseline.Total> totals = new LinkedHashMap<>();
        Map<String, Baseline.Count> counts = new TreeMap<>();
        List<Baseline.Kernel> kernels = new ArrayList<>();
        for (Map.Entry<String, List<double[]>> result : new TreeMap<>(secondary).entrySet()) {
            String label = result.getKey();
            List<double[]> forks = result.getValue();
            boolean whole = values(forks)
                            .filter(value -> value >= 0 && Double.isFinite(value))
                            .count()
                    == values(primary).count();
            if (!whole && (label.equals(KERNEL_TIME) || COUNTS.containsKey(label))) {
                return Measured.absent("some iterations have no " + label + ", as when records were lost");
            } else if (COUNTS.containsKey(label)) {
                counts.put(
                        COUNTS.get(label),
                        Baseline.Count.exactly(values(forks).average().orElseThrow()));
            } else if (whole && OF_FULL_DETAIL.containsKey(label)) {
                // A benchmark's set-up falls in one iteration, and an operation's own in all.
                counts.put(
                        OF_FULL_DETAIL.get(label),
                        Baseline.Count.exactly(values(forks).min().orElseThrow()));
            } else if (label.equals(KERNEL_TIME)) {
                totals.put(Baseline.WHOLE, time(forks, micros -> 1e3 * micros));
            } else if (whole && label.startsWith(KERNEL_TIME + ":")) {
                // Only the longest kernels have results, and none has a count of its own.
                Baseline.Total time = time(forks, micros -> 1e3 * micros);
                kernels.add(new Baseline.Kernel(
                        label.substring(KERNEL_TIME.length() + 1),
                        "an operation",
                        Baseline.Count.ZERO,
                        time.mean().nanos(),
                        time,
                        List.of()));
            }
        }
        if (COUNTS.values().stream().allMatch(label -> Baseline.Count.ZERO.equals(counts.get(label)))) {
            return Measured.absent("it did no GPU work, and may have fallen back to the CPU");
        }
        totals.put(Baseline.ELAPSED, time(primary, score -> isRate ? unitNanos / score : unitNanos * score));
        return Measured.of(new Baseline(
                new Baseline.Source(
                        name,
                        gpu,
                        Summing.driver(environment),
                        environment.getOrDefault("detail", ""),
                        1,
                        true,
                        List.of(),
                        false,
                        false,
                        false),
                0,
                kernels,
                totals,
                counts,
                List.of(),
                counted,
                Map.of(),
                false));
    }

    private static DoubleStream values(List<double[]> forks) {
        return forks.stream().flatMapToDouble(Arrays::stream);
    }

    /** Iterations of one fork are more alike than forks are, so the error is the larger that either shows. */
    private static Baseline.Total time(List<double[]> forks, DoubleUnaryOperator toNanos) {
        double[] iterations = values(forks).map(toNanos).toArray();
        double[] ofForks = forks.stream()
                .flatMapToDouble(fork -> Arrays.stream(fork).map(toNanos).average().stream())
                .toArray();
        double mean = Arrays.stream(iterations).average().orElseThrow();
        if (iterations.length < Estimate.FEWEST_FOR_A_SPREAD) {
            return Baseline.Total.of(Estimate.assumed(mean, LONE_ITERATION_SPREAD / Math.sqrt(iterations.length)));
        }
        double variance = Math.max(
                Estimate.variance(iterations) / iterations.length, Estimate.variance(ofForks) / ofForks.length);
        return Baseline.Total.of(new Estimate(mean, Math.sqrt(variance), iterations.length - 1.0, false));
    }
}
