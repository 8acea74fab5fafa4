package io.warpgauge.internal.spi;

import io.warpgauge.internal.counters.Metric;
import java.util.List;

/**
 * The counters to collect.
 *
 * @param mostRanges how many launches there is room for, or 1 for a region
 * @param mayReplay whether the work can run once for each of several passes
 */
public record CounterPlan(boolean perKernel, List<String> metrics, int mostRanges, boolean mayReplay) {
    public static final int MOST_LAUNCHES = 65_536;

    /** Returns the plan for the counts that a baseline keeps. */
    public static CounterPlan ofCounts(int mostLaunches) {
        return new CounterPlan(true, Metric.Use.GATE.names(), mostLaunches, false);
    }

    public CounterPlan withRoomFor(int launches) {
        return new CounterPlan(perKernel, metrics, Math.min(MOST_LAUNCHES, launches), mayReplay);
    }
}
