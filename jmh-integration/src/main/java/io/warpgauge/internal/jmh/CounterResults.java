package io.warpgauge.internal.jmh;

import io.warpgauge.internal.counters.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An iteration's hardware counters as secondary results. The labels are released names. */
final class CounterResults {
    private CounterResults() {}

    static List<GpuResult> of(Map<String, Double> values, double operations) {
        List<GpuResult> results = new ArrayList<>();
        values.forEach((metric, value) -> {
            if (!Double.isFinite(value) || (Metric.addsUp(metric) && operations == 0)) {
                Notices.warn("The GPU gave no value for " + metric + " in an iteration.");
            } else if (!metric.equals(Metric.DURATION.id())) {
                results.add(resultOf(metric, value, operations));
            }
        });
        return results;
    }

    private static GpuResult resultOf(String metric, double value, double operations) {
        boolean addsUp = Metric.addsUp(metric);
        double each = addsUp ? value / operations : value;
        String per = addsUp ? "/op" : "";
        return Metric.named(metric)
                .filter(Metric.shown()::contains)
                .map(known -> new GpuResult(known.jmhLabel(), known.asShown(each), known.unit() + per))
                .orElseGet(
                        () -> new GpuResult((addsUp ? "gpu.metric.norm:" : "gpu.metric:") + metric, each, "#" + per));
    }
}
