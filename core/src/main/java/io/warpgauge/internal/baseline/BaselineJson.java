package io.warpgauge.internal.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.text.Surrogates;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The format that docs/reference.md describes. It has a line for each entry, in a fixed order, and nothing that changes with the date or the machine. */
public final class BaselineJson {
    private static final ObjectMapper JSON = JsonMapper.builder(Limits.jsonFactory())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    private BaselineJson() {}

    /** Returns whether the file says that it is a baseline. */
    public static boolean isBaseline(Path file) throws IOException {
        return Files.isRegularFile(file) && ProfileFiles.statesFormat(file, StoredBaseline.FORMAT);
    }

    public static void write(List<Baseline> runs, Path file) throws IOException {
        byte[] json = Surrogates.escaped(JSON.writer(new LinePerEntry()).writeValueAsString(StoredBaseline.of(runs)))
                .getBytes(UTF_8);
        WholeFiles.write(file, output -> output.write(json));
    }

    /** Reads a baseline's runs, the oldest first. The message of an exception names the file and the cause, in one line. */
    public static List<Baseline> read(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            JsonNode json = JSON.readTree(Limits.bounded(input, Limits.BASELINE_BYTES));
            if (!json.path("format").asText().equals(StoredBaseline.FORMAT)) {
                throw new IOException(json.isMissingNode() ? "it is empty" : "it is not a Warpgauge baseline");
            }
            // A later version may have other fields, so it is refused before any is missed.
            Limits.requireKnownVersion(json.path("version").asLong(StoredBaseline.VERSION), StoredBaseline.VERSION);
            List<Baseline> runs = runsOf(json);
            if (runs.stream()
                    .anyMatch(
                            run -> run.isOfCompiledKernels() && run.resources().isEmpty())) {
                throw damaged("it has no kernels");
            }
            if (runs.stream()
                    .anyMatch(run -> !run.isOfCompiledKernels()
                            && !run.totals().containsKey(Baseline.WHOLE)
                            && !(run.source().perOperation() && run.totals().containsKey(Baseline.ELAPSED)))) {
                throw damaged("it has no " + Baseline.WHOLE);
            }
            return runs;
        } catch (IOException e) {
            throw FileErrors.unreadable(file, e);
        }
    }

    private static List<Baseline> runsOf(JsonNode json) throws IOException {
        if (json.path("version").asLong() == 1) {
            return List.of(bind(json, StoredVersion1.class).toBaseline());
        }
        StoredBaseline.complete((ObjectNode) json);
        StoredBaseline stored = bind(json, StoredBaseline.class);
        if (!stored.isWhole()) {
            throw damaged("it has no runs, or an entry names one that it lacks");
        }
        return stored.toRuns();
    }

    private static <T> T bind(JsonNode json, Class<T> type) throws IOException {
        try {
            return JSON.treeToValue(json, type);
        } catch (JsonMappingException e) {
            JsonPointer place = FileErrors.placeOf(e);
            JsonNode found = json.at(place);
            throw damaged(place
                    + (found.isMissingNode()
                            ? " is missing"
                            : " can't be " + (found.isValueNode() ? found : "a list or an object")));
        }
    }

    private static IOException damaged(String detail) {
        return new IOException("the baseline is damaged: " + detail);
    }

    /** Returns whether two runs would be stored the same. */
    public static boolean areAlike(Baseline one, Baseline other) {
        return StoredBaseline.of(List.of(one)).equals(StoredBaseline.of(List.of(other)));
    }

    /** Returns whether a baseline's file is in the format of an earlier release. */
    public static boolean isOfAnEarlierFormat(Path file) {
        try {
            return JSON.readTree(file.toFile()).path("version").asLong(StoredBaseline.VERSION) < StoredBaseline.VERSION;
        } catch (IOException absentOrDamaged) {
            return false;
        }
    }
}
