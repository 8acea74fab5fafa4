package io.warpgauge.internal.opencl;

import static io.warpgauge.internal.opencl.RecordBlock.ADDRESS;
import static io.warpgauge.internal.opencl.RecordBlock.BYTES;
import static io.warpgauge.internal.opencl.RecordBlock.CORRELATION;
import static io.warpgauge.internal.opencl.RecordBlock.DEVICE;
import static io.warpgauge.internal.opencl.RecordBlock.ENDED;
import static io.warpgauge.internal.opencl.RecordBlock.ENTERED;
import static io.warpgauge.internal.opencl.RecordBlock.FROM;
import static io.warpgauge.internal.opencl.RecordBlock.FUNCTION;
import static io.warpgauge.internal.opencl.RecordBlock.MEMORY;
import static io.warpgauge.internal.opencl.RecordBlock.OUTCOME;
import static io.warpgauge.internal.opencl.RecordBlock.QUEUE;
import static io.warpgauge.internal.opencl.RecordBlock.QUEUED;
import static io.warpgauge.internal.opencl.RecordBlock.RETURNED;
import static io.warpgauge.internal.opencl.RecordBlock.STARTED;
import static io.warpgauge.internal.opencl.RecordBlock.SUBMITTED;
import static io.warpgauge.internal.opencl.RecordBlock.THREAD;
import static io.warpgauge.internal.opencl.RecordBlock.TO;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.CopyMethod;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends each record's rows to the present sink, and keeps what an edge must tell. One thread uses it at a time. */
final class Decoder {
    /** No real clock reads less. Rusticl gives every command the times 0, 1, 2 and 3. */
    private static final long EARLIEST_REAL_NANOS = 1000;

    /** A first launch that waits this long for an idle device is being compiled. */
    private static final long SHORTEST_COMPILATION_NANOS = 1_000_000;

    private static final String UNPROFILED = "their times are unknown, since their queue has no profiling";

    private record Device(int id, OpenClDevice about, boolean isRecorded, DeviceClock clock) {}

    private final Map<Long, Device> devices = new HashMap<>();
    private final boolean isFull;
    private final List<String> functions;
    private final Launches launches;
    private final Row row = new Row();

    /** The allocations that a runtime copies between the host and a device with no command. */
    private final Set<Long> movedUnseen = new HashSet<>();

    private final Map<String, Long> lost = new LinkedHashMap<>();
    private final Map<Capability, String> unseen = new EnumMap<>(Capability.class);
    private RowSink sink = RowSink.DISCARD;
    private long lastWorkEndNanos = Row.ABSENT;
    private long marginNanos = Long.MAX_VALUE;

    /** The first so many of the devices are recorded. The functions are named by their slots. */
    Decoder(List<OpenClDevice> numbered, int recorded, Detail detail, List<String> functions, Launches launches) {
        for (int id = 0; id < numbered.size(); id++) {
            devices.put(
                    (long) numbered.get(id).index(),
                    new Device(id, numbered.get(id), id < recorded, new DeviceClock()));
        }
        isFull = detail == Detail.FULL;
        this.functions = functions;
        this.launches = launches;
    }

    void deliver(Row given) {
        sink.accept(given);
    }

    void lose(long records, String cause) {
        lost.merge(cause, records, Long::sum);
    }

    void miss(Capability capability, String why) {
        unseen.putIfAbsent(capability, why);
    }

    /** Ends the present stretch, and sends later records to the next sink. */
    Collector.Edge finish(RowSink next) {
        Collector.Edge edge = new Collector.Edge(
                Row.ABSENT,
                lastWorkEndNanos,
                lost.entrySet().stream()
                        .map(loss -> new Loss(loss.getValue(), loss.getKey()))
                        .toList(),
                new ClockFit(marginNanos == Long.MAX_VALUE ? 0 : marginNanos, ""),
                List.of(),
                Map.copyOf(unseen));
        sink = next;
        lost.clear();
        unseen.clear();
        lastWorkEndNanos = Row.ABSENT;
        marginNanos = Long.MAX_VALUE;
        noteUnseenMoves();
        return edge;
    }

    void decode(RecordBlock record) {
        if (isFull && record.isCall()) {
            call(record);
        }
        switch (record.work()) {
            case NONE -> {}
            case BUILD ->
                deliver(row.reset(RowKind.FIRST_USE)
                        .span(record.get(ENTERED), record.get(RETURNED))
                        .set(Column.CORRELATION, record.get(CORRELATION))
                        .name("program build"));
            default -> onDevice(record);
        }
    }

    private void call(RecordBlock record) {
        row.reset(RowKind.API_CALL)
                .span(record.get(ENTERED), record.get(RETURNED))
                .set(Column.CORRELATION, record.get(CORRELATION));
        deliver(row.set(Column.THREAD, record.get(THREAD))
                .set(Column.CALL, record.call())
                .name(functions.get((int) record.get(FUNCTION))));
        if (record.call() == CallKind.WAIT_FOR_STREAM && record.get(QUEUE) != 0) {
            deliver(row.reset(RowKind.SYNCHRONIZATION)
                    .span(record.get(ENTERED), record.get(RETURNED))
                    .set(Column.CORRELATION, record.get(CORRELATION))
                    .set(Column.STREAM, record.get(QUEUE))
                    .set(Column.WAIT, SynchronizationEvent.Kind.STREAM));
        }
    }

