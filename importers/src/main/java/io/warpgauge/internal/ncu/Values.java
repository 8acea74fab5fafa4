package io.warpgauge.internal.ncu;

import io.warpgauge.internal.store.Batch;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One launch's metrics. All launches of an export have much the same ones, so they share the names and each has only an array. */
final class Values {
    private static final double NONE = Double.NEGATIVE_INFINITY;

    /** The place of each of an export's metrics. */
    static final class Names {
        private final Map<String, Integer> places = new HashMap<>();
        private final List<String> inOrder = new ArrayList<>();

        int placeOf(String name) {
            return places.computeIfAbsent(name, unused -> {
                inOrder.add(name);
                return inOrder.size() - 1;
            });
        }

        int size() {
            return inOrder.size();
        }
    }

    private final Names names;
    private double[] values = {};

    Values(Names names) {
        this.names = names;
    }

    private boolean hasAt(int place) {
        return place >= 0 && place < values.length && values[place] != NONE;
    }

    boolean has(String name) {
        return hasAt(names.places.getOrDefault(name, -1));
    }

    /** Returns NaN for a metric that the launch lacks, as for one whose collection failed. */
    double get(String name) {
        int place = names.places.getOrDefault(name, -1);
        return hasAt(place) ? values[place] : Double.NaN;
    }

    /** Returns false if it has a value there already. */
    boolean add(int place, double value) {
        if (hasAt(place)) {
            return false;
        }
        if (place >= values.length) {
            int length = values.length;
            values = Arrays.copyOf(values, names.size());
            Arrays.fill(values, length, values.length, NONE);
        }
        values[place] = value;
        return true;
    }

    void put(String name, double value) {
        take(name);
        add(names.placeOf(name), value);
    }

    /** Returns a metric as {@link #get} does, and removes it. */
    double take(String name) {
        double value = get(name);
        if (has(name)) {
            values[names.placeOf(name)] = NONE;
        }
        return value;
    }

    /** Returns them as rows of counters, for the launch of this number. */
    Batch rows(long device, long number) {
        int count = 0;
        for (double value : values) {
            count += value == NONE ? 0 : 1;
        }
        Batch rows = new Batch(RowKind.COUNTER, count);
        Map.of(Column.DEVICE, device, Column.CORRELATION, number, Column.COUNTED_RANGE, number, Column.COUNT, 1L)
                .forEach((column, same) -> Arrays.fill(rows.column(column), same));
        long[] bits = rows.column(Column.VALUE);
        for (int place = 0, row = 0; row < count; place++) {
            if (values[place] != NONE) {
                rows.names[row] = names.inOrder.get(place);
                bits[row++] = Row.bitsOf(values[place]);
            }
        }
        return rows;
    }
}
