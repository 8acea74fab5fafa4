package io.warpgauge.internal.store;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Keeps the events that it receives, and hands out those that came after a mark. */
public final class RowStore implements RowSink {
    /** How many rows of each kind had arrived at some point. */
    public record Mark(Map<RowKind, Integer> sizes) {
        public static final Mark BEGINNING = new Mark(Map.of());
    }

    private final Map<RowKind, Table> tables = new EnumMap<>(RowKind.class);

    @Override
    public synchronized void accept(Row row) {
        tableOf(row.kind()).add(row);
    }

    @Override
    public synchronized void acceptAll(Batch batch) {
        tableOf(batch.kind()).addAll(batch);
    }

    private Table tableOf(RowKind kind) {
        return tables.computeIfAbsent(kind, Table::new);
    }

    public synchronized Mark mark() {
        Map<RowKind, Integer> sizes = new EnumMap<>(RowKind.class);
        tables.forEach((kind, table) -> sizes.put(kind, table.size()));
        return new Mark(sizes);
    }

    public synchronized Map<RowKind, Table> copySince(Mark mark) {
        Map<RowKind, Table> copies = new EnumMap<>(RowKind.class);
        tables.forEach((kind, table) ->
                copies.put(kind, table.select(IntStream.range(mark.sizes().getOrDefault(kind, 0), table.size()))));
        return copies;
    }

    /** Gives up the tables without copying them. */
    public synchronized Map<RowKind, Table> take() {
        Map<RowKind, Table> taken = new EnumMap<>(tables);
        tables.clear();
        return taken;
    }
}
