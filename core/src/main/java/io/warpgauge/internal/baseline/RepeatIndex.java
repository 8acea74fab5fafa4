package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.Estimate;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says which repeat a record belongs to. A profile without any is one repeat. */
final class RepeatIndex {
    private final Table repeats;

    /** The rows of the repeats that made any call, by their first correlation id. */
    private final NavigableMap<Long, Integer> byFirstCall = new TreeMap<>();

    private final List<int[]> series;

    RepeatIndex(ProfileData data) {
        repeats = data.table(RowKind.REPEAT);
        repeats.rows()
                .filter(row -> repeats.has(row, Column.FIRST_CALL))
                .forEach(row -> byFirstCall.put(repeats.get(row, Column.FIRST_CALL), row));
        series = repeats.size() == 0 ? List.of(new int[] {0}) : List.of(repeats.rowsByName());
    }

    /** Returns the repeat, or -1 for a record outside them all, such as a warm-up's. Ids order the calls exactly, where device times don't. */
    int of(Table table, int row) {
        if (repeats.size() == 0) {
            return 0;
        }
        Map.Entry<Long, Integer> repeat = byFirstCall.floorEntry(table.correlation(row));
        return repeat != null && table.correlation(row) <= repeats.get(repeat.getValue(), Column.LAST_CALL)
                ? repeat.getValue()
                : -1;
    }

    /** Returns the rows that belong to some repeat. */
    IntStream counted(Table table) {
        return table.rows().filter(row -> of(table, row) >= 0);
    }

    /** Adds something up for each repeat. */
    long[] sum(Table table, IntStream rows, IntToLongFunction amount) {
        long[] sums = new long[size()];
        rows.forEach(row -> sums[of(table, row)] += amount.applyAsLong(row));
        return sums;
    }

    long[] sum(Table table, IntToLongFunction amount) {
        return sum(table, counted(table), amount);
    }

    int size() {
        return Math.max(1, repeats.size());
    }

    /** Returns the sums of each call to repeat apart. One test may make several. */
    Stream<long[]> bySeries(long[] sums) {
        return series.stream()
                .map(rows -> Arrays.stream(rows).mapToLong(row -> sums[row]).toArray());
    }

    /** Returns what one repeat of each series has. */
    Baseline.Count count(long[] sums, double operations) {
        return bySeries(sums)
                .map(values -> new Baseline.Count(
                        Arrays.stream(values).average().orElse(0) / operations,
                        Math.sqrt(Estimate.variance(values)) / operations,
                        Arrays.stream(values).sorted().toArray()[values.length / 2] / operations,
                        Arrays.stream(values).min().orElseThrow() / operations))
                .reduce(Baseline.Count.ZERO, Baseline.Count::plus);
    }

    /** Returns the size of the shortest series, or 0 if nothing was repeated. */
    int fewest() {
        return repeats.size() == 0
                ? 0
                : series.stream().mapToInt(rows -> rows.length).min().orElseThrow();
    }

    boolean hasRepeats() {
        return repeats.size() > 0;
    }

    /** Returns a row's share of one repeat of its series, which is 0 outside the repeats. */
    CallTree.Share shares() {
        double[] shares = new double[size()];
        series.forEach(rows -> Arrays.stream(rows).forEach(row -> shares[row] = 1.0 / rows.length));
        return (table, row) -> of(table, row) < 0 ? 0 : shares[of(table, row)];
    }
}
