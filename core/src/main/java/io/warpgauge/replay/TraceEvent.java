package io.warpgauge.replay;

import io.warpgauge.Measured;
import io.warpgauge.event.GpuEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One event of a {@link Trace}. It is immutable, so any thread may follow its links. */
public abstract class TraceEvent {
    /** Where and when an event happened. What it lacks is {@code Row.ABSENT}, or null. */
    record Place(
            int process,
            long thread,
            long stream,
            long startNanos,
            long endNanos,
            @Nullable Table table,
            int row) {
        /** It is made on demand, since a trace's size is mostly its number of objects. */
        @Nullable
        GpuEvent source() {
            return table == null ? null : GpuEvent.ofRow(table, row);
        }
    }

    final Place place;
    private final String name;
    // Sorting and linking read these again and again, and a large trace's places aren't in the processor's cache.
    private final long startNanos;
    private final long endNanos;
    final long correlation;

    // Set while the trace is built, and not after.
    int index;
    List<TraceEvent> causes = List.of();
    List<TraceEvent> effects = List.of();
    /** An event that is replayed first, although this one didn't wait for it. */
    @Nullable
    TraceEvent follows;

    TraceEvent(Place place, String name) {
        this.place = place;
        this.name = name;
        startNanos = place.startNanos();
        endNanos = place.endNanos();
        Table table = place.table();
        correlation = table == null ? Row.ABSENT : table.correlation(place.row());
    }

    /** Returns the event's place in its trace, from 0. */
    public final int index() {
        return index;
    }

    /** Returns the function's, kernel's or range's whole name, or a few words such as "copy host to device". */
    public final String name() {
        return name;
    }

    /**
     * Returns the name as tables print it, which for a kernel is its short name.
     *
     * @hidden
     */
    @Internal
    public final String label() {
        return place.source() instanceof KernelEvent ? KernelNames.shortName(name) : name;
    }

    /** Returns when the event began, on the trace's clock. */
    public final long timeNanos() {
        return startNanos;
    }

    /** Returns the end, which for an instant is its time. */
    public final long endNanos() {
        return endNanos;
    }

    /** Returns the process: in a trace of several profiles, the rank. */
    public final int process() {
        return place.process();
    }

    /** Returns the host thread that the event is on. Device work has none. */
    public final Measured<Long> thread() {
        return place.thread() == Row.ABSENT
                ? Measured.absent("the event is on no one thread")
                : Measured.of(place.thread());
    }

    /** Returns the stream that the event is on, which only device work and waits for it have. */
    public final Measured<Long> stream() {
        return place.stream() == Row.ABSENT
                ? Measured.absent("the event is on no known stream")
                : Measured.of(place.stream());
    }

    /** Returns the profile's record of this, which has its sizes, shape and other details. */
    public final Measured<GpuEvent> source() {
        GpuEvent source = place.source();
        return source == null ? Measured.absent("the event is not from a profile") : Measured.of(source);
    }

    /** Returns what this had to wait for: its launch, its send, awaited work, and what came before it on its thread or stream. */
    public final List<TraceEvent> causes() {
        return Collections.unmodifiableList(causes);
    }

    /** Returns the events that have this among their causes. */
    public final List<TraceEvent> effects() {
        return Collections.unmodifiableList(effects);
    }

    final void waitFor(@Nullable TraceEvent cause) {
        if (cause != null && cause != this && !causes.contains(cause)) {
            causes = plus(causes, cause);
        }
    }

    /** Most events have one or two links, and a list made for them takes the least memory. */
    static <T> List<T> plus(List<T> list, T item) {
        if (list.size() < 2) {
            return list.isEmpty() ? List.of(item) : List.of(list.get(0), item);
        }
        List<T> grown = list.size() == 2 ? new ArrayList<>(list) : list;
        grown.add(item);
        return grown;
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + " " + index + " (" + label() + ") at " + timeNanos() + " ns in process "
                + process();
    }
}
