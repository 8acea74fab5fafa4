package io.warpgauge.internal.kineto;

import com.fasterxml.jackson.core.JsonParser;
import io.warpgauge.LaunchShape;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.chrome.Damage;
import io.warpgauge.internal.chrome.Dialect;
import io.warpgauge.internal.chrome.JsonScanner;
import io.warpgauge.internal.figures.ApiNames;
import io.warpgauge.internal.figures.CudaCalls;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.imports.Imported;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Memo;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.StableHash;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a trace's events and metadata into a profile. */
final class KinetoTrace implements Dialect {
    private static final Map<String, Worth> FIELDS = Map.of(
            "deviceProperties", Worth.LITTLE,
            "computeProperties", Worth.LITTLE,
            "distributedInfo", Worth.LITTLE,
            "baseTimeNanoseconds", Worth.ESSENTIAL,
            "warpgauge", Worth.ESSENTIAL);

    /** The other overheads, such as a flush of its buffers, are the profiler's own. */
    private static final Map<String, String> FIRST_USES = Map.of(
            "Driver Compiler", "JIT compilation",
            "Runtime Triggered Module Loading", "module loading",
            "Lazy Function Loading", "function loading");

    private final RowStore rows = new RowStore();
    private final Row row = new Row();
    private final Memo<LaunchShape> shapes = new Memo<>(11);
    private List<DeviceFacts> devices = List.of();
    private long baseNanos;
    private boolean hasOtherApi;
    /** The part of an exported profile that a trace has no events for. */
    private @Nullable ProfileData rest;

    private final Map<String, String> environment = new HashMap<>();
    private final KinetoEvent present = new KinetoEvent();

    @Override
    public Map<String, Worth> fields() {
        return FIELDS;
    }

    @Override
    public void readField(String name, JsonParser value) throws IOException {
        switch (name) {
            case "distributedInfo" ->
                Scalars.read(value).number("rank").ifPresent(rank -> environment.put(Origin.RANK, rank.toString()));
            case "warpgauge" -> rest = ProfileFiles.readEmbedded(value);
            case "baseTimeNanoseconds" -> baseNanos = value.getValueAsLong();
            default -> devices = KinetoDevices.read(value);
        }
    }

    @Override
    public @Nullable Worth worthOf(String category) {
        Category known = Category.of(category);
        if (known == null) {
            return null;
        }
        return switch (known) {
            case KERNEL, COPY, MEMSET -> Worth.ESSENTIAL;
            case API_CALL, OTHER_API_CALL, SYNCHRONIZATION, RANGE, OVERHEAD -> Worth.RECORD;
            case OPERATOR, UNUSED -> Worth.LITTLE;
        };
    }

    @Override
    public boolean read(JsonScanner event) throws IOException {
        return present.read(event);
    }

    @Override
    public void keep() throws IOException {
        add(present);
    }

    /** Returns whether anything in the file shows that Kineto or Warpgauge wrote it. */
    boolean isKinetos() {
        return present.sawKineto || !devices.isEmpty() || rest != null;
    }

    /** Returns whether any event had a phase, as those of every Chrome trace do. */
    boolean isChromes() {
        return present.sawPhase;
    }

