package io.warpgauge.internal.counters;

import io.warpgauge.Measured;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Combines the metrics of several counted launches or regions, each as {@link Metric} declares. */
public final class Combined {
    private static final class Sums {
        final String weight;
        final DoubleSummaryStatistics plain = new DoubleSummaryStatistics();
        double weighted;
        double weights;

        Sums(String name) {
            weight = Metric.weightOf(name).id();
        }
    }

    private final Map<String, Sums> byName = new LinkedHashMap<>();
    private long launches;
    private long ranges;

    /** A metric that was asked for and has no value is NaN. */
    public void add(long launchCount, Map<String, Double> values) {
        launches += launchCount;
        ranges++;
        values.forEach((name, value) -> {
            Sums sums = byName.computeIfAbsent(name, Sums::new);
            double weight = values.getOrDefault(sums.weight, Double.NaN);
            sums.plain.accept(value);
            sums.weighted += weight * value;
            sums.weights += weight;
        });
    }

    public long launches() {
        return launches;
    }

    public boolean isEmpty() {
        return ranges == 0;
    }

    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    /** Returns each metric, with NaN for one that is absent. */
    public Map<String, Double> values() {
        Map<String, Double> values = new LinkedHashMap<>();
        byName.keySet().forEach(name -> values.put(name, get(name).orElse(Double.NaN)));
        return values;
    }

    public Measured<Double> get(String name) {
        Sums sums = byName.get(name);
        if (sums == null || sums.plain.getCount() < ranges) {
            return Measured.absent(name
                    + " was not collected for all of this work. Name it in the CounterRequest, or in ncu --metrics");
        }
        DoubleSummaryStatistics plain = sums.plain;
        if (Double.isNaN(plain.getMax())) {
            return Measured.absent("the GPU gave no value for " + name);
        }
        double value;
        if (Metric.addsUp(name)) {
            value = plain.getSum();
        } else if (name.endsWith(".max")) {
            value = plain.getMax();
        } else if (name.endsWith(".min") || plain.getMin() == plain.getMax()) {
            value = plain.getMin();
        } else {
            value = sums.weights > 0 ? sums.weighted / sums.weights : plain.getAverage();
        }
        return Double.isFinite(value) ? Measured.of(value) : Measured.absent(name + " is too large to add up");
    }
}
