package io.warpgauge.event;

import io.warpgauge.Measured;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;

/** Work that kept a device busy. */
public abstract class DeviceEvent extends GpuEvent {
    DeviceEvent(Table table, int row) {
        super(table, row);
    }

    public final int deviceId() {
        return table.device(row);
    }

    public final Measured<Long> contextId() {
        return value(Column.CONTEXT);
    }

    public final Measured<Long> streamId() {
        return value(Column.STREAM);
    }

    /** Returns the CUDA graph that this was a node of. */
    public final Measured<Long> graphId() {
        return value(Column.GRAPH);
    }
}
