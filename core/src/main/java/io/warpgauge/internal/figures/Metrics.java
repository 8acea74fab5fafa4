package io.warpgauge.internal.figures;

import java.util.List;

/** NVIDIA's names for the metrics that are collected by default. They fit in one pass from Turing to Blackwell. */
public final class Metrics {
    public static final String SM_ACTIVE = "sm__cycles_active.avg.pct_of_peak_sustained_elapsed";
    public static final String THREADS_PER_INSTRUCTION = "smsp__thread_inst_executed_per_inst_executed.ratio";
    public static final String WARPS_ACTIVE = "sm__warps_active.avg.pct_of_peak_sustained_active";
    /** The better-known rate by sector needs two passes. */
    public static final String L2_HITS = "lts__t_request_hit_rate.pct";

    public static final String DRAM_BYTES = "dram__bytes.sum";
    /** The weight of each launch in a mean. */
    public static final String DURATION = "gpu__time_duration.sum";

    public static final List<String> STANDARD =
            List.of(SM_ACTIVE, THREADS_PER_INSTRUCTION, WARPS_ACTIVE, L2_HITS, DRAM_BYTES, DURATION);

    private Metrics() {}

    /** Returns whether the values of several launches add up. */
    public static boolean isSum(String metric) {
        return metric.endsWith(".sum");
    }

    public static double warpEfficiencyPercent(double threadsPerInstruction) {
        return 100 * threadsPerInstruction / 32;
    }
}
