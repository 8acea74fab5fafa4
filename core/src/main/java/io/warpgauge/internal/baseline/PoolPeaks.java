package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.Search;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * How far the memory pools rose in a run, or in the repeat where they rose most. A periodic reading can catch a brief peak that
 * another run of the same work misses, so there are two figures.
 *
 * @param sureBytes by the readings that every run takes, and by the levels that lasted from one reading to the next
 * @param highestBytes by every reading
 */
record PoolPeaks(long sureBytes, long highestBytes) {
    private static final PoolPeaks NONE = new PoolPeaks(0, 0);

    static PoolPeaks of(Table readings, Table repeats) {
        PoolPeaks all = NONE;
        for (int[] rows : readings.rowsByName()) {
            List<Integer> inOrder = Arrays.stream(rows).boxed().toList();
            PoolPeaks pool = repeats.size() == 0
                    ? rise(readings, inOrder)
                    : repeats.rows()
                            .filter(repeats::isTimed)
                            .mapToObj(repeat -> rise(
                                    readings, during(readings, inOrder, repeats.start(repeat), repeats.end(repeat))))
                            .reduce(NONE, (one, other) -> one.with(other, Math::max));
            all = all.with(pool, Long::sum);
        }
        return all;
    }

    private PoolPeaks with(PoolPeaks other, LongBinaryOperator join) {
        return new PoolPeaks(
                join.applyAsLong(sureBytes, other.sureBytes), join.applyAsLong(highestBytes, other.highestBytes));
    }

    /** Gauges are read just after a repeat's end, so the first reading from then on is still its own. */
    private static List<Integer> during(Table readings, List<Integer> all, long startNanos, long endNanos) {
        int from = Search.first(all, row -> readings.start(row) > startNanos);
        int until = Search.first(all, row -> readings.start(row) >= endNanos);
        return all.subList(from, Math.max(from, Math.min(all.size(), until + 1)));
    }

    private static PoolPeaks rise(Table readings, List<Integer> rows) {
        PoolPeaks peaks = NONE;
        long level = 0;
        long lastPeriodic = 0;
        for (int row : rows) {
            level += readings.get(row, Column.ALLOCATED_CHANGE);
            boolean isPeriodic = readings.has(row, Column.PERIODIC);
            peaks = peaks.with(new PoolPeaks(isPeriodic ? Math.min(level, lastPeriodic) : level, level), Math::max);
            lastPeriodic = isPeriodic ? level : Math.min(level, lastPeriodic);
        }
        return peaks;
    }
}
