package io.warpgauge.event;

import io.warpgauge.Measured;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;

/** A call to the CUDA driver or runtime. */
public final class ApiCallEvent extends GpuEvent {
    ApiCallEvent(Table table, int row) {
        super(table, row);
    }

    /** Returns the function's name without its version suffix, such as {@code cuMemAlloc}. */
    public String name() {
        return table.name(row);
    }

    /** Returns the operating system's number for the calling thread. */
    public Measured<Long> threadId() {
        return value(Column.THREAD);
    }
}
