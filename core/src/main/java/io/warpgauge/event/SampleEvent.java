package io.warpgauge.event;

import io.warpgauge.Measured;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.store.Table;
import io.warpgauge.telemetry.Sensor;

/** One reading of a device's sensors. Utilisation and power average up to a second before it, over all processes. */
public final class SampleEvent extends GpuEvent {
    SampleEvent(Table table, int row) {
        super(table, row);
    }

    /** Returns the id of the device that was read. */
    public int deviceId() {
        return table.device(row);
    }

    /** Returns a sensor's reading. */
    public Measured<Long> get(Sensor sensor) {
        return value(Sensors.column(sensor));
    }
}
