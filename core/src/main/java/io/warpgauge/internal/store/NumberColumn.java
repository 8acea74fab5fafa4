package io.warpgauge.internal.store;

import java.util.Arrays;

/**
 * A growing list of numbers, in blocks so that growing copies nothing and leaves little spare. A block takes no space
 * while its numbers are all the same, and four bytes each until one needs eight.
 */
final class NumberColumn {
    private static final int BLOCK_BITS = 12;
    private static final int BLOCK = 1 << BLOCK_BITS;
    private static final int NARROW_ABSENT = Integer.MIN_VALUE;
    private static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};
    private static final Block[] NO_BLOCKS = {};
    private static final Block NO_BLOCK = new Block(Row.ABSENT);

    private Block[] blocks = NO_BLOCKS;
    private Block last = NO_BLOCK;

    /** At most one of the arrays has any length. */
    private static final class Block {
        final long first;
        int[] narrow = NO_INTS;
        long[] wide = NO_LONGS;

        Block(long first) {
            this.first = first;
        }

        long get(int at) {
            if (narrow.length > 0) {
                return narrow[at] == NARROW_ABSENT ? Row.ABSENT : narrow[at];
            }
            return wide.length > 0 ? wide[at] : first;
        }
    }

    /** Adds a number. The index is the count of those before it, which the table keeps for all its columns. */
    void add(int index, long value) {
        int at = index & (BLOCK - 1);
        Block block = last;
        if (at == 0) {
            startBlock(index >> BLOCK_BITS, value);
        } else if (at < block.narrow.length && isNarrow(value)) {
            block.narrow[at] = narrow(value);
        } else if (at < block.wide.length) {
            block.wide[at] = value;
        } else if (value != block.first || block.narrow.length + block.wide.length > 0) {
            rebuild(block, at, value, index < BLOCK ? Math.min(BLOCK, 2 * at + 6) : BLOCK);
        }
    }

    void addAll(int index, long[] values) {
        for (int from = 0; from < values.length; ) {
            add(index + from, values[from]);
            from = addWhileTheyFit(last, ((index + from) & (BLOCK - 1)) - from, values, from + 1);
        }
    }

    /** Returns the place of the first value that needs another block or array. The shift turns a place into the block's. */
    private static int addWhileTheyFit(Block block, int shift, long[] values, int from) {
        int[] narrow = block.narrow;
        long[] wide = block.wide;
        int room = narrow.length + wide.length;
        int to = Math.min(values.length, (room == 0 ? BLOCK : room) - shift);
        int next = from;
        if (wide.length > 0) {
            System.arraycopy(values, from, wide, from + shift, to - from);
            next = to;
        } else if (narrow.length > 0) {
            for (; next < to && isNarrow(values[next]); next++) {
                narrow[next + shift] = narrow(values[next]);
            }
        } else {
            while (next < to && values[next] == block.first) {
                next++;
            }
        }
        return next;
    }

    private void startBlock(int number, long value) {
        if (number == blocks.length) {
            blocks = Arrays.copyOf(blocks, 2 * number + 1);
        }
        last = new Block(value);
        blocks[number] = last;
    }

    private static void rebuild(Block block, int at, long value, int capacity) {
        if (block.wide.length == 0 && isNarrow(value) && isNarrow(block.first)) {
            int[] narrow = new int[capacity];
            for (int i = 0; i < at; i++) {
                narrow[i] = narrow(block.get(i));
            }
            narrow[at] = narrow(value);
            block.narrow = narrow;
        } else {
            long[] wide = new long[capacity];
            for (int i = 0; i < at; i++) {
                wide[i] = block.get(i);
            }
            wide[at] = value;
            block.wide = wide;
            block.narrow = NO_INTS;
        }
    }

    private static boolean isNarrow(long value) {
        return (value == (int) value && value != NARROW_ABSENT) || value == Row.ABSENT;
    }

    private static int narrow(long value) {
        return value == Row.ABSENT ? NARROW_ABSENT : (int) value;
    }

    long get(int index) {
        return blocks[index >> BLOCK_BITS].get(index & (BLOCK - 1));
    }
}
