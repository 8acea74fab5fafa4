package io.warpgauge.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.NumberInput;
import io.warpgauge.GpuProfile;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.history.Revision;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.io.WholeFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result's file, checked and made plain UTF-8, with the fields that decide its place on a page. */
record SavedResult(String key, boolean failed, Revision revision, String run, long epochMillis, String json) {
    private static final JsonFactory FACTORY = Limits.jsonFactory();

    static SavedResult read(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            // The key comes from the file's own name, so that no text inside it can point outside the folder.
            return read(WholeFiles.stem(file), input);
        } catch (IOException e) {
            throw new IOException("Can't read " + file + ": " + FileErrors.describe(e), e);
        }
    }

    static SavedResult read(String key, InputStream input) throws IOException {
        Map<String, String> fields = new HashMap<>();
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        try (JsonParser json = FACTORY.createParser(Limits.bounded(input, Limits.BASELINE_BYTES));
                JsonGenerator output = ProfileFiles.generator(copy)) {
            while (json.nextToken() != null) {
                output.copyCurrentEvent(json);
                if (json.currentToken().isScalarValue()
                        && json.getParsingContext().inObject()
                        && json.getParsingContext().getParent().inRoot()) {
                    fields.put(json.currentName(), json.getText());
                }
                if (json.getParsingContext().inRoot() && json.nextToken() != null) {
                    throw new IOException("more follows the end of its JSON");
                }
            }
            if (!TestResult.FORMAT.equals(fields.get("format"))
                    || !fields.keySet().containsAll(List.of("version", "name", "status"))) {
                throw new IOException("it is not a Warpgauge result");
            }
            if (!Integer.toString(TestResult.VERSION).equals(fields.get("version"))) {
                throw new IOException("it has format version " + fields.get("version")
                        + ", and this release reads up to " + TestResult.VERSION + ". Upgrade Warpgauge");
            }
        }
        return new SavedResult(
                key,
                "failed".equals(fields.get("status")),
                new Revision(fields.getOrDefault("commit", ""), fields.getOrDefault("branch", "")),
                fields.getOrDefault("run", ""),
                NumberInput.parseAsLong(fields.get("epochMillis"), 0),
                copy.toString(UTF_8));
    }

    /** Returns those of one folder's results that an earlier run left than that of its newest. */
    static List<SavedResult> earlierAmong(List<SavedResult> results) {
        String last = results.stream()
                .max(Comparator.comparingLong(SavedResult::epochMillis))
                .map(SavedResult::run)
                .orElse("");
        return results.stream()
                .filter(result -> !last.isEmpty() && !result.run.isEmpty() && !result.run.equals(last))
                .toList();
    }

    static SavedResult of(TestResult result, @Nullable GpuProfile profile) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        result.write(json, Revision.UNKNOWN, "", profile);
        return new SavedResult(
                result.key(),
                result.status() == TestResult.Status.FAILED,
                Revision.UNKNOWN,
                "",
                0,
                json.toString(UTF_8));
    }
}
