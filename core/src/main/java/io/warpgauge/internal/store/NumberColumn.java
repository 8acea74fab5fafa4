package io.warpgauge.internal.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing list of numbers that takes no space while all are absent, and four bytes each until one needs eight. */
final class NumberColumn {
    private static final int NARROW_ABSENT = Integer.MIN_VALUE;

    private int @Nullable [] narrow;
    private long @Nullable [] wide;
    private int size;

    void add(long value) {
        if (wide == null && value != Row.ABSENT && (value <= NARROW_ABSENT || value > Integer.MAX_VALUE)) {
            long[] widened = new long[capacityAfter(size)];
            for (int i = 0; i < size; i++) {
                widened[i] = get(i);
            }
            wide = widened;
            narrow = null;
        }
        if (wide != null) {
            if (size == wide.length) {
                wide = Arrays.copyOf(wide, capacityAfter(size));
            }
            wide[size] = value;
        } else if (narrow != null || value != Row.ABSENT) {
            if (narrow == null) {
                narrow = new int[capacityAfter(size)];
                Arrays.fill(narrow, NARROW_ABSENT);
            } else if (size == narrow.length) {
                narrow = Arrays.copyOf(narrow, capacityAfter(size));
            }
            narrow[size] = value == Row.ABSENT ? NARROW_ABSENT : (int) value;
        }
        size++;
    }

    long get(int index) {
        if (wide != null) {
            return wide[index];
        }
        return narrow == null || narrow[index] == NARROW_ABSENT ? Row.ABSENT : narrow[index];
    }

    private static int capacityAfter(int size) {
        return size + size / 2 + 8;
    }
}
