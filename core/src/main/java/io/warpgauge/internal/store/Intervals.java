package io.warpgauge.internal.store;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A set of instants, as sorted intervals that don't touch. */
public final class Intervals {
    public static final Intervals EMPTY = new Intervals(new long[0]);

    /** Start, end, start, end and so on. */
    private final long[] edges;

    private Intervals(long[] edges) {
        this.edges = edges;
    }

    public static Intervals of(long startNanos, long endNanos) {
        return new Builder().add(startNanos, endNanos).build();
    }

    /** Returns the union of the tables' rows. */
    public static Intervals of(List<Table> tables) {
        Builder builder = new Builder();
        tables.forEach(table -> builder.add(table, table.rows()));
        return builder.build();
    }

    public int size() {
        return edges.length / 2;
    }

    public boolean isEmpty() {
        return edges.length == 0;
    }

    public long start(int index) {
        return edges[2 * index];
    }

    public long end(int index) {
        return edges[2 * index + 1];
    }

    public long lastEnd() {
        return end(size() - 1);
    }

    public long totalNanos() {
        long total = 0;
        for (int i = 0; i < size(); i++) {
            total += end(i) - start(i);
        }
        return total;
    }

    /** Returns the interval that holds the instant, its edges included, or -1. */
    public int indexOf(long nanos) {
        int found = Arrays.binarySearch(edges, nanos);
        if (found >= 0) {
            return found / 2;
        }
        int after = -found - 1;
        return after % 2 == 1 ? after / 2 : -1;
    }

    public boolean contains(long nanos) {
        return indexOf(nanos) >= 0;
    }

    /** Returns the part of this set between two instants. */
    public Intervals clip(long fromNanos, long toNanos) {
        Builder clipped = new Builder();
        for (int i = firstEndingFrom(fromNanos); i < size() && start(i) < toNanos; i++) {
            clipped.add(Math.max(start(i), fromNanos), Math.min(end(i), toNanos));
        }
        return clipped.size() == 0 ? EMPTY : clipped.build();
    }

    private int firstEndingFrom(long nanos) {
        int found = Arrays.binarySearch(edges, nanos);
        return (found >= 0 ? found : -found - 1) / 2;
    }

    /** Returns how much of the time between two instants is in this set. */
    public long overlapNanos(long fromNanos, long toNanos) {
        return clip(fromNanos, toNanos).totalNanos();
    }

    public Intervals plus(Intervals other) {
        return new Builder().add(this).add(other).build();
    }

    public Intervals minus(Intervals other) {
        Builder left = new Builder();
        int cut = 0;
        for (int i = 0; i < size(); i++) {
            long from = start(i);
            while (cut < other.size() && other.end(cut) <= from) {
                cut++;
            }
            for (int next = cut; next < other.size() && other.start(next) < end(i); next++) {
                if (other.start(next) > from) {
                    left.add(from, other.start(next));
                }
                from = other.end(next);
            }
            if (from < end(i)) {
                left.add(from, end(i));
            }
        }
        return left.build();
    }

    public Intervals within(Intervals other) {
        return minus(minus(other));
    }

    /** Collects intervals in any order. */
    public static final class Builder {
        private long[] starts = new long[8];
        private long[] ends = new long[8];
        private int size;

        public Builder add(long startNanos, long endNanos) {
            if (endNanos < startNanos) {
                return this;
            }
            if (size == starts.length) {
                starts = Arrays.copyOf(starts, size * 2);
                ends = Arrays.copyOf(ends, size * 2);
            }
            starts[size] = startNanos;
            ends[size++] = endNanos;
            return this;
        }

        public Builder add(Table table, IntStream rows) {
            rows.filter(table::isTimed).forEach(row -> add(table.start(row), table.end(row)));
            return this;
        }

        public Builder add(Intervals intervals) {
            for (int i = 0; i < intervals.size(); i++) {
                add(intervals.start(i), intervals.end(i));
            }
            return this;
        }

        public int size() {
            return size;
        }

        public Intervals build() {
            // A union doesn't depend on which start goes with which end, so the two sort apart.
            Arrays.sort(starts, 0, size);
            Arrays.sort(ends, 0, size);
            long[] edges = new long[2 * size];
            int count = 0;
            for (int i = 0; i < size; i++) {
                if (count == 0 || starts[i] > edges[count - 1]) {
                    edges[count] = starts[i];
                    count += 2;
                }
                edges[count - 1] = ends[i];
            }
            return new Intervals(Arrays.copyOf(edges, count));
        }
    }
}
