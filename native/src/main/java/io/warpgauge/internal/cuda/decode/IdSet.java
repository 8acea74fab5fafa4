package io.warpgauge.internal.cuda.decode;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A set of correlation ids, at a bit each. They are unsigned 32-bit numbers that CUPTI hands out in order. */
final class IdSet {
    private static final int PAGE_BITS = 16;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    private static final int NEAR_PAGES = 256;

    private final Map<Integer, BitSet> pages = new HashMap<>();
    private int lastNumber = -1;
    private @Nullable BitSet last;

    void add(int id) {
        BitSet page = pageOf(id);
        if (page == null) {
            page = new BitSet();
            pages.put(lastNumber, page);
            last = page;
        }
        page.set(id & PAGE_MASK);
    }

    boolean contains(int id) {
        BitSet page = pageOf(id);
        return page != null && page.get(id & PAGE_MASK);
    }

    void remove(int id) {
        BitSet page = pageOf(id);
        if (page != null) {
            page.clear(id & PAGE_MASK);
        }
    }

    long size() {
        long size = 0;
        for (BitSet page : pages.values()) {
            size += page.cardinality();
        }
        return size;
    }

    /** Forgets ids that are 16 million calls away, which bounds the memory and lets the numbers wrap round. */
    void keepNear(int id) {
        pages.entrySet().removeIf(page -> Math.abs((short) (page.getKey() - (id >>> PAGE_BITS))) > NEAR_PAGES);
        lastNumber = -1;
    }

    /** Frees the room of ids that were removed. */
    void compact() {
        pages.values().removeIf(BitSet::isEmpty);
        lastNumber = -1;
    }

    private @Nullable BitSet pageOf(int id) {
        if (id >>> PAGE_BITS != lastNumber) {
            last = pages.get(id >>> PAGE_BITS);
            lastNumber = id >>> PAGE_BITS;
        }
        return last;
    }
}
