package io.warpgauge.internal.baseline;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.io.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads what JMH writes with {@code -rf json}. */
public final class JmhJson {
    private static final ObjectMapper JSON = JsonMapper.builder(Limits.jsonFactory())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private JmhJson() {}

    /** Returns whether the file is a list that is empty, or whose first entry has JMH's fields. */
    public static boolean isResults(Path file) {
        try (JsonParser json = JSON.createParser(file.toFile())) {
            if (json.nextToken() != JsonToken.START_ARRAY || json.nextToken() != JsonToken.START_OBJECT) {
                return json.currentToken() == JsonToken.END_ARRAY;
            }
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                if (field.equals("jmhVersion") || field.equals("primaryMetric")) {
                    return true;
                }
                json.nextToken();
                json.skipChildren();
            }
            return false;
        } catch (IOException forAnotherReaderToDescribe) {
            return false;
        }
    }

    public static List<JmhRun> read(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            List<JmhRun> runs = new ArrayList<>();
            JsonNode results = JSON.readTree(Limits.bounded(input, Limits.BASELINE_BYTES));
            // Results that were merged from several JDKs aren't runs of one benchmark.
            boolean isMatrix =
                    results.valueStream().map(JmhJson::jdkOf).distinct().count() > 1;
            for (JsonNode result : results) {
                Map<String, String> parameters = new TreeMap<>();
                result.path("params")
                        .properties()
                        .forEach(each ->
                                parameters.put(each.getKey(), each.getValue().asText()));
                Map<String, List<double[]>> secondary = new TreeMap<>();
                result.path("secondaryMetrics")
                        .properties()
                        .forEach(each -> secondary.put(each.getKey(), forks(each.getValue())));
                runs.add(new JmhRun(
                        JmhRun.nameOf(
                                        result.path("benchmark").asText(),
                                        parameters,
                                        result.path("mode").asText(),
                                        result.path("threads").asInt(),
                                        result.path("measurementBatchSize").asInt())
                                + (isMatrix ? " on JDK " + jdkOf(result) : ""),
                        result.path("primaryMetric").path("scoreUnit").asText(),
                        Math.max(1, result.path("forks").asInt())
                                * result.path("measurementIterations").asInt(),
                        forks(result.path("primaryMetric")),
                        secondary));
            }
            if (runs.isEmpty()) {
                throw new IOException("it is an empty list, as JMH writes when every benchmark fails");
            }
            return runs;
        } catch (IOException e) {
            throw FileErrors.unreadable(file, e);
        }
    }

    /** In sample mode, each iteration is a list of values and how often each occurred. */
    private static List<double[]> forks(JsonNode metric) {
        List<double[]> forks = new ArrayList<>();
        for (JsonNode fork : metric.path(metric.has("rawData") ? "rawData" : "rawDataHistogram")) {
            forks.add(fork.valueStream()
                    .mapToDouble(iteration -> iteration.isArray() ? mean(iteration) : iteration.asDouble(Double.NaN))
                    .toArray());
        }
        return forks;
    }

    private static double mean(JsonNode histogram) {
        double sum = 0;
        double count = 0;
        for (JsonNode bar : histogram) {
            sum += bar.path(0).asDouble() * bar.path(1).asDouble();
            count += bar.path(1).asDouble();
        }
        return sum / count;
    }

    private static String jdkOf(JsonNode result) {
        return result.path("jdkVersion").asText().replaceFirst("\\D.*", "");
    }
}
