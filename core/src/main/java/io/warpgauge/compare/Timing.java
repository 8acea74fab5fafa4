package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineOption;
import java.util.List;

/** How far two runs' times can be held against each other. */
enum Timing {
    GPU(""),
    /** The same work differs threefold between runs on a busy CPU. */
    CPU_REPORTED("times on a CPU are only reported. Set minEffectPercent to have them checked"),
    CPU_CHECKED(""),
    NONE("the exports have no durations"),
    /** The times were to be checked, and can't be. */
    OTHER_CPU("the runs are from different processors, so their times can't be compared");

    final String remark;

    Timing(String remark) {
        this.remark = remark;
    }

    static Timing of(List<Baseline> runs, ComparisonOptions options) {
        if (runs.get(0).hasOnlyCounts()) {
            return NONE;
        }
        if (runs.stream().noneMatch(Baseline::isOfCpu)) {
            return GPU;
        }
        if (!options.has(BaselineOption.MIN_EFFECT)) {
            return CPU_REPORTED;
        }
        return runs.stream().map(run -> run.source().driver()).distinct().count() > 1 ? OTHER_CPU : CPU_CHECKED;
    }

    boolean isChecked() {
        return this == GPU || this == CPU_CHECKED;
    }
}
