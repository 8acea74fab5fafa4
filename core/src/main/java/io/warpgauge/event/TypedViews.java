package io.warpgauge.event;

import io.warpgauge.internal.EventViews;
import io.warpgauge.internal.store.Table;
import org.jspecify.annotations.Nullable;

/** Wraps stored rows in this package's types, whose constructors users can't reach. */
final class TypedViews extends EventViews {
    static {
        install(new TypedViews());
    }

    @Override
    public @Nullable GpuEvent view(Table table, int row) {
        return switch (table.kind()) {
            case KERNEL -> new KernelEvent(table, row);
            case COPY -> new CopyEvent(table, row);
            case MEMSET -> new MemsetEvent(table, row);
            case ALLOCATION, FREE -> new MemoryEvent(table, row);
            case API_CALL -> new ApiCallEvent(table, row);
            case SYNCHRONIZATION -> new SynchronizationEvent(table, row);
            case RANGE -> new RangeEvent(table, row);
            case FIRST_USE -> new FirstUseEvent(table, row);
            case SAMPLE -> new SampleEvent(table, row);
            case GRAPH -> new GraphEvent(table, row);
            case PAUSE -> new PauseEvent(table, row);
            case COUNTER, POOL, BUFFER, TRAFFIC, EVENT_WAIT, CALL_SITE, REPEAT -> null;
        };
    }
}
