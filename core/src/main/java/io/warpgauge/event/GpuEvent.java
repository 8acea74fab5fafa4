package io.warpgauge.event;

import io.warpgauge.Measured;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Something that happened on a device or on the host. A live profile's times are on {@link System#nanoTime}'s clock. */
public abstract class GpuEvent {
    final Table table;
    final int row;

    GpuEvent(Table table, int row) {
        this.table = table;
        this.row = row;
    }

    /**
     * Returns a stored row as an event, or null for a kind of row that isn't one.
     *
     * @hidden
     */
    @Internal
    public static @Nullable GpuEvent ofRow(Table table, int row) {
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
            case COUNTER, POOL, BUFFER, TRAFFIC, EVENT_WAIT, CALL_SITE, OPERATOR, LAUNCHED, REPEAT, REPEATING -> null;
        };
    }

    /** Returns the start, which an unfinished record lacks. */
    public final Measured<Long> startNanos() {
        return value(Column.START);
    }

    /** Returns the duration, which an unfinished record lacks. It is zero for an instant. */
    public final Measured<Duration> duration() {
        if (!table.kind().columns().contains(Column.END)) {
            return Measured.of(Duration.ZERO);
        }
        return table.isTimed(row)
                ? Measured.of(Duration.ofNanos(table.nanos(row)))
                : Measured.absent(
                        table.isUnfinished(row)
                                ? "the record is unfinished"
                                : "the runtime gave no time for moving these bytes");
    }

    /** Returns the number that an API call shares with all that it caused. */
    public final Measured<Long> correlationId() {
        return value(Column.CORRELATION);
    }

    final Measured<Long> value(Column column) {
        return table.has(row, column)
                ? Measured.of(table.get(row, column))
                : Measured.absent("the record has no " + column.key());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof GpuEvent that && table == that.table && row == that.row;
    }

    @Override
    public final int hashCode() {
        return System.identityHashCode(table) * 31 + row;
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + table.describe(row);
    }
}
