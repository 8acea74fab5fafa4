package io.warpgauge.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.warpgauge.LaunchShape;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** Writes a profile as a trace in Kineto's schema. What that has no event for goes under the key "warpgauge", so that nothing is lost. */
public final class ChromeTrace {
    /** Devices are processes with their own ids, so the host's is one that no device has. */
    private static final int HOST = 1_000_000;

    private static final Map<RowKind, String> READ_BACK = Map.of(
            RowKind.KERNEL,
            "kernel",
            RowKind.COPY,
            "gpu_memcpy",
            RowKind.MEMSET,
            "gpu_memset",
            RowKind.API_CALL,
            "cuda_runtime",
            RowKind.SYNCHRONIZATION,
            "cuda_sync",
            RowKind.RANGE,
            "user_annotation",
            RowKind.OPERATOR,
            "cpu_op");
    private static final Map<RowKind, String> ONLY_SHOWN =
            Map.of(RowKind.GRAPH, "gpu_graph", RowKind.PAUSE, "jvm_pause", RowKind.FIRST_USE, "overhead");
    private static final Map<Column, String> ARGUMENTS = new EnumMap<>(Map.ofEntries(
            Map.entry(Column.DEVICE, "device"),
            Map.entry(Column.CONTEXT, "context"),
            Map.entry(Column.STREAM, "stream"),
            Map.entry(Column.CORRELATION, "correlation"),
            Map.entry(Column.GRAPH, "graph id"),
            Map.entry(Column.BYTES, "bytes"),
            Map.entry(Column.COUNT, "copy count"),
            Map.entry(Column.PROCESS_GROUP, "process group id"),
            Map.entry(Column.ACTIVE_CLUSTERS, "max active clusters"),
            Map.entry(Column.CUDA_EVENT, "wait_on_cuda_event_id"),
            Map.entry(Column.CALL, "call kind"),
            Map.entry(Column.METHOD, "copy method"),
            Map.entry(Column.GLOBAL_X, "global size x"),
            Map.entry(Column.GLOBAL_Y, "global size y"),
            Map.entry(Column.GLOBAL_Z, "global size z")));

    private static final Map<DeviceFact, String> PROPERTIES = Map.of(
            DeviceFact.COMPUTE_MAJOR,
            "computeMajor",
            DeviceFact.COMPUTE_MINOR,
            "computeMinor",
            DeviceFact.SM_COUNT,
            "numSms",
            DeviceFact.THREADS_PER_SM,
            "maxThreadsPerMultiprocessor",
            DeviceFact.REGISTERS_PER_SM,
            "regsPerMultiprocessor",
            DeviceFact.SHARED_BYTES_PER_SM,
            "sharedMemPerMultiprocessor",
            DeviceFact.OPT_IN_SHARED_BYTES_PER_BLOCK,
            "sharedMemPerBlockOptin",
            DeviceFact.THREADS_PER_BLOCK,
            "maxThreadsPerBlock",
            DeviceFact.WARP_SIZE,
            "warpSize",
            DeviceFact.MEMORY_BYTES,
            "totalGlobalMem");

    private final ProfileData data;
    private final JsonGenerator json;

    private ChromeTrace(ProfileData data, JsonGenerator json) {
        this.data = data;
        this.json = json;
    }

    /** A file whose name ends in ".gz" is gzipped. */
    public static void write(ProfileData data, Path file) throws IOException {
        WholeFiles.write(file, output -> {
            try (JsonGenerator json =
                    ProfileFiles.generator(file.toString().endsWith(".gz") ? new GZIPOutputStream(output) : output)) {
                new ChromeTrace(data, json).trace();
            }
        });
    }

