package io.warpgauge.internal.baseline;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;

/** Lays JSON out for diffs: a line for each field of the outer object, and one for each entry of its lists. */
final class LinePerEntry extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;
    private static final int FIELDS = 1;
    private static final int ENTRIES = 2;

    private static int depth(JsonGenerator json) {
        return json.getOutputContext().getNestingDepth();
    }

    private static void breakLine(JsonGenerator json, int indents) throws IOException {
        if (depth(json) <= ENTRIES) {
            json.writeRaw("\n" + "  ".repeat(indents));
        }
    }

    @Override
    public void beforeObjectEntries(JsonGenerator json) throws IOException {
        breakLine(json, depth(json));
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
        json.writeRaw(depth(json) == FIELDS ? ": " : ":");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
        json.writeRaw(',');
        breakLine(json, depth(json));
    }

    @Override
    public void writeEndObject(JsonGenerator json, int entries) throws IOException {
        json.writeRaw(depth(json) == FIELDS ? "\n}\n" : "}");
    }

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
        breakLine(json, depth(json));
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
        json.writeRaw(',');
        breakLine(json, depth(json));
    }

    @Override
    public void writeEndArray(JsonGenerator json, int values) throws IOException {
        if (values > 0 && depth(json) <= ENTRIES) {
            breakLine(json, depth(json) - 1);
        }
        json.writeRaw(']');
    }
}
