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

    /** Is given a row of a table. */
    public interface Visitor {
        void visit(Table table, int row);
    }

    /** As many rows as this heap can keep, analyse and report. Each takes about 500 bytes at the worst moment. */
    public static final long MOST_FOR_ANALYSIS = Runtime.getRuntime().maxMemory() / 500;

    private final Map<RowKind, Table> tables = new EnumMap<>(RowKind.class);
    private long most;
    private long size;
    private long refused;

    public RowStore() {
        this(Long.MAX_VALUE);
    }

    /** Keeps no more than so many rows, and counts the rest. */
    public RowStore(long most) {
        this.most = most;
    }

    @Override
    public synchronized void accept(Row row) {
        if (admits(1)) {
            try {
                tableOf(row.kind()).add(row);
            } catch (OutOfMemoryError e) {
                throw closedBy(e, 1);
            }
        }
    }

    @Override
    public synchronized void acceptAll(Batch batch) {
        if (admits(batch.size)) {
            try {
                tableOf(batch.kind()).addAll(batch);
            } catch (OutOfMemoryError e) {
                throw closedBy(e, batch.size);
            }
        }
    }

    private boolean admits(int rows) {
        if (size >= most) {
            refused += rows;
            return false;
        }
        size += rows;
        return true;
    }

    /** A table that was left with part of a row can still be read, but not added to. */
    private OutOfMemoryError closedBy(OutOfMemoryError error, int rows) {
        size -= rows;
        refused += rows;
        most = size;
        return error;
    }

    public synchronized long size() {
        return size;
    }

    /** Returns how many rows found no room. */
    public synchronized long refused() {
        return refused;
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

    public synchronized void forEachBetween(Mark from, Mark to, Visitor visitor) {
        to.sizes().forEach((kind, end) -> {
            Table table = tableOf(kind);
            for (int row = from.sizes().getOrDefault(kind, 0); row < end; row++) {
                visitor.visit(table, row);
            }
        });
    }

    /** Gives up the tables without copying them. */
    public synchronized Map<RowKind, Table> take() {
        Map<RowKind, Table> taken = new EnumMap<>(tables);
        tables.clear();
        size = 0;
        return taken;
    }
}
