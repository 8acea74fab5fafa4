package io.warpgauge.internal.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Distinct values, numbered in order of first appearance. */
final class Interned<T> {
    private final Map<T, Integer> indexes = new HashMap<>();
    private final List<T> values = new ArrayList<>();

    int indexOf(T value) {
        Integer known = indexes.get(value);
        if (known != null) {
            return known;
        }
        indexes.put(value, values.size());
        values.add(value);
        return values.size() - 1;
    }

    List<T> values() {
        return values;
    }
}