    private void add(KinetoEvent event) throws IOException {
        if (event.category == Category.OVERHEAD && !FIRST_USES.containsKey(event.name)) {
            return;
        }
        hasOtherApi |= event.category == Category.OTHER_API_CALL;
        if (event.category == Category.SYNCHRONIZATION
                && event.get(Argument.RECORDED_BY) >= 0
                && event.get(Argument.WAITED_STREAM) >= 0) {
            rows.accept(row.reset(RowKind.EVENT_WAIT)
                    .set(Column.CORRELATION, event.get(Argument.CORRELATION))
                    .set(Column.RECORDED_BY, event.get(Argument.RECORDED_BY))
                    .set(Column.STREAM, event.get(Argument.WAITED_STREAM)));
        }
        rows.accept(
                switch (event.category) {
                    case KERNEL ->
                        work(RowKind.KERNEL, event)
                                .name(event.name.isEmpty() ? "(unnamed)" : event.name)
                                .set(
                                        Column.PROCESS_GROUP,
                                        event.groupName.isEmpty()
                                                ? event.get(Argument.PROCESS_GROUP)
                                                : Long.parseLong(
                                                        StableHash.of(event.groupName + event.groupRanks, 12), 16))
                                .set(Column.ACTIVE_CLUSTERS, event.get(Argument.ACTIVE_CLUSTERS))
                                .set(Column.GLOBAL_X, event.get(Argument.GLOBAL_X))
                                .set(Column.GLOBAL_Y, event.get(Argument.GLOBAL_Y))
                                .set(Column.GLOBAL_Z, event.get(Argument.GLOBAL_Z))
                                .shape(shape(event));
                    case COPY ->
                        CopyNames.describe(
                                event.name,
                                labelled(work(RowKind.COPY, event), Column.METHOD, event.get(Argument.METHOD))
                                        .set(Column.COUNT, event.get(Argument.COUNT)));
                    case MEMSET -> work(RowKind.MEMSET, event);
                    case OVERHEAD -> timed(RowKind.FIRST_USE, event).name(FIRST_USES.getOrDefault(event.name, ""));
                    case API_CALL, OTHER_API_CALL ->
                        labelled(
                                        CudaCalls.named(timed(RowKind.API_CALL, event), ApiNames.plain(event.name)),
                                        Column.CALL,
                                        event.get(Argument.CALL))
                                .set(Column.THREAD, event.thread);
                    case SYNCHRONIZATION ->
                        timed(RowKind.SYNCHRONIZATION, event)
                                .set(Column.WAIT, waitKind(event.name))
                                .set(
                                        Column.CUDA_EVENT,
                                        event.get(Argument.CUDA_EVENT) < 0
                                                ? Row.ABSENT
                                                : event.get(Argument.CUDA_EVENT));
                    case RANGE, OPERATOR, UNUSED ->
                        timed(event.category == Category.RANGE ? RowKind.RANGE : RowKind.OPERATOR, event)
                                .set(Column.THREAD, event.thread)
                                .name(event.name);
                });
    }

    /** Sets a column to the label at this place among its labels, if there is one. */
    private static Row labelled(Row row, Column column, long place) {
        return place >= 0 && place < column.labels().size() ? row.set(column, place) : row;
    }

    private Row timed(RowKind kind, KinetoEvent event) {
        return row.reset(kind)
                .span(event.startNanos, Imported.end(event.startNanos, event.nanos))
                .set(Column.CORRELATION, event.get(Argument.CORRELATION))
                .set(Column.CONTEXT, event.get(Argument.CONTEXT))
                .set(Column.STREAM, event.get(Argument.STREAM) < 0 ? Row.ABSENT : event.get(Argument.STREAM));
    }

    private Row work(RowKind kind, KinetoEvent event) throws IOException {
        // Kineto shows each device as a process.
        long device = event.get(Argument.DEVICE) == Row.ABSENT ? event.process : event.get(Argument.DEVICE);
        if (device < 0 || device > Integer.MAX_VALUE) {
            throw new IOException("the GPU event that ends at line " + event.line + " names no device");
        }
        return timed(kind, event)
                .set(Column.DEVICE, device)
                .set(Column.BYTES, event.get(Argument.BYTES) < 0 ? Row.ABSENT : event.get(Argument.BYTES))
                .set(Column.GRAPH, event.get(Argument.GRAPH) <= 0 ? Row.ABSENT : event.get(Argument.GRAPH));
    }

