package io.warpgauge.internal.baseline;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The memory of a whole test that repeats. What a first call or a set-up allocates is in no repeat, and not outside them. */
final class TestMemory {
    private TestMemory() {}

    static Map<String, Baseline.Count> of(ProfileData data) {
        Map<CountKind, Double> bytes = new EnumMap<>(CountKind.class);
        if (data.has(Capability.ALLOCATIONS)) {
            Allocations all = Allocations.of(data);
            bytes.put(CountKind.TEST_PEAK, (double) all.peakBytes());
            bytes.put(CountKind.TEST_PINNED_PEAK, (double) all.peakPinnedBytes());
        }
        boolean hasPools = !MemoryUse.pools(data).orElse(List.of()).isEmpty();
        if (hasPools) {
            PoolPeaks peaks = PoolPeaks.of(data.table(RowKind.POOL), new Table(RowKind.REPEAT));
            bytes.put(CountKind.TEST_POOL_PEAK, (double) peaks.sureBytes());
            bytes.put(CountKind.TEST_POOL_HIGHEST, (double) peaks.highestBytes());
        }
        Measured<Long> leaked = MemoryUse.leakedBytes(data);
        if (leaked.isPresent()) {
            bytes.put(CountKind.TEST_LEAKED, (double) leaked.get());
            bytes.put(
                    CountKind.GROWTH,
                    Arrays.stream(data.table(RowKind.REPEAT).rowsByName())
                            .mapToDouble(series -> growth(data, series, hasPools))
                            .sum());
        }
        return bytes.entrySet().stream()
                .collect(Collectors.toMap(
                        each -> each.getKey().label(), each -> Baseline.Count.exactly(each.getValue())));
    }

    /** Returns the least that memory grows from one repeat's start to the next's, over the last three steps of a series. */
    private static double growth(ProfileData data, int[] series, boolean hasPools) {
        Table marks = data.table(RowKind.REPEAT);
        Table readings = data.table(RowKind.POOL);
        return IntStream.range(Math.max(1, series.length - 3), series.length)
                .mapToLong(place -> {
                    int from = series[place - 1];
                    int to = series[place];
                    long ofDriver = Allocations.ofEach(
                                    data,
                                    1,
                                    (table, row) -> table.correlation(row) >= marks.get(from, Column.FIRST_CALL)
                                                    && table.correlation(row) < marks.get(to, Column.FIRST_CALL)
                                            ? 0
                                            : -1)
                            .get(0)
                            .grownBytes();
                    long ofPools = !hasPools
                            ? 0
                            : readings.rows()
                                    .filter(row -> readings.start(row) > marks.start(from)
                                            && readings.start(row) <= marks.start(to))
                                    .mapToLong(row -> readings.get(row, Column.ALLOCATED_CHANGE))
                                    .sum();
                    return Math.max(0, Math.max(ofDriver, ofPools));
                })
                .min()
                .orElse(0);
    }
}
