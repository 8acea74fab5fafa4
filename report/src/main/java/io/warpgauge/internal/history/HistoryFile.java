package io.warpgauge.internal.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.io.FolderLock;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The format that docs/reference.md describes. Each line stands alone, so a history can be merged or cut by lines. */
public final class HistoryFile {
    private static final String FORMAT = "warpgauge-history";
    private static final int VERSION = 1;
    private static final String LINE_START = "{\"format\":\"" + FORMAT + "\"";

    private static final ObjectMapper JSON = JsonMapper.builder(Limits.jsonFactory())
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    private HistoryFile() {}

    public static boolean isHistory(Path file) throws IOException {
        return Files.isRegularFile(file) && ProfileFiles.statesFormat(file, FORMAT);
    }

    /** Reads the runs in the order of their lines. One that was cut off, as an earlier release could leave it, is passed over. */
    public static List<Run> read(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            byte[] all = Limits.bounded(input, Limits.BASELINE_BYTES).readAllBytes();
            return read(withoutTornLines(all, file));
        } catch (IOException e) {
            throw FileErrors.unreadable(file, e);
        }
    }

    private static byte[] withoutTornLines(byte[] all, Path file) {
        List<String> lines = new ArrayList<>(List.of(new String(all, ISO_8859_1).split("\n", -1)));
        for (int i = 0; i < lines.size(); i++) {
            if (isTorn(lines.get(i).strip())) {
                Warnings.once(
                        "Line " + (i + 1) + " of " + file + " is cut off, so that run is left out. Delete the line.");
                lines.set(i, "");
            }
        }
        return String.join("\n", lines).getBytes(ISO_8859_1);
    }

    private static boolean isTorn(String line) {
        if (!line.startsWith(LINE_START)) {
            return line.length() > 1 && LINE_START.startsWith(line);
        }
        try (JsonParser json = JSON.createParser(line)) {
            json.nextToken();
            json.skipChildren();
            return false;
        } catch (IOException e) {
            return e instanceof JsonProcessingException at
                    && at.getLocation() != null
                    && at.getLocation().getCharOffset() >= line.length() - 1;
        }
    }

    private static List<Run> read(byte[] input) throws IOException {
        List<Run> runs = new ArrayList<>();
        try (JsonParser lines = JSON.createParser(input)) {
            while (lines.nextToken() != null) {
                int line = lines.currentTokenLocation().getLineNr();
                JsonNode run = JSON.readTree(lines);
                if (!run.path("format").asText().equals(FORMAT)) {
                    throw new IOException("line " + line + " is not a run of a Warpgauge history");
                }
                Limits.requireKnownVersion(run.path("version").asLong(), VERSION);
                try {
                    runs.add(JSON.treeToValue(run, Run.class));
                } catch (JsonMappingException e) {
                    throw new IOException("the run on line " + line + " is damaged at " + FileErrors.placeOf(e), e);
                }
            }
        }
        return runs;
    }

    /** Adds a line, unless the history has this very run, and returns whether it did. */
    @SuppressWarnings("try") // the lock is only held
    public static boolean add(Path file, Run run) throws IOException {
        ObjectNode json = JSON.createObjectNode().put("format", FORMAT).put("version", VERSION);
        json.setAll(JSON.<ObjectNode>valueToTree(run));
        Path real = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        try (FolderLock lock = FolderLock.take(requireNonNull(real.getParent()))) {
            if (Files.exists(file) && read(file).contains(run)) {
                return false;
            }
            byte[] before = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
            if (before.length > 3 && (before[2] == 0 || before[3] == 0)) {
                throw new IOException("Can't add to " + file + ": it has been saved as UTF-16. Save it as UTF-8");
            }
            WholeFiles.write(file, output -> {
                output.write(before);
                if (before.length > 0 && before[before.length - 1] != '\n') {
                    output.write('\n');
                }
                output.write(JSON.writeValueAsBytes(json));
                output.write('\n');
            });
            return true;
        }
    }
}
