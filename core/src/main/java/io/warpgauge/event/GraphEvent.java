package io.warpgauge.event;

import io.warpgauge.internal.store.Table;

/** One launch of a CUDA graph, in a recording that doesn't show its nodes. */
public final class GraphEvent extends DeviceEvent {
    GraphEvent(Table table, int row) {
        super(table, row);
    }
}
