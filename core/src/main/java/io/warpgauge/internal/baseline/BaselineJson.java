package io.warpgauge.internal.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.internal.format.Fields;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.io.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The format that docs/baselines.md describes. It has a line for each entry, in a fixed order, and nothing that changes with the date or the machine. */
public final class BaselineJson {
    private static final String FORMAT = "warpgauge-baseline";
    private static final int VERSION = 1;

    private BaselineJson() {}

    /** Returns whether the file says that it is a baseline. */
    public static boolean isBaseline(Path file) throws IOException {
        return Files.isRegularFile(file) && ProfileFiles.statesFormat(file, FORMAT);
    }

    public static void write(Baseline baseline, Path file) throws IOException {
        ObjectNode about = object().put("format", FORMAT)
                .put("version", VERSION)
                .put("test", baseline.test())
                .put("gpu", baseline.gpu())
                .put("driver", baseline.driver())
                .put("detail", baseline.detail())
                .put("tickNanos", baseline.tickNanos())
                .put("perOperation", baseline.perOperation());
        List<String> fields = new ArrayList<>();
        about.fieldNames().forEachRemaining(key -> fields.add("  \"" + key + "\": " + about.get(key)));
        fields.add(lines("conditions", baseline.conditions().stream().map(JsonNodeFactory.instance::textNode)));
        fields.add(lines(
                "counts",
                baseline.counts().entrySet().stream()
                        .map(count -> put(object().put("of", count.getKey()), "count", count.getValue(), 15))));
        fields.add(lines(
                "totals",
                baseline.totals().entrySet().stream()
                        .map(total -> put(object().put("of", total.getKey()), total.getValue()))));
        fields.add(lines(
                "kernels",
                baseline.kernels().stream()
                        .map(kernel -> put(
                                put(
                                        put(
                                                object().put("name", kernel.name())
                                                        .put("shape", kernel.shape()),
                                                "launches",
                                                kernel.launches(),
                                                15),
                                        kernel.typical()),
                                "totalNanos",
                                kernel.totalNanos(),
                                6))));
        WholeFiles.write(file, output -> output.write(("{\n" + String.join(",\n", fields) + "\n}\n").getBytes(UTF_8)));
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static String lines(String key, Stream<? extends JsonNode> entries) {
        String body = entries.map(entry -> "\n    " + entry).collect(Collectors.joining(","));
        return "  \"" + key + "\": [" + body + (body.isEmpty() ? "]" : "\n  ]");
    }

    private static ObjectNode put(ObjectNode json, Estimate estimate) {
        return put(
                        put(put(json, "nanos", estimate.nanos(), 6), "errorNanos", estimate.errorNanos(), 2),
                        "degreesOfFreedom",
                        estimate.degreesOfFreedom(),
                        2)
                .put("flat", estimate.flat());
    }

    private static ObjectNode put(ObjectNode json, String key, double value, int digits) {
        double rounded =
                BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue();
        return rounded == Math.rint(rounded) ? json.put(key, (long) rounded) : json.put(key, rounded);
    }

    /** Reads a baseline. The message of an exception names the file and the cause, in one line. */
    public static Baseline read(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            JsonNode json = new ObjectMapper(Limits.jsonFactory())
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                    .readTree(Limits.bounded(input, Limits.BASELINE_BYTES));
            if (!json.path("format").asText().equals(FORMAT)) {
                throw new IOException(json.isMissingNode() ? "it is empty" : "it is not a Warpgauge baseline");
            }
            return baseline(new Fields(json));
        } catch (IOException e) {
            throw new IOException(
                    "Can't read " + file + ": "
                            + FileErrors.describe(e).replace("the profile is damaged", "the baseline is damaged"),
                    e);
        }
    }

    private static Baseline baseline(Fields fields) throws IOException {
        Fields.checkVersion(fields.number("version"), VERSION);
        List<String> conditions = new ArrayList<>();
        fields.list("conditions").forEach(condition -> conditions.add(condition.asText()));
        Map<String, Double> counts = new TreeMap<>();
        for (JsonNode count : fields.list("counts")) {
            counts.put(new Fields(count).text("of"), new Fields(count).amount("count"));
        }
        Map<String, Estimate> totals = new LinkedHashMap<>();
        for (JsonNode total : fields.list("totals")) {
            totals.put(new Fields(total).text("of"), estimate(new Fields(total)));
        }
        if (!totals.containsKey(Baseline.WHOLE)) {
            throw Fields.damaged("it has no " + Baseline.WHOLE);
        }
        List<Baseline.Kernel> kernels = new ArrayList<>();
        for (JsonNode node : fields.list("kernels")) {
            Fields kernel = new Fields(node);
            kernels.add(new Baseline.Kernel(
                    kernel.text("name"),
                    kernel.text("shape"),
                    kernel.amount("launches"),
                    kernel.amount("totalNanos"),
                    estimate(kernel)));
        }
        return new Baseline(
                fields.text("test"),
                fields.text("gpu"),
                fields.text("driver"),
                fields.text("detail"),
                Math.round(fields.amount("tickNanos")),
                fields.flag("perOperation"),
                kernels,
                totals,
                counts,
                conditions);
    }

    private static Estimate estimate(Fields fields) throws IOException {
        return new Estimate(
                fields.amount("nanos"),
                fields.amount("errorNanos"),
                Math.max(1, fields.amount("degreesOfFreedom")),
                fields.flag("flat"));
    }
}
