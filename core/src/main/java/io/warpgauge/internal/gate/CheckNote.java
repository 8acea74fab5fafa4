package io.warpgauge.internal.gate;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.io.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What a run says of one baseline that it checked, for {@code accept}. The components are the released format.
 *
 * @param run which run made the check
 * @param baselines the folder of the baselines, from the tests' working folder
 * @param used the subfolder whose file was compared with, which for a baseline of the first format may not be its own
 * @param digest of that file, or empty if there was none
 * @param unchanged whether, by the test's own options, there is nothing to accept
 */
public record CheckNote(
        String format, int version, String run, String baselines, String used, String digest, boolean unchanged) {
    static final String FOLDER = "checks";

    private static final String FORMAT = "warpgauge-check";
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = JsonMapper.builder(Limits.jsonFactory())
            .enable(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    static CheckNote of(String run, Path baselines, String used, String digest, boolean unchanged) {
        return new CheckNote(
                FORMAT,
                VERSION,
                run,
                Path.of("")
                        .toAbsolutePath()
                        .relativize(baselines.toAbsolutePath().normalize())
                        .toString(),
                used,
                digest,
                unchanged);
    }

    private static Path file(Path output, String folder) {
        return output.resolve(FOLDER).resolve(folder + ".json");
    }

    void write(Path output, String folder) throws IOException {
        byte[] json = JSON.writeValueAsBytes(this);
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
            JsonNode json = JSON.readTree(file.toFile());
            Limits.requireKnownVersion(json.path("version").asLong(VERSION), VERSION);
            CheckNote note =
                    json.path("format").asText().equals(FORMAT) ? JSON.treeToValue(json, CheckNote.class) : null;
            if (note == null || !note.used.matches("[\\w-][\\w.-]*")) {
                throw new IOException("it is not a note of a check");
            }
            return Optional.of(note);
        } catch (IOException e) {
            throw FileErrors.unreadable(file, e);
        }
    }
}
