package io.warpgauge.internal.store;

import io.warpgauge.LaunchShape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Several events of one kind, by column, so that reading and storing them are tight loops. */
public final class Batch {
    private final RowKind kind;
    private final long[][] columns = new long[Row.SLOTS][];
    public final int size;
    public final String[] names;
    public final @Nullable LaunchShape[] shapes;

    /** The producer must fill in the names and every column that it asks for. The others are absent. */
    public Batch(RowKind kind, int size) {
        this.kind = kind;
        this.size = size;
        names = new String[size];
        shapes = new LaunchShape[size];
    }

    public RowKind kind() {
        return kind;
    }

    public long[] column(Column column) {
        if (columns[column.slot()] == null) {
            columns[column.slot()] = new long[size];
            Arrays.fill(columns[column.slot()], Row.ABSENT);
        }
        return columns[column.slot()];
    }

    void giveRows(RowSink sink) {
        Row row = new Row();
        for (int i = 0; i < size; i++) {
            row.reset(kind).name(names[i]).shape(shapes[i]);
            for (Column column : kind.columns()) {
                row.set(column, column(column)[i]);
            }
            sink.accept(row);
        }
    }
}
