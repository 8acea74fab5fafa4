package io.warpgauge.internal.page;

import com.fasterxml.jackson.core.JsonGenerator;
import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.history.Revision;
import io.warpgauge.internal.report.ComparisonJson;
import io.warpgauge.internal.report.DiagnosisJson;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.Surrogates;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How one test ended, in the format that docs/reference.md describes.
 *
 * @param key the name of its files, the same in every run
 */
public record TestResult(
        String key,
        String name,
        Status status,
        String message,
        String gpu,
        List<Comparison> comparisons,
        List<String> acceptCommands) {
    static final String FORMAT = "warpgauge-result";
    static final int VERSION = 1;
    private static final int LONGEST_MESSAGE = 20_000;

    /** A profile that no test made is only recorded. */
    public enum Status {
        PASSED,
        FAILED,
        SKIPPED,
        RECORDED
    }

    /** The run's id is that of the build, and is empty where it isn't known. */
    public TestResult(
            String key, String name, Status status, String message, String gpu, List<Comparison> comparisons) {
        this(key, name, status, message, gpu, comparisons, List.of());
    }

    void write(OutputStream output, Revision revision, String run, @Nullable GpuProfile profile) throws IOException {
        try (JsonGenerator json = ProfileFiles.generator(output)) {
            json.writeStartObject();
            json.writeStringField("format", FORMAT);
            json.writeNumberField("version", VERSION);
            json.writeStringField("key", key);
            json.writeStringField("name", name);
            json.writeStringField("status", status.name().toLowerCase(Locale.ROOT));
            json.writeStringField("message", shortMessage());
            json.writeStringField("gpu", gpu);
            json.writeNumberField("epochMillis", status == Status.RECORDED ? 0 : System.currentTimeMillis());
            writeIfKnown("commit", revision.commit(), json);
            writeIfKnown("branch", revision.branch(), json);
            writeIfKnown("run", run, json);
            writeIfKnown("accept", String.join("\n", acceptCommands), json);
            json.writeArrayFieldStart("comparisons");
            for (Comparison comparison : comparisons) {
                json.writeRawValue(
                        Surrogates.escaped(ComparisonJson.of(comparison).toString()));
            }
            json.writeEndArray();
            if (profile != null && profile.data().table(RowKind.COUNTER).size() > 0) {
                json.writeFieldName("diagnoses");
                json.writeRawValue(Surrogates.escaped(DiagnosisJson.of(profile).toString()));
            }
            json.writeEndObject();
        }
    }

    /** The middle goes, since a message ends with what to do next. */
    private String shortMessage() {
        int cut = message.length() - LONGEST_MESSAGE;
        return cut <= 0
                ? message
                : message.substring(0, LONGEST_MESSAGE / 2) + "\n[" + Units.count(cut, "character", "characters")
                        + " left out]\n" + message.substring(LONGEST_MESSAGE / 2 + cut);
    }

    private static void writeIfKnown(String key, String value, JsonGenerator json) throws IOException {
        if (!value.isEmpty()) {
            json.writeStringField(key, value);
        }
    }
}
