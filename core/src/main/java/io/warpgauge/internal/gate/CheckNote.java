package io.warpgauge.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.text.StableHash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a run says of one baseline that it checked, for {@code accept}. The components are the released format.
 *
 * @param run which run made the check
 * @param baselines the folder of the baselines, from the tests' working folder
 * @param used the subfolder whose file was compared with, which for a baseline of the first format may not be its own
 * @param options the test's own, by which it is decided what there is to accept
 * @param unchanged the digest of the baseline's file, if a note of version 1 says that the run is the same as that. It has no options.
 */
public record CheckNote(
        String format,
        int version,
        String run,
        String baselines,
        String used,
        Map<String, List<String>> options,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String unchanged) {
    static final String FOLDER = "checks";

    private static final String FORMAT = "warpgauge-check";
    private static final int VERSION = 2;

    /** Jackson takes long to load, and most JVMs only look for a note's file. */
    private static final class Mapper {
        static final ObjectMapper JSON = JsonMapper.builder(Limits.jsonFactory())
                .enable(
                        DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                        DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
                .build();
    }

    static CheckNote of(String run, Path baselines, String used, ComparisonOptions options) {
        Map<String, List<String>> stated = new TreeMap<>();
        Arrays.stream(BaselineOption.values()).forEach(option -> stated.put(option.key(), options.textsOf(option)));
        stated.values().removeIf(List::isEmpty);
        return new CheckNote(
                FORMAT,
                VERSION,
                run,
                Path.of("")
                        .toAbsolutePath()
                        .relativize(baselines.toAbsolutePath().normalize())
                        .toString(),
                used,
                stated,
                "");
    }

    /** Returns the options of the test that made the check. */
    public ComparisonOptions toOptions() {
        return ComparisonOptions.stated(option -> options.getOrDefault(option.key(), List.of()));
    }

    /** Returns whether the note itself says that there is nothing to accept over this file. */
    boolean saysUnchanged(Path baseline) throws IOException {
        return !unchanged.isEmpty()
                && unchanged.equals(StableHash.of(new String(Files.readAllBytes(baseline), UTF_8), 12));
    }

    private static JsonNode completed(ObjectNode json) {
        if (json.path("version").asLong() == 1) {
            json.put(
                    "unchanged",
                    json.path("unchanged").asBoolean() ? json.path("digest").asText() : "");
            json.remove("digest");
            json.putObject("options");
        }
        json.putIfAbsent("unchanged", json.textNode(""));
        return json;
    }

    static Path file(Path output, String folder) {
        return output.resolve(FOLDER).resolve(folder + ".json");
    }

    void write(Path output, String folder) throws IOException {
        byte[] json = Mapper.JSON.writeValueAsBytes(this);
        WholeFiles.write(file(output, folder), stream -> stream.write(json));
    }

    /** Returns the baselines that any run has left a note on. */
    public static List<String> foldersIn(Path output) {
        return new BaselineFolder(output)
                .filesOf(FOLDER).stream().map(WholeFiles::stem).toList();
    }

    /** Returns the note on a baseline's folder. An earlier release left none. */
    public static Optional<CheckNote> read(Path output, String folder) throws IOException {
        Path file = file(output, folder);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            JsonNode json = Mapper.JSON.readTree(file.toFile());
            Limits.requireKnownVersion(json.path("version").asLong(VERSION), VERSION);
            CheckNote note = json.path("format").asText().equals(FORMAT)
                    ? Mapper.JSON.treeToValue(completed((ObjectNode) json), CheckNote.class)
                    : null;
            if (note == null || !note.used.matches("[\\w-][\\w.-]*")) {
                throw new IOException("it is not a note of a check");
            }
            note.toOptions();
            return Optional.of(note);
        } catch (IllegalArgumentException e) {
            throw FileErrors.unreadable(file, new IOException(e.getMessage(), e));
        } catch (IOException e) {
            throw FileErrors.unreadable(file, e);
        }
    }
}
