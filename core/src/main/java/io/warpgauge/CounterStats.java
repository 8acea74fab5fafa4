package io.warpgauge;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.figures.Metrics;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the hardware counters measured, over a region or over a kernel's launches. None of it is derived from
 * theoretical occupancy. Over several launches, a metric whose name ends in {@code .sum} adds up, {@code .min} and
 * {@code .max} keep the extreme, and any other is a mean weighted by time.
 */
public final class CounterStats {
    private final Measured<List<Map<String, Double>>> ranges;
    private final long launches;

    private CounterStats(Measured<List<Map<String, Double>>> ranges, long launches) {
        this.ranges = ranges;
        this.launches = launches;
    }

    /** Returns the counters of the given launches, by correlation id, or of the whole profile. */
    static CounterStats of(ProfileData data, @Nullable Set<Long> correlations) {
        Table table = data.table(RowKind.COUNTER);
        Map<Long, Map<String, Double>> values = new TreeMap<>();
        Map<Long, Long> launches = new HashMap<>();
        table.rows()
                .filter(row -> correlations == null
                        || (table.has(row, Column.CORRELATION) && correlations.contains(table.correlation(row))))
                .forEach(row -> {
                    long range = table.get(row, Column.COUNTED_RANGE);
                    values.computeIfAbsent(range, key -> new LinkedHashMap<>())
                            .put(table.name(row), table.real(row, Column.VALUE));
                    launches.put(range, Math.max(0, table.get(row, Column.COUNT)));
                });
        if (!values.isEmpty()) {
            return new CounterStats(
                    Measured.of(List.copyOf(values.values())),
                    launches.values().stream().mapToLong(Long::longValue).sum());
        }
        String reason = data.has(Capability.COUNTERS)
                ? "no counters were collected for this work. Use GpuSession.measureCounters, with CounterRequest.perKernel for a kernel or a range"
                : data.require(Capability.COUNTERS).reason();
        return new CounterStats(Measured.absent(reason), 0);
    }

    /** Returns how many launches the figures cover. In a whole test's profile, others may have run uncounted. */
    public long launchCount() {
        return launches;
    }

    /** Returns the share of the time in which an SM had a warp, averaged over the SMs. */
    public Measured<Double> smEfficiencyPercent() {
        return metric(Metrics.SM_ACTIVE);
    }

    /** Returns the share of a warp's 32 threads that were active in the instructions that it executed. */
    public Measured<Double> warpEfficiencyPercent() {
        return metric(Metrics.THREADS_PER_INSTRUCTION).map(Metrics::warpEfficiencyPercent);
    }

    /** Returns the share of its warp slots that an SM had filled while it was active. */
    public Measured<Double> achievedOccupancyPercent() {
        return metric(Metrics.WARPS_ACTIVE);
    }

    /** Returns the share of requests to L2 that hit. Nsight Compute's headline rate counts sectors, and differs. */
    public Measured<Double> l2HitRatePercent() {
        return metric(Metrics.L2_HITS);
    }

    /** Returns the bytes read from and written to device memory, in all. */
    public Measured<Long> dramBytes() {
        return metric(Metrics.DRAM_BYTES).map(Math::round);
    }

    /** Returns NVIDIA's names for the metrics that were asked for. */
    public List<String> metricNames() {
        return ranges.orElse(List.of()).stream()
                .flatMap(range -> range.keySet().stream())
                .distinct()
                .toList();
    }

    /** Returns a metric by NVIDIA's name. */
    public Measured<Double> metric(String name) {
        return ranges.flatMap(all -> {
            if (!all.stream().allMatch(range -> range.containsKey(name))) {
                return Measured.absent(name + " was not collected for all of this work. Name it in the CounterRequest");
            }
            double[] values = all.stream()
                    .mapToDouble(range -> requireNonNull(range.get(name)))
                    .toArray();
            if (Arrays.stream(values).anyMatch(Double::isNaN)) {
                return Measured.absent("the GPU gave no value for " + name);
            }
            double combined = combine(name, values, all);
            return Double.isFinite(combined)
                    ? Measured.of(combined)
                    : Measured.absent(name + " is too large to add up");
        });
    }

    private static double combine(String name, double[] values, List<Map<String, Double>> ranges) {
        var summary = Arrays.stream(values).summaryStatistics();
        if (Metrics.isSum(name)) {
            return summary.getSum();
        }
        if (name.endsWith(".max") || name.endsWith(".min") || summary.getMin() == summary.getMax()) {
            return name.endsWith(".max") ? summary.getMax() : summary.getMin();
        }
        double[] weights = ranges.stream()
                .mapToDouble(range -> range.getOrDefault(Metrics.DURATION, 0.0))
                .toArray();
        return Arrays.stream(weights).allMatch(weight -> weight > 0)
                ? IntStream.range(0, values.length)
                                .mapToDouble(i -> values[i] * weights[i])
                                .sum()
                        / Arrays.stream(weights).sum()
                : summary.getAverage();
    }

    @Override
    public String toString() {
        return ranges.map(all -> metricNames().stream()
                        .map(name -> name + "=" + metric(name).map(Units::decimal))
                        .collect(Collectors.joining(", ")))
                .toString();
    }
}
