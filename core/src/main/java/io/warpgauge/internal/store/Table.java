package io.warpgauge.internal.store;

import static java.util.Objects.requireNonNull;

import io.warpgauge.LaunchShape;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The events of one kind. Rows are only ever added, and not at all once the table is part of a profile. */
public final class Table {
    private final RowKind kind;
    private final Column[] stored;
    private final NumberColumn[] inOrder;
    private final @Nullable NumberColumn[] columns = new NumberColumn[Row.SLOTS];
    private final Interned<String> names = new Interned<>();
    private final Interned<LaunchShape> shapes = new Interned<>();
    private final Interned<CallStack> stacks = new Interned<>();
    private int size;

    public Table(RowKind kind) {
        this.kind = kind;
        stored = kind.columns().toArray(new Column[0]);
        inOrder = new NumberColumn[stored.length];
        for (int i = 0; i < stored.length; i++) {
            inOrder[i] = new NumberColumn();
            columns[stored[i].slot()] = inOrder[i];
        }
    }

    public void add(Row row) {
        long name = columns[Column.NAME.slot()] == null ? Row.ABSENT : names.indexOf(row.name());
        long shape = columns[Column.SHAPE.slot()] == null ? Row.ABSENT : indexOf(row.shape());
        CallStack stack = row.stack();
        for (int i = 0; i < stored.length; i++) {
            Column column = stored[i];
            inOrder[i].add(
                    size,
                    column == Column.NAME
                            ? name
                            : column == Column.SHAPE
                                    ? shape
                                    : column == Column.STACK
                                            ? (stack == null ? Row.ABSENT : stacks.indexOf(stack))
                                            : row.get(column));
        }
        size++;
    }

    public void addAll(Batch batch) {
        for (int i = 0; i < stored.length; i++) {
            long[] values = batch.column(stored[i]);
            if (stored[i] == Column.NAME) {
                Arrays.setAll(values, row -> names.indexOf(batch.names[row]));
            } else if (stored[i] == Column.SHAPE) {
                Arrays.setAll(values, row -> indexOf(batch.shapes[row]));
            }
            inOrder[i].addAll(size, values);
        }
        size += batch.size;
    }

    private long indexOf(@Nullable LaunchShape shape) {
        return shape == null ? Row.ABSENT : shapes.indexOf(shape);
    }

    /** Returns a new table of the given rows. */
    public Table select(IntStream rows) {
        Table selected = new Table(kind);
        Row scratch = new Row();
        rows.forEachOrdered(row -> selected.add(load(row, scratch)));
        return selected;
    }

    public Row load(int row, Row into) {
        into.reset(kind).name(name(row)).shape(shape(row)).stack(stack(row));
        for (Column column : stored) {
            into.set(column, get(row, column));
        }
        return into;
    }

    public RowKind kind() {
        return kind;
    }

    public int size() {
        return size;
    }

    public IntStream rows() {
        return IntStream.range(0, size);
    }

    public long get(int row, Column column) {
        NumberColumn numbers = columns[column.slot()];
        return numbers == null ? Row.ABSENT : numbers.get(row);
    }

    /** Returns a fractional value, or NaN if it is absent. */
    public double real(int row, Column column) {
        return has(row, column) ? Double.longBitsToDouble(get(row, column)) : Double.NaN;
    }

    public boolean has(int row, Column column) {
        return get(row, column) != Row.ABSENT;
    }

    public boolean is(int row, Column column, Enum<?> label) {
        return has(row, column) && column.labels().get((int) get(row, column)) == label;
    }

    public <E extends Enum<E>> E constant(int row, Column column, E otherwise) {
        return has(row, column)
                ? otherwise.getDeclaringClass().cast(column.labels().get((int) get(row, column)))
                : otherwise;
    }

    public long start(int row) {
        return get(row, Column.START);
    }

    public long end(int row) {
        return get(row, Column.END);
    }

    public boolean isTimed(int row) {
        return has(row, Column.START) && has(row, Column.END);
    }

    /** Returns whether it should have times, and doesn't. */
    public boolean isUnfinished(int row) {
        return !isTimed(row) && !has(row, Column.METHOD);
    }

    public long nanos(int row) {
        return end(row) - start(row);
    }

    public int device(int row) {
        return (int) get(row, Column.DEVICE);
    }

    public long correlation(int row) {
        return get(row, Column.CORRELATION);
    }

    public String name(int row) {
        return has(row, Column.NAME) ? names.values().get((int) get(row, Column.NAME)) : "";
    }

    public @Nullable LaunchShape shape(int row) {
        return has(row, Column.SHAPE) ? shapes.values().get((int) get(row, Column.SHAPE)) : null;
    }

    public @Nullable CallStack stack(int row) {
        return has(row, Column.STACK) ? stacks.values().get((int) get(row, Column.STACK)) : null;
    }

    public List<CallStack> stacks() {
        return Collections.unmodifiableList(stacks.values());
    }

    public List<String> names() {
        return Collections.unmodifiableList(names.values());
    }

    /** Returns the rows of each of {@link #names}, in order. */
    public int[][] rowsByName() {
        int[] counts = new int[names.values().size()];
        for (int row = 0; row < size; row++) {
            counts[(int) get(row, Column.NAME)]++;
        }
        int[][] rows = new int[counts.length][];
        Arrays.setAll(rows, name -> new int[counts[name]]);
        for (int row = size - 1; row >= 0; row--) {
            int name = (int) get(row, Column.NAME);
            rows[name][--counts[name]] = row;
        }
        return rows;
    }

    public List<LaunchShape> shapes() {
        return Collections.unmodifiableList(shapes.values());
    }

    /** Returns all that a row holds, for people to read. */
    public String describe(int row) {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Column column : stored) {
            if (has(row, column)) {
                long value = get(row, column);
                text.add(column.key() + "="
                        + switch (column) {
                            case NAME -> name(row);
                            case VALUE -> real(row, column);
                            case SHAPE -> shape(row);
                            case STACK -> requireNonNull(stack(row)).frames();
                            default ->
                                column.labels().isEmpty()
                                        ? value
                                        : column.labels().get((int) value);
                        });
            }
        }
        return text.toString();
    }

    /** Returns one of the tables, which may be missing where it is empty. */
    public static Table in(Map<RowKind, Table> tables, RowKind kind) {
        return Objects.requireNonNullElseGet(tables.get(kind), () -> new Table(kind));
    }
}
