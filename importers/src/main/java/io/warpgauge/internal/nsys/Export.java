package io.warpgauge.internal.nsys;

import static io.warpgauge.CopyDirection.DEVICE_TO_DEVICE;
import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static io.warpgauge.CopyDirection.HOST_TO_HOST;
import static io.warpgauge.CopyDirection.PEER_TO_PEER;
import static io.warpgauge.CopyDirection.UNKNOWN;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.figures.ApiNames;
import io.warpgauge.internal.figures.CudaCalls;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.imports.Imported;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Turns an export's tables into a profile's. */
final class Export {
    private static final String CUPTI = "CUPTI_ACTIVITY_KIND_";
    /** NVTX's pushed and started ranges, and those of its text files. */
    private static final Set<Long> RANGE_TYPES = Set.of(59L, 60L, 70L, 71L);

    private static final Map<Long, String> FIRST_USES =
            Map.of(2L, "JIT compilation", 6L, "module loading", 7L, "function loading");

    /** By an export's numbers, which for memory are one below CUPTI's. The last three directions are page migrations. */
    private static final List<MemoryKind> MEMORY = List.of(
            MemoryKind.PAGEABLE,
            MemoryKind.PINNED,
            MemoryKind.DEVICE,
            MemoryKind.ARRAY,
            MemoryKind.MANAGED,
            MemoryKind.DEVICE_STATIC,
            MemoryKind.MANAGED_STATIC);

    private static final List<CopyDirection> DIRECTIONS = List.of(
            UNKNOWN,
            HOST_TO_DEVICE,
            DEVICE_TO_HOST,
            HOST_TO_DEVICE,
            DEVICE_TO_HOST,
            DEVICE_TO_DEVICE,
            DEVICE_TO_DEVICE,
            DEVICE_TO_DEVICE,
            DEVICE_TO_DEVICE,
            HOST_TO_HOST,
            PEER_TO_PEER,
            HOST_TO_DEVICE,
            DEVICE_TO_HOST,
            PEER_TO_PEER);

    private static final int FIRST_MIGRATION = 11;

    private record Call(long correlation, String name) {}

    private final Database database;
    private final Processes processes;
    private final Map<Long, String> strings = new HashMap<>();
    private final Map<Long, SynchronizationEvent.Kind> waits = new HashMap<>();
    private final Set<Long> failedCalls = new HashSet<>();
    private final Set<Long> withCuda = new HashSet<>();
    private final Diagnostics diagnostics;
    private final Ranks ranks;
    private final RowStore rows = new RowStore();
    private final Row row = new Row();

    Export(Database database) throws SQLException, IOException {
        this.database = database;
        processes = new Processes(database);
        ranks = new Ranks(database);
        diagnostics = new Diagnostics(database);
        database.forEach("StringIds", fields -> strings.put(fields.number("id"), fields.text("value")));
    }

    /** Returns one profile of everything, unless ranks are asked for and the export has several. */
    List<ProfileData> toProfiles(String name, boolean byRank) throws SQLException, IOException {
        database.forEach(CUPTI + "KERNEL", this::kernel);
        database.forEach(CUPTI + "MEMCPY", this::copy);
        database.forEach(CUPTI + "MEMSET", fields -> keep(fields, work(RowKind.MEMSET, fields)));
        database.forEach(CUPTI + "GRAPH_TRACE", fields -> keep(fields, work(RowKind.GRAPH, fields)));
        readCalls();
        readWaits();
        database.forEach("NVTX_EVENTS", this::range);
        database.forEach(CUPTI + "OVERHEAD", this::firstUse);
        database.forEach("CUDA_GPU_MEMORY_USAGE_EVENTS", this::memoryChange);
        long[] epoch = new long[1];
        database.forEach(
                "TARGET_INFO_SESSION_START_TIME", fields -> epoch[0] = Math.max(0, fields.number("utcEpochNs")));
        Map<RowKind, Table> tables = rows.take();
        Map<Capability, String> missing = new HashMap<>(Map.of(
                Capability.TELEMETRY,
                "an Nsight Systems export has no NVML readings",
                Capability.JVM_PAUSES,
                "an Nsight Systems export doesn't record JVM pauses"));
        // The table is there, empty, also when nothing was asked of it.
        if (!tables.containsKey(RowKind.ALLOCATION) && !tables.containsKey(RowKind.FREE)) {
            missing.put(
                    Capability.ALLOCATIONS,
                    "the export has no memory events. Record with nsys profile --cuda-memory-usage=true");
        }
        if (!database.has(CUPTI + "OVERHEAD")) {
            missing.put(Capability.FIRST_USE, "the export has no records of first-use costs");
        }
        List<Long> ranked = byRank ? ranks.processes() : List.of();
        if (ranked.isEmpty()) {
            return List.of(profile(new Origin(name, "nsys", false, epoch[0], Map.of()), tables, missing, withCuda));
        }
        List<ProfileData> profiles = new ArrayList<>();
        for (long process : ranked) {
            long rank = ranks.statedFor(process).orElse((long) profiles.size());
            Map<String, String> environment =
                    ranks.statedFor(process).isPresent() ? Map.of(Origin.RANK, Long.toString(rank)) : Map.of();
            profiles.add(profile(
                    new Origin(name + ", rank " + rank, "nsys", false, epoch[0], environment),
                    ranks.partOf(tables, process),
                    missing,
                    Set.of(process)));
        }
        return profiles;
    }

