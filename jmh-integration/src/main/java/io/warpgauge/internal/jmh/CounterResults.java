package io.warpgauge.internal.jmh;

import io.warpgauge.internal.figures.Metrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An iteration's hardware counters as secondary results. The labels are released names. */
final class CounterResults {
    private CounterResults() {}

    static List<GpuResult> of(Map<String, Double> values, double operations) {
        List<GpuResult> results = new ArrayList<>();
        values.forEach((metric, value) -> {
            if (!Double.isFinite(value) || (Metrics.isSum(metric) && operations == 0)) {
                Notices.warn("The GPU gave no value for " + metric + " in an iteration.");
            } else if (!metric.equals(Metrics.DURATION)) {
                results.add(resultOf(metric, value, operations));
            }
        });
        return results;
    }

    private static GpuResult resultOf(String metric, double value, double operations) {
        return switch (metric) {
            case Metrics.SM_ACTIVE -> new GpuResult("gpu.sm.efficiency", value, "%");
            case Metrics.THREADS_PER_INSTRUCTION ->
                new GpuResult("gpu.warp.efficiency", Metrics.warpEfficiencyPercent(value), "%");
            case Metrics.WARPS_ACTIVE -> new GpuResult("gpu.occupancy.achieved", value, "%");
            case Metrics.L2_HITS -> new GpuResult("gpu.l2.hit.rate", value, "%");
            case Metrics.DRAM_BYTES -> new GpuResult("gpu.dram.bytes.norm", value / operations, "B/op");
            default ->
                Metrics.isSum(metric)
                        ? new GpuResult("gpu.metric.norm:" + metric, value / operations, "#/op")
                        : new GpuResult("gpu.metric:" + metric, value, "#");
        };
    }
}
