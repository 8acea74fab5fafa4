package io.warpgauge.internal.onnx;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.chrome.Damage;
import io.warpgauge.internal.chrome.Dialect;
import io.warpgauge.internal.chrome.JsonScanner;
import io.warpgauge.internal.imports.Imported;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers ONNX Runtime's events into a profile. Its category "Kernel" has all device work, and only a name tells a copy.
 * Sessions and nodes are timed on the host, and become ranges. Work follows the node that launched it, and
 * names it. No event names a device or a call.
 */
final class OnnxProfile implements Dialect {
    private static final String WORK = "Kernel";

    /** The WebGPU provider files its programs' times here, under no process. */
    private static final String WEB_GPU = "Api";

    private static final Set<String> ON_HOST = Set.of("Session", "Node");
    private static final String CUPTI_FAILED = "not_available_due_to_cupti_error";

    /** Its profiler keeps this many of the host's events, and drops the rest. */
    private static final int MOST_HOST_EVENTS = 1_000_000;

    private static final Pattern CUDA_COPY = Pattern.compile("Memcpy(Host|Device)(?:Array)?To(Host|Device)(?:Array)?");
    private static final Map<String, CopyDirection> DIRECTIONS = Map.of(
            "H2D", CopyDirection.HOST_TO_DEVICE,
            "D2H", CopyDirection.DEVICE_TO_HOST,
            "D2D", CopyDirection.DEVICE_TO_DEVICE,
            "H2H", CopyDirection.HOST_TO_HOST);

    private final RowStore rows = new RowStore();
    private final Row row = new Row();
    private final Map<String, Long> streamIds = new HashMap<>();
    private final List<Loss> losses = new ArrayList<>();
    private final Map<String, Long> nodesOnCpu = new HashMap<>();
    private final Map<String, String> demangled = new HashMap<>();
    private final Set<String> providers = new TreeSet<>();
    /** The latest host event of each name, and of each operation, for the work that names one. */
    private final Map<String, Row> latest = new HashMap<>();

    private long launched;
    private long hostEvents;

    private String category = "";
    private String name = "";
    private String stream = "";
    private String hipDirection = "";
    private String operation = "";
    private String provider = "";
    private String parent = "";
    private long startNanos;
    private long nanos;
    private long thread;
    private long bytes;
    private long process;
    private final long[] grid = new long[3];
    private final long[] block = new long[3];

    @Override
    public @Nullable Worth worthOf(String eventCategory) {
        return eventCategory.equals(WORK) || eventCategory.equals(WEB_GPU)
                ? Worth.ESSENTIAL
                : ON_HOST.contains(eventCategory) ? Worth.LITTLE : null;
    }

    @Override
    public boolean read(JsonScanner event) throws IOException {
        category = name = stream = hipDirection = operation = provider = parent = "";
        startNanos = nanos = thread = bytes = process = Row.ABSENT;
        Arrays.fill(grid, Row.ABSENT);
        Arrays.fill(block, Row.ABSENT);
        event.enterObject();
        while (event.nextField()) {
            switch (event.key()) {
                case "cat" -> category = event.label();
                case "name" -> name = event.label();
                case "ts" -> startNanos = event.microsAsNanos();
                case "dur" -> nanos = event.microsAsNanos();
                case "pid" -> process = event.number();
                case "tid" -> thread = event.number();
                case "args" -> readArguments(event);
                default -> {}
            }
        }
        return category.equals(WORK) || (category.equals(WEB_GPU) && process == -1) || ON_HOST.contains(category);
    }

    private void readArguments(JsonScanner json) throws IOException {
        if (!json.enterObject()) {
            return;
        }
        while (json.nextField()) {
            switch (json.key()) {
                case "stream" -> stream = json.text();
                case "kind" -> hipDirection = json.text();
                case "op_name" -> operation = json.text();
                case "parent_name" -> parent = json.text();
                case "provider" -> provider = json.text();
                case "grid_x", "grid_y", "grid_z" -> grid[json.key().charAt("grid_".length()) - 'x'] = json.number();
                case "block_x", "block_y", "block_z" ->
                    block[json.key().charAt("block_".length()) - 'x'] = json.number();
                case "size" -> bytes = json.number();
                default -> {}
            }
        }
    }

