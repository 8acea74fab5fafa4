package io.warpgauge.internal.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.warpgauge.LaunchShape;
import io.warpgauge.internal.figures.CudaCalls;
import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Streams one table of a profile. The header names the columns, so a table may lack some that came later. */
final class TableJsonReader {
    private final Table table;
    private final List<Column> columns = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final List<LaunchShape> shapes = new ArrayList<>();

    private final List<CallStack> stacks;

    private TableJsonReader(Fields header) throws IOException {
        stacks = StacksJson.read(header);
        table = new Table(Fields.byKey(RowKind.values(), RowKind::key, header.text("kind"), "kind of table"));
        for (JsonNode key : header.list("columns")) {
            columns.add(Fields.byKey(
                    table.kind().columns().toArray(Column[]::new),
                    Column::key,
                    key.asText(),
                    "column of " + table.kind().key()));
        }
        header.list("names").forEach(name -> names.add(name.asText()));
        for (JsonNode shape : header.list("shapes")) {
            shapes.add(shape(new Fields(shape)));
        }
    }

    static Map<RowKind, Table> readAll(JsonParser json) throws IOException {
        Map<RowKind, Table> tables = new EnumMap<>(RowKind.class);
        expect(json.isExpectedStartArrayToken(), "\"tables\" is not a list");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            Table table = readOne(json);
            expect(tables.put(table.kind(), table) == null, "two tables are of one kind");
        }
        return tables;
    }

    private static Table readOne(JsonParser json) throws IOException {
        expect(json.isExpectedStartObjectToken(), "a table is not an object");
        TableJsonReader reader = null;
        TokenBuffer earlyRows = null;
        boolean hasRows = false;
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            hasRows |= field.equals("rows");
            if (field.equals("header")) {
                reader = new TableJsonReader(new Fields(json.readValueAsTree()));
            } else if (!field.equals("rows")) {
                json.skipChildren();
            } else if (reader != null) {
                reader.readRows(json);
            } else {
                // A tool has reordered the fields, and rows mean nothing until the header is known.
                earlyRows = new TokenBuffer(json);
                earlyRows.copyCurrentStructure(json);
            }
        }
        if (reader == null || !hasRows) {
            throw Fields.damaged("a table lacks its header or its rows");
        }
        if (earlyRows != null) {
            reader.readRows(earlyRows.asParserOnFirstToken());
        }
        return reader.table;
    }

    private void readRows(JsonParser json) throws IOException {
        expect(json.isExpectedStartArrayToken(), "a table's rows are not a list");
        Row row = new Row();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            expectOfRow(json.isExpectedStartArrayToken(), "is not a list");
            row.reset(table.kind());
            for (Column column : columns) {
                if (json.nextToken() != JsonToken.VALUE_NULL) {
                    readValue(json, column, row);
                }
            }
            expectOfRow(json.nextToken() == JsonToken.END_ARRAY, "has too many values");
            expectOfRow(!row.isTimed() || row.nanos() >= 0, "ends before it starts");
            expectOfRow(!table.kind().isDeviceWork() || row.has(Column.DEVICE), "has no device");
            expectOfRow(!row.has(Column.BYTES) || row.get(Column.BYTES) >= 0, "has a negative size");
            if (table.kind() == RowKind.API_CALL && !columns.contains(Column.CALL)) {
                // Up to version 3, every call was CUDA's, and had only its name.
                CudaCalls.named(row, row.name());
            }
            table.add(row);
        }
    }

    private void readValue(JsonParser json, Column column, Row row) throws IOException {
        expectOfRow(json.currentToken() != JsonToken.END_ARRAY, "has too few values");
        if (!column.labels().isEmpty()) {
            row.set(
                    column,
                    Fields.<Enum<?>>byKey(
                            column.labels().toArray(Enum<?>[]::new), Enum::name, json.getText(), column.key()));
            return;
        }
        if (column == Column.VALUE) {
            expectOfRow(json.currentToken().isNumeric(), "has a value that is not a number");
            row.setReal(column, json.getDoubleValue());
            return;
        }
        expectOfRow(json.currentToken() == JsonToken.VALUE_NUMBER_INT, "has a value that is not a whole number");
        long value = json.getLongValue();
        switch (column) {
            case NAME -> row.name(lookUp(names, value));
            case SHAPE -> row.shape(lookUp(shapes, value));
            case STACK -> row.stack(lookUp(stacks, value));
            default -> row.set(column, value);
        }
    }

    private <T> T lookUp(List<T> values, long index) throws IOException {
        expectOfRow(index >= 0 && index < values.size(), "refers to a name, shape or stack that the header lacks");
        return values.get((int) index);
    }

    private static LaunchShape shape(Fields fields) throws IOException {
        try {
            int[] grid = dimensions(fields.list("grid"));
            int[] block = dimensions(fields.list("block"));
            LaunchShape shape = LaunchShape.ofBlock(block[0], block[1], block[2])
                    .withGrid(grid[0], grid[1], grid[2])
                    .withRegistersPerThread(fields.integer("registersPerThread"))
                    .withSharedBytes(fields.integer("staticSharedBytes"), fields.integer("dynamicSharedBytes"))
                    .withLocalBytesPerThread(
                            fields.has("localBytesPerThread") ? fields.integer("localBytesPerThread") : 0)
                    .withSharedMemoryOptIn(fields.flag("sharedMemoryOptIn"));
            return fields.has("carveoutPercent") ? shape.withCarveoutPercent(fields.integer("carveoutPercent")) : shape;
        } catch (IllegalArgumentException e) {
            throw Fields.damaged(String.valueOf(e.getMessage()));
        }
    }

    private static int[] dimensions(JsonNode list) throws IOException {
        int[] xyz = new int[3];
        for (int i = 0; i < xyz.length; i++) {
            xyz[i] = Fields.smallNumber(list.path(i), "a dimension of a launch");
        }
        return xyz;
    }

    private void expectOfRow(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw Fields.damaged(
                    "row " + (table.size() + 1) + " of " + table.kind().key() + " " + otherwise);
        }
    }

    private static void expect(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw Fields.damaged(otherwise);
        }
    }
}