    private ProfileData profile(
            Origin origin, Map<RowKind, Table> tables, Map<Capability, String> missing, Set<Long> own)
            throws IOException {
        return Imported.profile(
                origin,
                processes.devices(),
                tables,
                missing,
                diagnostics.lossesOf(own),
                failedCalls,
                "Record with nsys profile --trace=cuda",
                "start and end");
    }

    private void keep(Database.Fields fields, Row event) throws SQLException {
        rows.accept(event);
        long process = Processes.of(fields);
        ranks.note(process, event);
        if (event.kind() != RowKind.RANGE) {
            withCuda.add(process);
        }
    }

    /** The cache preference is left out: exports give 1 or 3 for kernels that set none, against their own table of names. */
    private void kernel(Database.Fields fields) throws SQLException, IOException {
        String name = string(fields, "demangledName", string(fields, "shortName", "(unnamed)"));
        keep(
                fields,
                work(RowKind.KERNEL, fields)
                        .name(name)
                        .shape(Imported.shape(
                                new long[] {fields.number("gridX"), fields.number("gridY"), fields.number("gridZ")},
                                new long[] {fields.number("blockX"), fields.number("blockY"), fields.number("blockZ")},
                                fields.number("registersPerThread"),
                                fields.number("staticSharedMemory"),
                                fields.number("dynamicSharedMemory"),
                                fields.number("sharedMemoryLimitConfig") == 1)));
    }

    private void copy(Database.Fields fields) throws SQLException, IOException {
        long kind = fields.number("copyKind");
        Row copy = work(RowKind.COPY, fields)
                .set(Column.COUNT, fields.number("copyCount"))
                .set(Column.DIRECTION, pick(DIRECTIONS, kind, UNKNOWN))
                .set(Column.SOURCE, pick(MEMORY, fields.number("srcKind"), MemoryKind.UNKNOWN))
                .set(Column.MEMORY, pick(MEMORY, fields.number("dstKind"), MemoryKind.UNKNOWN));
        if (kind >= FIRST_MIGRATION && kind < DIRECTIONS.size()) {
            // The driver moves pages by itself. The zeros in these columns name no call and no stream.
            copy.set(Column.SOURCE, MemoryKind.MANAGED)
                    .set(Column.MEMORY, MemoryKind.MANAGED)
                    .set(Column.CONTEXT, Row.ABSENT)
                    .set(Column.STREAM, Row.ABSENT)
                    .set(Column.CORRELATION, Row.ABSENT);
        }
        keep(fields, copy);
    }

    /** Some versions give a call twice, with and without its version suffix. */
    private void readCalls() throws SQLException, IOException {
        Set<Call> seen = new HashSet<>();
        Map<String, String> plainNames = new HashMap<>();
        database.forEach(CUPTI + "RUNTIME", fields -> {
            String name = plainNames.computeIfAbsent(string(fields, "nameId", "(unnamed)"), ApiNames::plain);
            long correlation = timed(RowKind.API_CALL, fields).get(Column.CORRELATION);
            if (fields.number("returnValue") > 0) {
                failedCalls.add(correlation);
            }
            if (correlation == Row.ABSENT || seen.add(new Call(correlation, name))) {
                keep(
                        fields,
                        CudaCalls.named(row, name).set(Column.THREAD, Processes.thread(fields.number("globalTid"))));
                if (name.endsWith("StreamWaitEvent")) {
                    waits.put(correlation, SynchronizationEvent.Kind.STREAM_WAIT);
                } else {
                    Synchronizations.kindOf(CudaCalls.kindOf(name)).ifPresent(kind -> waits.put(correlation, kind));
                }
            }
        });
    }