    private @Nullable LaunchShape shape(KinetoEvent event) {
        long[] key = shapes.key;
        System.arraycopy(event.grid, 0, key, 0, 3);
        System.arraycopy(event.block, 0, key, 3, 3);
        key[6] = event.get(Argument.REGISTERS);
        key[7] = staticShared(event);
        key[8] = event.get(Argument.SHARED_BYTES);
        key[9] = event.get(Argument.SHARED_OPT_IN);
        key[10] = event.get(Argument.CARVEOUT_PERCENT);
        LaunchShape known = shapes.find();
        return known != null ? known : shapes.keep(newShape(event));
    }

    private static @Nullable LaunchShape newShape(KinetoEvent event) {
        LaunchShape shape = Imported.shape(
                event.grid,
                event.block,
                event.get(Argument.REGISTERS),
                staticShared(event),
                event.get(Argument.SHARED_BYTES) - staticShared(event),
                event.get(Argument.SHARED_OPT_IN) == 1);
        return shape != null && event.get(Argument.CARVEOUT_PERCENT) >= 0 && event.get(Argument.CARVEOUT_PERCENT) <= 100
                ? shape.withCarveoutPercent((int) event.get(Argument.CARVEOUT_PERCENT))
                : shape;
    }

    /** Kineto gives only the sum of static and dynamic shared memory, which then all counts as dynamic. */
    private static long staticShared(KinetoEvent event) {
        long bytes = event.get(Argument.STATIC_SHARED_BYTES);
        return bytes == Row.ABSENT ? 0 : bytes;
    }

    private static SynchronizationEvent.Kind waitKind(String name) {
        return switch (name) {
            case "Event Sync" -> SynchronizationEvent.Kind.EVENT;
            case "Stream Sync" -> SynchronizationEvent.Kind.STREAM;
            case "Stream Wait Event" -> SynchronizationEvent.Kind.STREAM_WAIT;
            default -> SynchronizationEvent.Kind.CONTEXT;
        };
    }

    private static boolean usesManagedMemory(String call) {
        return call.endsWith("llocManaged") || call.contains("MemPrefetch");
    }

    ProfileData toProfile(String name, Damage damage) throws IOException {
        if (rest != null) {
            rest.tables().values().forEach(table -> table.rows().forEach(each -> rows.accept(table.load(each, row))));
            Map<RowKind, Table> all = rows.take();
            Origin origin = rest.origin();
            for (Map.Entry<String, String> note : damage.note().entrySet()) {
                origin = origin.with(note.getKey(), note.getValue());
            }
            return rest.withOrigin(origin)
                    .withEvents(
                            rest.window().plus(Intervals.of(ProfileData.workTables(all))),
                            all,
                            Stream.concat(rest.losses().stream(), damage.losses().stream())
                                    .toList());
        }
        environment.putAll(damage.note());
        Map<RowKind, Table> tables = rows.take();
        Map<Capability, String> missing = new HashMap<>(Map.of(
                Capability.ALLOCATIONS,
                "a Kineto trace doesn't record the driver's allocations",
                Capability.TELEMETRY,
                "a Kineto trace has no sensor readings",
                Capability.JVM_PAUSES,
                "a Kineto trace doesn't record JVM pauses"));
        // Whether Kineto records them depends on its version and CUPTI's, so that having none shows nothing.
        if (!tables.containsKey(RowKind.FIRST_USE)) {
            missing.put(Capability.FIRST_USE, "the trace has no records of first-use costs");
        }
        Table calls = tables.get(RowKind.API_CALL);
        if (calls != null && calls.names().stream().anyMatch(KinetoTrace::usesManagedMemory)) {
            missing.put(
                    Capability.MIGRATIONS,
                    "managed memory was in use, and a Kineto trace doesn't record the pages that it moves");
        }
        if (hasOtherApi) {
            missing.put(Capability.SYNCHRONIZATIONS, "only the waits of CUDA and HIP are counted");
        }
        return Imported.profile(
                new Origin(name, "kineto", false, baseNanos, environment),
                devices,
                tables,
                missing,
                damage.losses(),
                Set.of(),
                "Record the trace with ProfilerActivity.CUDA, or ProfilerActivity.XPU for an Intel GPU",
                "\"ts\" and \"dur\"");
    }
}
