package io.warpgauge.internal.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.warpgauge.LaunchShape;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes the format that docs/reference.md describes. It streams, and loads no data binding. */
final class ProfileJsonWriter {
    static final String FORMAT = "warpgauge-profile";
    static final int VERSION = 4;

    static final JsonFactory FACTORY = new JsonFactory();

    private final JsonGenerator json;

    private ProfileJsonWriter(JsonGenerator json) {
        this.json = json;
    }

    static void write(ProfileData data, OutputStream output) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(output)) {
            write(data, json);
            json.writeRaw('\n');
        }
    }

    static void write(ProfileData data, JsonGenerator json) throws IOException {
        new ProfileJsonWriter(json).profile(data);
    }

    private void profile(ProfileData data) throws IOException {
        json.writeStartObject();
        json.writeStringField("format", FORMAT);
        json.writeNumberField("version", VERSION);
        json.writeFieldName("about");
        about(data);
        json.writeArrayFieldStart("tables");
        for (Table table : data.tables().values()) {
            if (table.size() > 0) {
                table(table);
            }
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void about(ProfileData data) throws IOException {
        Origin origin = data.origin();
        json.writeStartObject();
        json.writeStringField("name", origin.name());
        json.writeStringField("source", origin.source());
        json.writeBooleanField("required", origin.required());
        json.writeNumberField("epochOffsetNanos", origin.epochOffsetNanos());
        json.writeNumberField("clockMarginNanos", data.clock().marginNanos());
        json.writeStringField("clockProblem", data.clock().problem());
        texts("environment", origin.environment(), key -> key);
        texts("missing", data.missing(), Capability::key);
        json.writeArrayFieldStart("losses");
        for (Loss loss : data.losses()) {
            json.writeStartObject();
            json.writeNumberField("records", loss.records());
            json.writeStringField("cause", loss.cause());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("devices");
        for (DeviceFacts device : data.devices()) {
            device(device);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("window");
        for (int i = 0; i < data.window().size(); i++) {
            json.writeArray(new long[] {data.window().start(i), data.window().end(i)}, 0, 2);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private <K> void texts(String field, Map<K, String> texts, Function<K, String> naming) throws IOException {
        json.writeObjectFieldStart(field);
        for (Map.Entry<K, String> text : texts.entrySet()) {
            json.writeStringField(naming.apply(text.getKey()), text.getValue());
        }
        json.writeEndObject();
    }

    private void device(DeviceFacts device) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", device.id());
        json.writeStringField("name", device.name());
        json.writeStringField("uuid", device.uuid());
        for (Map.Entry<DeviceFact, Long> fact : device.facts().entrySet()) {
            json.writeNumberField(fact.getKey().key(), fact.getValue());
        }
        json.writeEndObject();
    }

    private void table(Table table) throws IOException {
        json.writeStartObject();
        json.writeObjectFieldStart("header");
        json.writeStringField("kind", table.kind().key());
        strings("columns", table.kind().columns().stream().map(Column::key).toList());
        strings("names", table.names());
        if (!table.stacks().isEmpty()) {
            StacksJson.write(table.stacks(), json);
        }
        json.writeArrayFieldStart("shapes");
        for (LaunchShape shape : table.shapes()) {
            shape(shape);
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeArrayFieldStart("rows");
        for (int row = 0; row < table.size(); row++) {
            row(table, row);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void strings(String field, List<String> strings) throws IOException {
        json.writeFieldName(field);
        json.writeArray(strings.toArray(String[]::new), 0, strings.size());
    }

    private void shape(LaunchShape shape) throws IOException {
        json.writeStartObject();
        dimensions("grid", shape.grid());
        dimensions("block", shape.block());
        json.writeNumberField("registersPerThread", shape.registersPerThread());
        json.writeNumberField("staticSharedBytes", shape.staticSharedBytes());
        json.writeNumberField("dynamicSharedBytes", shape.dynamicSharedBytes());
        json.writeBooleanField("sharedMemoryOptIn", shape.hasSharedMemoryOptIn());
        if (shape.localBytesPerThread() > 0) {
            json.writeNumberField("localBytesPerThread", shape.localBytesPerThread());
        }
        if (shape.carveoutPercent().isPresent()) {
            json.writeNumberField("carveoutPercent", shape.carveoutPercent().getAsInt());
        }
        json.writeEndObject();
    }

    private void dimensions(String field, List<Integer> xyz) throws IOException {
        json.writeFieldName(field);
        json.writeArray(new int[] {xyz.get(0), xyz.get(1), xyz.get(2)}, 0, 3);
    }

    private void row(Table table, int row) throws IOException {
        json.writeStartArray();
        for (Column column : table.kind().columns()) {
            long value = table.get(row, column);
            if (value == Row.ABSENT) {
                json.writeNull();
            } else if (column == Column.VALUE) {
                json.writeNumber(table.real(row, column));
            } else if (column.labels().isEmpty()) {
                json.writeNumber(value);
            } else {
                json.writeString(column.labels().get((int) value).name());
            }
        }
        json.writeEndArray();
    }
}
