package io.warpgauge.internal.store;

import io.warpgauge.LaunchShape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One event on its way to a sink. A producer fills the same row again and again, so that no event allocates. */
public final class Row {
    /** The value of a column that the event doesn't have. */
    public static final long ABSENT = Long.MIN_VALUE;

    static final int SLOTS = Column.values().length;

    private final long[] values = new long[SLOTS];
    private RowKind kind = RowKind.KERNEL;
    private String name = "";
    private @Nullable LaunchShape shape;
    private @Nullable CallStack stack;

    /** Starts a new event, with every column absent. */
    public Row reset(RowKind newKind) {
        kind = newKind;
        name = "";
        shape = null;
        stack = null;
        Arrays.fill(values, ABSENT);
        return this;
    }

    public Row set(Column column, long value) {
        values[column.slot()] = value;
        return this;
    }

    public Row set(Column column, Enum<?> label) {
        return set(column, column.labels().indexOf(label));
    }

    /** Sets a fractional value. One that isn't finite is absent. */
    public Row setReal(Column column, double value) {
        return set(column, bitsOf(value));
    }

    public static long bitsOf(double value) {
        // Adding zero turns negative zero, whose bits are those of ABSENT, into zero.
        return Double.isFinite(value) ? Double.doubleToLongBits(value + 0.0) : ABSENT;
    }

    public Row span(long startNanos, long endNanos) {
        return set(Column.START, startNanos).set(Column.END, endNanos);
    }

    public Row name(String newName) {
        name = newName;
        return this;
    }

    public String name() {
        return name;
    }

    public Row shape(@Nullable LaunchShape newShape) {
        shape = newShape;
        return this;
    }

    public @Nullable LaunchShape shape() {
        return shape;
    }

    public Row stack(@Nullable CallStack newStack) {
        stack = newStack;
        return this;
    }

    public @Nullable CallStack stack() {
        return stack;
    }

    public RowKind kind() {
        return kind;
    }

    public long get(Column column) {
        return values[column.slot()];
    }

    public boolean has(Column column) {
        return get(column) != ABSENT;
    }

    public boolean is(Column column, Enum<?> label) {
        return get(column) == column.labels().indexOf(label);
    }

    public boolean isTimed() {
        return has(Column.START) && has(Column.END);
    }

    public long nanos() {
        return get(Column.END) - get(Column.START);
    }

    public Row copy() {
        Row copy = new Row().reset(kind).name(name).shape(shape).stack(stack);
        System.arraycopy(values, 0, copy.values, 0, SLOTS);
        return copy;
    }
}
