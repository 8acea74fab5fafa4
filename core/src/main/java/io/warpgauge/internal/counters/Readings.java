package io.warpgauge.internal.counters;

import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The known metrics of a kernel, over some launches. One that has no value is NaN, so that all that is made of it is too. */
public record Readings(long launches, Map<Metric, Double> values) {
    public static final Readings NONE = new Readings(0, Map.of());

    public Readings {
        Map<Metric, Double> finite = new EnumMap<>(Metric.class);
        values.forEach((metric, value) -> {
            if (Double.isFinite(value) && value >= 0) {
                finite.put(metric, value);
            }
        });
        values = Collections.unmodifiableMap(finite);
    }

    /** Takes those of the values, by NVIDIA's names, that are of known metrics. */
    public static Readings named(long launches, Map<String, Double> byName) {
        Map<Metric, Double> known = new EnumMap<>(Metric.class);
        byName.forEach((name, value) -> Metric.named(name).ifPresent(metric -> known.put(metric, value)));
        return new Readings(launches, known);
    }

    public Map<String, Double> byName() {
        Map<String, Double> named = new LinkedHashMap<>();
        values.forEach((metric, value) -> named.put(metric.id(), value));
        return named;
    }

    /** Returns several as one. */
    public static Readings together(List<Readings> parts) {
        Combined all = new Combined();
        parts.forEach(part -> all.add(part.launches, part.byName()));
        return named(all.launches(), all.values());
    }

    public boolean has(Metric metric) {
        return values.containsKey(metric);
    }

    public double get(Metric metric) {
        return values.getOrDefault(metric, metric.isIn(Metric.Use.WHERE_PRESENT) ? 0 : Double.NaN);
    }

    /** Returns whether a baseline can hold the kernel to these. */
    public boolean hasCounts() {
        return Metric.gated().stream().anyMatch(this::has);
    }

    /** Returns the readings of one mean launch. */
    public Readings perLaunch() {
        Map<Metric, Double> each = new EnumMap<>(Metric.class);
        values.forEach((metric, value) -> each.put(metric, Metric.addsUp(metric.id()) ? value / launches : value));
        return new Readings(1, each);
    }
}
