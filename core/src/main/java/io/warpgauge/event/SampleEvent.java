package io.warpgauge.event;

import io.warpgauge.Measured;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;
import io.warpgauge.telemetry.Sensor;

/** One reading of a device's sensors. Utilisation and power average up to a second before it, over all processes. */
public final class SampleEvent extends GpuEvent {
    SampleEvent(Table table, int row) {
        super(table, row);
    }

    public int deviceId() {
        return table.device(row);
    }

    public Measured<Long> utilizationPercent() {
        return value(Column.UTILIZATION_PERCENT);
    }

    public Measured<Long> usedMemoryBytes() {
        return value(Column.USED_BYTES);
    }

    public Measured<Long> temperatureCelsius() {
        return value(Column.CELSIUS);
    }

    public Measured<Long> powerMilliwatts() {
        return value(Column.MILLIWATTS);
    }

    public Measured<Long> smClockMegahertz() {
        return value(Column.SM_MEGAHERTZ);
    }

    public Measured<Long> memoryClockMegahertz() {
        return value(Column.MEMORY_MEGAHERTZ);
    }

    /** Returns any sensor's reading. */
    public Measured<Long> get(Sensor sensor) {
        return value(Sensors.column(sensor));
    }
}
