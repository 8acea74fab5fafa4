package io.warpgauge.internal.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was made from some numbers, without allocating for a lookup. It is bounded: an entry gives way to a later
 * one that falls on its place.
 */
public final class Memo<T> {
    private static final int PLACE_BITS = 12;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** The caller fills this in before {@link #find}, and leaves it until any {@link #keep}. */
    public final long[] key;

    private final long[] keys;
    private final List<@Nullable T> values = new ArrayList<>(Collections.nCopies(1 << PLACE_BITS, null));
    private int place;

    public Memo(int numbers) {
        key = new long[numbers];
        keys = new long[numbers << PLACE_BITS];
    }

    public @Nullable T find() {
        long hash = 0;
        for (long number : key) {
            hash = Long.rotateLeft(hash, 11) + number * GOLDEN_RATIO;
        }
        hash = (hash ^ hash >>> Integer.SIZE) * GOLDEN_RATIO;
        place = (int) (hash >>> (Long.SIZE - PLACE_BITS));
        if (!holdsKey()) {
            // Each key has two places, and a new one takes the first only if that is empty.
            place ^= values.get(place) == null ? 0 : 1;
            return holdsKey() ? values.get(place) : null;
        }
        return values.get(place);
    }

    private boolean holdsKey() {
        long difference = 0;
        for (int i = 0; i < key.length; i++) {
            difference |= keys[place * key.length + i] ^ key[i];
        }
        return difference == 0;
    }

    /** Keeps a value for the key that was just not found, and returns it. */
    public @Nullable T keep(@Nullable T value) {
        System.arraycopy(key, 0, keys, place * key.length, key.length);
        values.set(place, value);
        return value;
    }
}
