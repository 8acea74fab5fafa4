package io.warpgauge.simulator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/**
 * Turns a Kineto trace into lines for the native player: type, start, end, correlation, stream or thread, and then
 * what the type needs. It shares no code with the importer, so that each checks the other.
 */
final class RecordingScript {
    private static final List<String> COPY_KINDS =
            List.of("", "HtoD", "DtoH", "HtoA", "AtoH", "AtoA", "AtoD", "DtoA", "DtoD", "HtoH", "PtoP");
    private static final List<String> SYNC_TYPES =
            List.of("", "Event Sync", "Stream Wait Event", "Stream Sync", "Context Sync");
    private static final Map<String, String> TYPES = Map.of(
            "kernel",
            "kernel",
            "gpu_memcpy",
            "copy",
            "gpu_memset",
            "memset",
            "cuda_runtime",
            "runtime",
            "cuda_driver",
            "driver",
            "cuda_sync",
            "sync");

    private RecordingScript() {}

    static String of(Path trace) throws IOException {
        List<JsonNode> events = new ArrayList<>();
        try (InputStream input = new GZIPInputStream(Files.newInputStream(trace))) {
            new ObjectMapper()
                    .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(input)
                    .path("traceEvents")
                    .forEach(events::add);
        }
        events.removeIf(event -> !event.path("ph").asText().equals("X")
                || !TYPES.containsKey(event.path("cat").asText()));
        long origin = events.stream()
                .filter(event -> event.path("cat").asText().matches("kernel|gpu_.*"))
                .mapToLong(event -> nanos(event.path("ts")))
                .min()
                .orElseThrow();
        return events.stream().map(event -> line(event, origin)).collect(Collectors.joining("\n"));
    }

    private static String line(JsonNode event, long origin) {
        String type = requireNonNull(TYPES.get(event.path("cat").asText()));
        String name = event.path("name").asText();
        JsonNode args = event.path("args");
        long start = nanos(event.path("ts")) - origin;
        long lane = args.has("stream")
                ? args.path("stream").asLong()
                : event.path("tid").asLong();
        String details = switch (type) {
            case "kernel" ->
                join(
                        dimensions(args.path("grid")),
                        dimensions(args.path("block")),
                        args.path("registers per thread").asInt(),
                        args.path("shared memory").asInt(),
                        name);
            case "copy", "memset" ->
                join(args.path("bytes").asLong(), Math.max(0, COPY_KINDS.indexOf(name.split(" ", -1)[1])));
            case "sync" -> join(SYNC_TYPES.indexOf(name));
            default -> join(args.path("cbid").asInt(), name);
        };
        return join(
                type,
                start,
                start + nanos(event.path("dur")),
                args.path("correlation").asLong(),
                lane,
                details);
    }

    private static String dimensions(JsonNode xyz) {
        return join(xyz.path(0).asInt(), xyz.path(1).asInt(), xyz.path(2).asInt());
    }

    private static String join(Object... fields) {
        return Arrays.stream(fields).map(String::valueOf).collect(Collectors.joining(" "));
    }

    private static long nanos(JsonNode micros) {
        return micros.decimalValue()
                .movePointRight(3)
                .setScale(0, RoundingMode.HALF_UP)
                .longValueExact();
    }
}