    private void onDevice(RecordBlock record) {
        Device device = devices.get(record.get(DEVICE));
        if (device == null) {
            lose(
                    1,
                    "they are of a device that only a second OpenCL loader knows. Load that one before recording begins");
        } else if (!device.isRecorded) {
            String why =
                    "OpenCL work ran on " + device.about.name() + ", which is not a GPU. " + OpenClBackend.ALLOW_CPU;
            miss(Capability.ALLOCATIONS, why);
            if (record.work() != RecordBlock.Work.FREE && record.work() != RecordBlock.Work.ALLOCATION) {
                miss(Capability.DEVICE_WORK, why);
            }
        } else {
            switch (record.work()) {
                case KERNEL -> kernel(record, device);
                case COPY -> deliver(copy(record, device));
                case MAP -> deliver(copy(record, device).set(Column.METHOD, CopyMethod.MAP));
                case FILL -> deliver(command(RowKind.MEMSET, record, device).set(Column.BYTES, record.get(BYTES)));
                case ALLOCATION -> allocation(record, device);
                default -> {
                    movedUnseen.remove(record.get(ADDRESS));
                    memoryChange(RowKind.FREE, record, device, record.get(ENTERED));
                }
            }
        }
    }

    private void kernel(RecordBlock record, Device device) {
        long ready = Math.max(record.get(SUBMITTED), device.clock.lastEnd());
        boolean isFirst = launches.describe(record, command(RowKind.KERNEL, record, device));
        long start = row.get(Column.START);
        deliver(row);
        long waited = record.get(STARTED) - Math.max(ready, record.get(QUEUED));
        if (isFirst && start != Row.ABSENT && waited >= SHORTEST_COMPILATION_NANOS) {
            deliver(row.reset(RowKind.FIRST_USE)
                    .span(start - waited, start)
                    .set(Column.CORRELATION, record.get(CORRELATION))
                    .name("kernel compilation"));
        }
    }

    private Row copy(RecordBlock record, Device device) {
        return command(RowKind.COPY, record, device)
                .set(Column.BYTES, record.get(BYTES))
                .set(Column.DIRECTION, record.direction())
                .set(Column.SOURCE, record.memory(FROM))
                .set(Column.MEMORY, record.memory(TO));
    }

    private Row command(RowKind kind, RecordBlock record, Device device) {
        row.reset(kind)
                .set(Column.DEVICE, device.id)
                .set(Column.STREAM, record.get(QUEUE))
                .set(Column.CORRELATION, record.get(CORRELATION));
        long outcome = record.get(OUTCOME);
        if (outcome != 0) {
            lose(1, outcome > 0 ? UNPROFILED : "their commands ended with OpenCL's error " + outcome);
        } else if (record.get(ENDED) < EARLIEST_REAL_NANOS) {
            if (record.work() != RecordBlock.Work.MAP) {
                miss(Capability.TIMING, "the driver of " + device.about.name() + " gives made-up times");
            }
        } else if (record.get(STARTED) >= EARLIEST_REAL_NANOS && record.get(STARTED) <= record.get(ENDED)) {
            // Some runtimes leave out when a command was queued.
            long queued = record.get(QUEUED) < EARLIEST_REAL_NANOS ? record.get(STARTED) : record.get(QUEUED);
            long offset = device.clock.offsetFor(
                    record.get(ENTERED), record.get(RETURNED), queued, record.get(STARTED), record.get(ENDED));
            row.span(record.get(STARTED) + offset, record.get(ENDED) + offset);
            lastWorkEndNanos = Math.max(lastWorkEndNanos, row.get(Column.END));
            marginNanos = Math.min(marginNanos, record.get(RETURNED) - record.get(ENTERED));
        }
        return row;
    }

    private void allocation(RecordBlock record, Device device) {
        memoryChange(RowKind.ALLOCATION, record, device, record.get(RETURNED));
        if (record.content() == RecordBlock.Content.COPIED) {
            deliver(row.reset(RowKind.COPY)
                    .set(Column.START, record.get(ENTERED))
                    .set(Column.DEVICE, device.id)
                    .set(Column.CORRELATION, record.get(CORRELATION))
                    .set(Column.BYTES, record.get(BYTES))
                    .set(Column.DIRECTION, CopyDirection.HOST_TO_DEVICE)
                    .set(Column.SOURCE, MemoryKind.PAGEABLE)
                    .set(Column.MEMORY, record.memory(MEMORY))
                    .set(Column.METHOD, CopyMethod.CREATION));
        } else if (record.content() == RecordBlock.Content.HOSTS && !device.about.sharesHostMemory()) {
            movedUnseen.add(record.get(ADDRESS));
            noteUnseenMoves();
        }
    }

    private void memoryChange(RowKind kind, RecordBlock record, Device device, long nanos) {
        if (isFull) {
            deliver(row.reset(kind)
                    .set(Column.START, nanos)
                    .set(Column.DEVICE, record.get(QUEUE) == RecordBlock.SHARED ? Row.ABSENT : device.id)
                    .set(Column.CORRELATION, record.get(CORRELATION))
                    .set(Column.ADDRESS, record.get(ADDRESS))
                    .set(Column.BYTES, record.get(BYTES))
                    .set(Column.MEMORY, record.memory(MEMORY)));
        }
    }

    private void noteUnseenMoves() {
        if (!movedUnseen.isEmpty()) {
            miss(
                    Capability.MIGRATIONS,
                    "CL_MEM_USE_HOST_PTR or fine-grained SVM was in use, and what the runtime moves for them isn't recorded");
        }
    }
}
