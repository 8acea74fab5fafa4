package io.warpgauge.internal.kineto;

import io.warpgauge.LaunchShape;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.analysis.ApiNames;
import io.warpgauge.internal.analysis.SharedMemory;
import io.warpgauge.internal.analysis.Synchronizations;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers a trace's events and metadata into a profile. */
final class Trace {

    private final RowStore rows = new RowStore();
    private final Row row = new Row();
    private List<DeviceFacts> devices = List.of();
    private long baseNanos;

    void setDevices(List<DeviceFacts> described) {
        devices = described;
    }

    void setBaseNanos(long nanos) {
        baseNanos = nanos;
    }

    void add(TraceEvent event) throws IOException {
        rows.accept(
                switch (event.category) {
                    case KERNEL ->
                        work(RowKind.KERNEL, event)
                                .name(event.name.isEmpty() ? "(unnamed)" : event.name)
                                .shape(shape(event));
                    case COPY -> CopyNames.describe(event.name, work(RowKind.COPY, event));
                    case MEMSET -> work(RowKind.MEMSET, event);
                    case API_CALL ->
                        timed(RowKind.API_CALL, event)
                                .set(Column.THREAD, event.thread)
                                .name(ApiNames.plain(event.name));
                    case SYNCHRONIZATION ->
                        timed(RowKind.SYNCHRONIZATION, event).set(Column.WAIT, waitKind(event.name));
                    case RANGE ->
                        timed(RowKind.RANGE, event)
                                .set(Column.THREAD, event.thread)
                                .name(event.name);
                });
    }

    private Row timed(RowKind kind, TraceEvent event) {
        boolean finished = event.startNanos != Row.ABSENT
                && event.nanos >= 0
                && event.startNanos + event.nanos >= event.startNanos;
        return row.reset(kind)
                .span(event.startNanos, finished ? event.startNanos + event.nanos : Row.ABSENT)
                .set(Column.CORRELATION, event.correlation)
                .set(Column.CONTEXT, event.context)
                .set(Column.STREAM, event.stream < 0 ? Row.ABSENT : event.stream);
    }

    private Row work(RowKind kind, TraceEvent event) throws IOException {
        // Kineto shows each device as a process.
        long device = event.device == Row.ABSENT ? event.process : event.device;
        if (device < 0 || device > Integer.MAX_VALUE) {
            throw new IOException("the GPU event that ends at line " + event.line + " names no device");
        }
        return timed(kind, event)
                .set(Column.DEVICE, device)
                .set(Column.BYTES, event.bytes < 0 ? Row.ABSENT : event.bytes)
                .set(Column.GRAPH, event.graph <= 0 ? Row.ABSENT : event.graph);
    }

    private static @Nullable LaunchShape shape(TraceEvent event) {
        if (event.registers == Row.ABSENT
                || event.sharedBytes == Row.ABSENT
                || event.block[2] == Row.ABSENT
                || event.grid[2] == Row.ABSENT) {
            return null;
        }
        try {
            return LaunchShape.ofBlock(
                            Math.toIntExact(event.block[0]),
                            Math.toIntExact(event.block[1]),
                            Math.toIntExact(event.block[2]))
                    .withGrid(
                            Math.toIntExact(event.grid[0]),
                            Math.toIntExact(event.grid[1]),
                            Math.toIntExact(event.grid[2]))
                    .withRegistersPerThread(Math.toIntExact(event.registers))
                    .withSharedBytes(0, Math.toIntExact(event.sharedBytes))
                    .withSharedMemoryOptIn(SharedMemory.impliesOptIn(event.sharedBytes));
        } catch (IllegalArgumentException | ArithmeticException impossibleShape) {
            return null;
        }
    }

    private static SynchronizationEvent.Kind waitKind(String name) {
        return switch (name) {
            case "Event Sync" -> SynchronizationEvent.Kind.EVENT;
            case "Stream Sync" -> SynchronizationEvent.Kind.STREAM;
            case "Stream Wait Event" -> SynchronizationEvent.Kind.STREAM_WAIT;
            default -> SynchronizationEvent.Kind.CONTEXT;
        };
    }

    ProfileData toProfile(String name) throws IOException {
        Map<RowKind, Table> tables = rows.take();
        List<Table> workTables = ProfileData.workTables(tables);
        if (workTables.isEmpty()) {
            throw new IOException("it has no kernel, copy or memset. Record the trace with ProfilerActivity.CUDA");
        }
        Intervals work = Intervals.of(workTables);
        if (work.isEmpty()) {
            throw new IOException("none of its GPU events has a valid \"ts\" and \"dur\"");
        }
        if (work.lastEnd() - work.start(0) < 0) {
            throw new IOException("its GPU events span more than 292 years");
        }
        Map<Capability, String> missing = new EnumMap<>(Capability.class);
        missing.put(Capability.ALLOCATIONS, "a Kineto trace doesn't record the driver's allocations");
        missing.put(Capability.FIRST_USE, "a Kineto trace doesn't record first-use costs");
        missing.put(Capability.TELEMETRY, "a Kineto trace has no sensor readings");
        if (!tables.containsKey(RowKind.API_CALL)) {
            missing.put(Capability.API_CALLS, "the trace has no API calls");
            missing.put(Capability.SYNCHRONIZATIONS, "the trace has no API calls");
        }
        Synchronizations.reconcile(tables);
        return new ProfileData(
                new Origin(name, "kineto", false, baseNanos, Map.of()),
                devices,
                Intervals.of(work.start(0), work.lastEnd()),
                tables,
                missing,
                List.of(),
                ClockFit.EXACT);
    }
}