    /** A record's kind comes from its call: exports number the kinds otherwise than their own table of names does. */
    private void readWaits() throws SQLException, IOException {
        Map<Long, NavigableMap<Long, Long>> streamsByEventAndRecord = new HashMap<>();
        database.forEach(
                CUPTI + "CUDA_EVENT",
                fields -> streamsByEventAndRecord
                        .computeIfAbsent(processes.id(fields, "eventId"), event -> new TreeMap<>())
                        .put(processes.id(fields, "correlationId"), processes.id(fields, "streamId")));
        database.forEach(CUPTI + "SYNCHRONIZATION", fields -> {
            long correlation = processes.id(fields, "correlationId");
            long event = processes.id(fields, "eventId");
            SynchronizationEvent.Kind kind = waits.get(correlation);
            if (kind == null) {
                return;
            }
            keep(
                    fields,
                    timed(RowKind.SYNCHRONIZATION, fields)
                            .set(Column.WAIT, kind)
                            .set(Column.CUDA_EVENT, event));
            Map.Entry<Long, Long> recorded = streamsByEventAndRecord
                    .getOrDefault(event, Collections.emptyNavigableMap())
                    .lowerEntry(correlation);
            if (recorded != null && event != Row.ABSENT) {
                keep(
                        fields,
                        row.reset(RowKind.EVENT_WAIT)
                                .set(Column.CORRELATION, correlation)
                                .set(Column.RECORDED_BY, recorded.getKey())
                                .set(Column.STREAM, recorded.getValue()));
            }
        });
    }

    private void range(Database.Fields fields) throws SQLException {
        if (RANGE_TYPES.contains(fields.number("eventType"))) {
            long thread = fields.number("globalTid");
            long endThread = fields.number("endGlobalTid");
            keep(
                    fields,
                    timed(RowKind.RANGE, fields)
                            .name(string(fields, "textId", fields.text("text")))
                            .set(
                                    Column.THREAD,
                                    endThread == Row.ABSENT || endThread == thread
                                            ? Processes.thread(thread)
                                            : Row.ABSENT));
        }
    }

    private void firstUse(Database.Fields fields) throws SQLException {
        String cause = FIRST_USES.get(fields.number("overheadType"));
        if (cause != null) {
            keep(fields, timed(RowKind.FIRST_USE, fields).name(cause));
        }
    }

    private void memoryChange(Database.Fields fields) throws SQLException, IOException {
        keep(
                fields,
                work(fields.number("memoryOperationType") == 0 ? RowKind.ALLOCATION : RowKind.FREE, fields)
                        .set(Column.ADDRESS, processes.address(fields))
                        .set(Column.MEMORY, pick(MEMORY, fields.number("memKind"), MemoryKind.UNKNOWN)));
    }

    private Row work(RowKind kind, Database.Fields fields) throws SQLException, IOException {
        long bytes = fields.number("bytes");
        // A node's id has its graph's in the upper half.
        long graph = fields.number("graphId") > 0
                ? fields.number("graphId")
                : fields.number("graphNodeId") > 0 ? fields.number("graphNodeId") >> Integer.SIZE : Row.ABSENT;
        return timed(kind, fields)
                .set(Column.DEVICE, processes.device(fields))
                .set(Column.BYTES, bytes < 0 ? Row.ABSENT : bytes)
                .set(Column.GRAPH, graph);
    }

    private Row timed(RowKind kind, Database.Fields fields) throws SQLException {
        long start = fields.number("start");
        long end = fields.number("end");
        return row.reset(kind)
                .span(start, start == Row.ABSENT || end < start || end - start < 0 ? Row.ABSENT : end)
                .set(Column.CORRELATION, processes.id(fields, "correlationId"))
                .set(Column.CONTEXT, processes.id(fields, "contextId"))
                .set(Column.STREAM, processes.id(fields, "streamId"));
    }

    private String string(Database.Fields fields, String column, String otherwise) throws SQLException {
        return strings.getOrDefault(fields.number(column), otherwise);
    }

    private static <T> T pick(List<T> values, long number, T otherwise) {
        return number >= 0 && number < values.size() ? values.get((int) number) : otherwise;
    }
}
