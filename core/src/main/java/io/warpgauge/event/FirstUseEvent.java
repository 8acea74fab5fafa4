package io.warpgauge.event;

import io.warpgauge.internal.store.Table;

/** Time that the driver spent making code ready for its first launch. */
public final class FirstUseEvent extends GpuEvent {
    FirstUseEvent(Table table, int row) {
        super(table, row);
    }

    /** Returns what it was doing, such as "module loading". */
    public String name() {
        return table.name(row);
    }
}
