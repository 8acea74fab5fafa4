package io.warpgauge.internal.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Splits a series into levels, all at once: it finds the split with the least sum of absolute misses, where each level has a
 * price. That is the Potts model. Medians and absolute misses suit a machine that is now and then disturbed.
 */
final class Levels {
    /** Longer levels are found in pieces and then joined, which keeps the search linear. */
    private static final int LONGEST_PIECE = 100;

    private static final double LEAST_NOISE = 0.001;
    private static final double PRICE_IN_NOISES = 2;

    /** The places from {@code start} to before {@code end}. The value is one that a run had. */
    record Level(int start, int end, double value) {
        boolean hasLasted() {
            return end - start >= Changes.LASTING_RUNS;
        }
    }

    private final double[] values;
    final double price;

    Levels(double[] values) {
        this.values = values;
        double[] moves = IntStream.range(1, values.length)
                .mapToDouble(place -> Math.abs(values[place] - values[place - 1]))
                .sorted()
                .toArray();
        price = PRICE_IN_NOISES
                * Math.log(2.0 + values.length)
                * Math.max(LEAST_NOISE, moves.length == 0 ? 0 : moves[moves.length / 2]);
    }

    Level of(int start, int end) {
        double[] sorted = Arrays.copyOfRange(values, start, end);
        Arrays.sort(sorted);
        return new Level(start, end, sorted[(sorted.length - 1) / 2]);
    }

    double misses(int start, int end, IntToDoubleFunction fit) {
        return IntStream.range(start, end)
                .mapToDouble(place -> Math.abs(values[place] - fit.applyAsDouble(place)))
                .sum();
    }

    double misses(Level level) {
        return misses(level.start, level.end, place -> level.value);
    }

    /** A short level that is above or below both its neighbours was a disturbance, and joins the nearer. */
    List<Level> find() {
        List<Level> levels = cheapest();
        for (int i = 1; i < levels.size(); i++) {
            Level before = levels.get(i - 1);
            Level own = levels.get(i);
            Level after = levels.get(Math.min(i + 1, levels.size() - 1));
            boolean isBurst = !own.hasLasted() && (own.value - before.value) * (own.value - after.value) > 0;
            if (isBurst && Math.abs(own.value - after.value) < Math.abs(own.value - before.value)) {
                levels.set(i + 1, new Level(own.start, after.end, after.value));
            } else if (isBurst) {
                levels.set(i - 1, new Level(before.start, own.end, before.value));
            } else if (misses(of(before.start, own.end)) <= misses(before) + misses(own) + price) {
                levels.set(i - 1, of(before.start, own.end));
            } else {
                continue;
            }
            levels.remove(i);
            i = Math.max(0, i - 2);
        }
        return levels;
    }

    private List<Level> cheapest() {
        double[] cost = new double[values.length + 1];
        int[] lastStart = new int[values.length + 1];
        double[] sorted = new double[LONGEST_PIECE];
        for (int end = 1; end <= values.length; end++) {
            cost[end] = Double.MAX_VALUE;
            double misses = 0;
            for (int size = 0; size < Math.min(end, LONGEST_PIECE); size++) {
                int start = end - 1 - size;
                // A further value adds its distance from the middle values so far.
                misses += size == 0
                        ? 0
                        : Math.max(
                                0, Math.max(sorted[(size - 1) / 2] - values[start], values[start] - sorted[size / 2]));
                int found = Arrays.binarySearch(sorted, 0, size, values[start]);
                int at = found < 0 ? -found - 1 : found;
                System.arraycopy(sorted, at, sorted, at + 1, size - at);
                sorted[at] = values[start];
                if (cost[start] + misses + price < cost[end]) {
                    cost[end] = cost[start] + misses + price;
                    lastStart[end] = start;
                }
            }
        }
        List<Level> levels = new ArrayList<>();
        for (int end = values.length; end > 0; end = lastStart[end]) {
            levels.add(of(lastStart[end], end));
        }
        Collections.reverse(levels);
        return levels;
    }
}
