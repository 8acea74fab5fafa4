package io.warpgauge;

import io.warpgauge.internal.counters.Combined;
import io.warpgauge.internal.counters.CountedLaunches;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What the hardware counters measured, over a region or over a kernel's launches. None of it is derived from
 * theoretical occupancy. Over several launches, a metric whose name ends in {@code .sum} adds up, {@code .min} and
 * {@code .max} keep the extreme, and any other is a mean weighted by time.
 */
public final class CounterStats {
    private final Measured<Combined> counted;

    CounterStats(Combined combined, CountedLaunches from) {
        counted = combined.isEmpty() ? Measured.absent(from.whyNone()) : Measured.of(combined);
    }

    /** Returns how many launches the figures cover. In a whole test's profile, others may have run uncounted. */
    public long launchCount() {
        return counted.map(Combined::launches).orElse(0L);
    }

    /** Returns the share of the time in which an SM had a warp, averaged over the SMs. */
    public Measured<Double> smEfficiencyPercent() {
        return metric(Metric.SM_ACTIVE.id());
    }

    /** Returns the share of a warp's 32 threads that were active in the instructions that it executed. */
    public Measured<Double> warpEfficiencyPercent() {
        return metric(Metric.THREADS_PER_INSTRUCTION.id()).map(Metric.THREADS_PER_INSTRUCTION::asShown);
    }

    /** Returns the share of its warp slots that an SM had filled while it was active. */
    public Measured<Double> achievedOccupancyPercent() {
        return metric(Metric.WARPS_ACTIVE.id());
    }

    /** Returns the share of requests to L2 that hit. Nsight Compute's headline rate counts sectors, and differs. */
    public Measured<Double> l2HitRatePercent() {
        return metric(Metric.L2_HITS.id());
    }

    /** Returns the bytes read from and written to device memory, in all. */
    public Measured<Long> dramBytes() {
        return metric(Metric.DRAM_BYTES.id()).map(Math::round);
    }

    /** Returns the instructions that were executed, each counted once for its warp. Unlike times, this repeats exactly. */
    public Measured<Long> instructions() {
        return metric(Metric.INSTRUCTIONS.id()).map(Math::round);
    }

    /** Returns NVIDIA's names for the metrics that were asked for. */
    public List<String> metricNames() {
        return counted.map(Combined::names).orElse(List.of());
    }

    /** Returns a metric by NVIDIA's name. */
    public Measured<Double> metric(String name) {
        return counted.flatMap(all -> all.get(name));
    }

    @Override
    public String toString() {
        return counted.map(all -> metricNames().stream()
                        .map(name -> name + "=" + metric(name).map(Units::decimal))
                        .collect(Collectors.joining(", ")))
                .toString();
    }
}