    private void trace() throws IOException {
        json.writeStartObject();
        json.writeNumberField("schemaVersion", 1);
        json.writeStringField("traceName", data.origin().name());
        json.writeNumberField("baseTimeNanoseconds", data.origin().epochOffsetNanos());
        deviceProperties();
        json.writeArrayFieldStart("traceEvents");
        nameProcess(HOST, "Host");
        for (DeviceFacts device : data.devices()) {
            nameProcess(device.id(), device.label());
        }
        Set<Long> launches = data.workTables().stream()
                .flatMap(table -> table.rows().mapToObj(table::correlation))
                .collect(Collectors.toSet());
        Map<RowKind, Table> rest = new EnumMap<>(data.tables());
        for (Table table : data.tables().values()) {
            String category = READ_BACK.getOrDefault(table.kind(), ONLY_SHOWN.get(table.kind()));
            for (int row = 0; category != null && row < table.size(); row++) {
                if (table.isTimed(row)) {
                    event(table, row, category);
                    if (table.has(row, Column.CORRELATION)
                            && table.kind() != RowKind.SYNCHRONIZATION
                            && launches.contains(table.correlation(row))) {
                        arrow(table, row);
                    }
                }
            }
            if (READ_BACK.containsKey(table.kind())) {
                rest.put(table.kind(), table.select(table.rows().filter(row -> !table.isTimed(row))));
            }
        }
        json.writeEndArray();
        json.writeFieldName("warpgauge");
        ProfileFiles.writeEmbedded(data.withEvents(data.window(), rest, data.losses()), json);
        json.writeEndObject();
    }

    private void deviceProperties() throws IOException {
        json.writeArrayFieldStart("deviceProperties");
        for (DeviceFacts device : data.devices()) {
            json.writeStartObject();
            json.writeNumberField("id", device.id());
            json.writeStringField("name", device.name());
            for (Map.Entry<DeviceFact, Long> fact : device.facts().entrySet()) {
                if (PROPERTIES.containsKey(fact.getKey())) {
                    json.writeNumberField(PROPERTIES.get(fact.getKey()), fact.getValue());
                }
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void nameProcess(int process, String name) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", "M");
        json.writeStringField("name", "process_name");
        json.writeNumberField("pid", process);
        json.writeNumberField("tid", 0);
        json.writeObjectFieldStart("args");
        json.writeStringField("name", name);
        json.writeEndObject();
        json.writeEndObject();
    }

    private void event(Table table, int row, String category) throws IOException {
        begin("X", category, EventNames.of(table, row), table, row);
        micros("dur", table.nanos(row));
        json.writeObjectFieldStart("args");
        for (Map.Entry<Column, String> argument : ARGUMENTS.entrySet()) {
            if (table.has(row, argument.getKey())) {
                json.writeNumberField(argument.getValue(), table.get(row, argument.getKey()));
            }
        }
        LaunchShape shape = table.shape(row);
        if (shape != null) {
            shape(shape);
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    /** Writes one end of the arrow from a call to its work. */
    private void arrow(Table table, int row) throws IOException {
        begin(table.kind().isDeviceWork() ? "f" : "s", "ac2g", "ac2g", table, row);
        json.writeNumberField("id", table.correlation(row));
        json.writeStringField("bp", "e");
        json.writeEndObject();
    }

    private void begin(String phase, String category, String name, Table table, int row) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("cat", category);
        json.writeStringField("name", name);
        json.writeNumberField("pid", table.kind().isDeviceWork() ? table.device(row) : HOST);
        if (table.kind().isDeviceWork() || table.has(row, Column.THREAD)) {
            json.writeNumberField(
                    "tid",
                    table.has(row, Column.THREAD)
                            ? table.get(row, Column.THREAD)
                            : Math.max(0, table.get(row, Column.STREAM)));
        } else {
            json.writeStringField(
                    "tid",
                    table.kind().columns().contains(Column.THREAD)
                            ? "any thread"
                            : table.kind().key());
        }
        micros("ts", table.start(row));
    }

    private void micros(String field, long nanos) throws IOException {
        json.writeNumberField(field, BigDecimal.valueOf(nanos, 3));
    }

    private void shape(LaunchShape shape) throws IOException {
        for (Map.Entry<String, List<Integer>> xyz :
                List.of(Map.entry("grid", shape.grid()), Map.entry("block", shape.block()))) {
            json.writeFieldName(xyz.getKey());
            json.writeArray(xyz.getValue().stream().mapToInt(Integer::intValue).toArray(), 0, 3);
        }
        json.writeNumberField("registers per thread", shape.registersPerThread());
        json.writeNumberField("shared memory", (long) shape.staticSharedBytes() + shape.dynamicSharedBytes());
        json.writeNumberField("static shared memory", shape.staticSharedBytes());
        json.writeNumberField("shared memory opt-in", shape.hasSharedMemoryOptIn() ? 1 : 0);
        if (shape.carveoutPercent().isPresent()) {
            json.writeNumberField("carveout %", shape.carveoutPercent().getAsInt());
        }
    }
}