    @Override
    public void keep() {
        if (ON_HOST.contains(category)) {
            hostEvents++;
            providers.add(provider);
            if (provider.equals("CPUExecutionProvider")) {
                nodesOnCpu.merge(operation.isEmpty() ? "unnamed" : operation, 1L, Long::sum);
            }
            rows.accept(timed(RowKind.RANGE).name(name).set(Column.THREAD, thread));
            Row host = timed(RowKind.LAUNCHED).set(Column.THREAD, thread).copy();
            latest.put(name, host);
            latest.put(" " + operation, host);
        } else if (name.equals(CUPTI_FAILED)) {
            losses.add(Loss.unknown("ONNX Runtime says that CUPTI failed"));
        } else {
            Row host = parent.isEmpty() && operation.isEmpty()
                    ? null
                    : latest.get(parent.isEmpty() ? " " + operation : parent);
            if (host != null) {
                rows.accept(host.set(Column.CORRELATION, ++launched));
            }
            rows.accept(work().set(Column.DEVICE, 0)
                    .set(Column.STREAM, streamId())
                    .set(Column.CORRELATION, host == null ? Row.ABSENT : launched));
        }
    }

    private Row work() {
        Matcher cuda = CUDA_COPY.matcher(name);
        if (cuda.matches()) {
            return copy(cuda.group(1).charAt(0) + "2" + cuda.group(2).charAt(0));
        }
        // The first is its name for a copy of any other kind.
        if (name.equals("<unknown>") || name.startsWith("hipMemcpy")) {
            return copy(hipDirection);
        }
        return name.startsWith("hipMemset")
                ? timed(RowKind.MEMSET).set(Column.BYTES, bytes < 0 ? Row.ABSENT : bytes)
                : timed(RowKind.KERNEL)
                        .name(name.isEmpty() ? "(unnamed)" : demangled.computeIfAbsent(name, OnnxProfile::demangle))
                        .shape(Imported.shape(grid, block, 0, 0, 0, false));
    }

    private static String demangle(String kernel) {
        try {
            return kernel.startsWith("_Z") ? Gpu.backendOf(Api.CUDA).demangle(kernel) : kernel;
        } catch (UnavailableException noBackend) {
            return kernel;
        }
    }

    private String cure() {
        providers.removeAll(List.of("", "CPUExecutionProvider"));
        if (providers.isEmpty() || providers.stream().anyMatch(each -> each.matches("(CUDA|Tensorrt|NvTensorRT).*"))) {
            return "ONNX Runtime records those only if it was built with --enable_cuda_profiling, and times its nodes on the host. With any build, run the program under warpgauge record instead";
        }
        return "Its nodes ran on " + String.join(" and ", providers)
                + ", for which this build of ONNX Runtime gave only times on the host";
    }

    private Row copy(String direction) {
        return timed(RowKind.COPY)
                .set(Column.DIRECTION, DIRECTIONS.getOrDefault(direction, CopyDirection.UNKNOWN))
                .set(Column.SOURCE, MemoryKind.UNKNOWN)
                .set(Column.MEMORY, MemoryKind.UNKNOWN);
    }

    private Row timed(RowKind kind) {
        return row.reset(kind).span(startNanos, Imported.end(startNanos, nanos));
    }

    /** On ROCm a stream is a pointer, and is numbered by when it first appears. */
    private long streamId() {
        if (stream.isEmpty()) {
            return Row.ABSENT;
        }
        return streamIds.computeIfAbsent(
                stream, text -> text.matches("\\d{1,9}") ? Long.parseLong(text) : 1L + streamIds.size());
    }

    ProfileData toProfile(String fileName, Damage damage) throws IOException {
        if (hostEvents == MOST_HOST_EVENTS) {
            losses.add(Loss.unknown("ONNX Runtime stops recording after a million events. Profile fewer runs"));
        }
        Map<String, String> environment = new HashMap<>(damage.note());
        environment.put(Origin.TIMED_RANGE, "model_run");
        environment.put(
                Origin.NODES_ON_CPU,
                String.valueOf(
                        nodesOnCpu.values().stream().mapToLong(Long::longValue).sum()));
        nodesOnCpu.forEach((kind, count) -> environment.put(Origin.NODES_ON_CPU + "." + kind, String.valueOf(count)));
        return Imported.profile(
                new Origin(fileName, "onnxruntime", false, 0, environment),
                List.of(),
                rows.take(),
                Map.of(
                        Capability.ALLOCATIONS, "an ONNX Runtime profile doesn't record the driver's allocations",
                        Capability.FIRST_USE, "an ONNX Runtime profile doesn't record first-use costs",
                        Capability.TELEMETRY, "an ONNX Runtime profile has no sensor readings",
                        Capability.JVM_PAUSES, "an ONNX Runtime profile doesn't record JVM pauses"),
                losses,
                Set.of(),
                cure(),
                "\"ts\" and \"dur\"");
    }
}
