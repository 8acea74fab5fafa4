package io.warpgauge.internal.spark;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Totals and the latest sensor readings, in Spark's metrics. Spark takes only those that are registered at the start. */
final class GpuMetrics {
    private static final List<Column> SENSORS = List.of(
            Column.UTILIZATION_PERCENT, Column.USED_BYTES, Column.CELSIUS, Column.MILLIWATTS, Column.SM_MEGAHERTZ);

    private final MetricRegistry registry;
    private final Map<Integer, Row> readings = new ConcurrentHashMap<>();

    GpuMetrics(MetricRegistry registry, List<DeviceFacts> devices) {
        this.registry = registry;
        List.of("launches", "kernelNanos", "copiedBytes").forEach(registry::counter);
        for (DeviceFacts device : devices) {
            for (Column sensor : SENSORS) {
                Gauge<@Nullable Long> gauge = () -> reading(device.id(), sensor);
                registry.register("device" + device.id() + "." + sensor.key(), gauge);
            }
        }
    }

    private @Nullable Long reading(int device, Column sensor) {
        Row latest = readings.get(device);
        return latest == null || !latest.has(sensor) ? null : Long.valueOf(latest.get(sensor));
    }

    static long kernelNanos(ProfileData part) {
        Table kernels = part.table(RowKind.KERNEL);
        return kernels.rows().filter(kernels::isTimed).mapToLong(kernels::nanos).sum();
    }

    void add(ProfileData part) {
        Table copies = part.table(RowKind.COPY);
        Table samples = part.table(RowKind.SAMPLE);
        registry.counter("launches").inc(part.table(RowKind.KERNEL).size());
        registry.counter("kernelNanos").inc(kernelNanos(part));
        registry.counter("copiedBytes")
                .inc(copies.rows()
                        .filter(row -> copies.has(row, Column.BYTES))
                        .mapToLong(row -> copies.get(row, Column.BYTES))
                        .sum());
        samples.rows().forEach(row -> readings.put(samples.device(row), samples.load(row, new Row())));
    }
}
