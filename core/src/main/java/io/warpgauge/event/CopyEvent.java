package io.warpgauge.event;

import io.warpgauge.CopyDirection;
import io.warpgauge.Measured;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;

/** One copy, or one batch of them. */
public final class CopyEvent extends DeviceEvent {
    CopyEvent(Table table, int row) {
        super(table, row);
    }

    public CopyDirection direction() {
        return table.constant(row, Column.DIRECTION, CopyDirection.UNKNOWN);
    }

    public Measured<Long> bytes() {
        return value(Column.BYTES);
    }

    public MemoryKind source() {
        return table.constant(row, Column.SOURCE, MemoryKind.UNKNOWN);
    }

    public MemoryKind destination() {
        return table.constant(row, Column.MEMORY, MemoryKind.UNKNOWN);
    }
}
