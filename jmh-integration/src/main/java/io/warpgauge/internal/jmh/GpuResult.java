package io.warpgauge.internal.jmh;

import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.Aggregator;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** A mean over the iterations that have the figure. JMH's own scalar would count each of the others as zero. */
final class GpuResult extends Result<GpuResult> {
    private static final long serialVersionUID = 1;

    GpuResult(String label, double value, String unit) {
        this(label, of(value), unit);
    }

    private GpuResult(String label, Statistics values, String unit) {
        super(ResultRole.SECONDARY, label, values, unit, AggregationPolicy.AVG);
    }

    @Override
    protected Aggregator<GpuResult> getThreadAggregator() {
        return getIterationAggregator();
    }

    @Override
    protected Aggregator<GpuResult> getIterationAggregator() {
        return results -> new GpuResult(
                label,
                new ListStatistics(
                        results.stream().mapToDouble(GpuResult::getScore).toArray()),
                unit);
    }
}
