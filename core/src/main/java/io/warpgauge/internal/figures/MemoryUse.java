package io.warpgauge.internal.figures;

import io.warpgauge.Measured;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Leaks and peaks, from the driver's allocations and from the gauges of memory pools. */
public final class MemoryUse {
    /**
     * How far a pool rose above its level at the start of the window.
     *
     * @param driverBytes how much of the driver's unfreed memory the pool accounts for
     * @param peakDriverBytes the same at the peak
     */
    public record Pool(
            String name, long leakedBytes, long peakBytes, long driverBytes, long peakDriverBytes, int readings) {}

    /** The name of the gauge that is read without being registered. */
    public static final String AUTOMATIC_GAUGE = "cudf's RMM";

    private MemoryUse() {}

    /** Returns why a leak may be hidden, with the cure. Any gauge that the user registered is taken to cover the pools. */
    public static Optional<String> unseenPools(ProfileData data) {
        return Optional.ofNullable(data.missing().get(Capability.POOLS))
                .filter(reason -> data.table(RowKind.POOL).names().stream().allMatch(AUTOMATIC_GAUGE::equals))
                .map(
                        reason -> reason
                                + ", and a leak inside a pool can't be seen. Give MemoryGauge.register the bytes that its pool has handed out");
    }

    public static Measured<Long> leakedBytes(ProfileData data) {
        return pools(data)
                .flatMap(pools -> combine(data, pools, Pool::leakedBytes, Pool::driverBytes, Allocations::leakedBytes));
    }

    public static Measured<Long> peakBytes(ProfileData data) {
        return pools(data).flatMap(pools -> {
            Optional<Pool> unseen =
                    pools.stream().filter(pool -> pool.readings() < 2).findFirst();
            return unseen.isPresent()
                    ? Measured.absent(
                            "the gauge \"" + unseen.get().name()
                                    + "\" was read only as the window began and ended. Measure for longer, or call MemoryGauge.read at the peak")
                    : combine(data, pools, Pool::peakBytes, Pool::peakDriverBytes, Allocations::peakBytes);
        });
    }

    /** What the driver gave beyond the pools' share went around them, and still counts. */
    private static Measured<Long> combine(
            ProfileData data,
            List<Pool> pools,
            ToLongFunction<Pool> inPool,
            ToLongFunction<Pool> accounted,
            Function<Allocations, Long> ofDriver) {
        Measured<Long> driver = data.given(Capability.ALLOCATIONS, () -> ofDriver.apply(Allocations.of(data)));
        return pools.isEmpty()
                ? driver
                : Measured.of(pools.stream().mapToLong(inPool).sum()
                        + Math.max(
                                0,
                                driver.orElse(0L)
                                        - pools.stream().mapToLong(accounted).sum()));
    }

    public static Measured<List<Pool>> pools(ProfileData data) {
        Table table = data.table(RowKind.POOL);
        List<Pool> pools = new ArrayList<>();
        for (String name : table.names()) {
            int[] rows =
                    table.rows().filter(row -> table.name(row).equals(name)).toArray();
            long allocated = 0;
            long reserved = 0;
            long peakAllocated = 0;
            long peakReserved = 0;
            for (int row : rows) {
                if (!table.has(row, Column.ALLOCATED_CHANGE)) {
                    return Measured.absent("the memory gauge \"" + name + "\" threw, or gave a negative number");
                }
                allocated += table.get(row, Column.ALLOCATED_CHANGE);
                reserved += table.get(
                        row, table.has(row, Column.RESERVED_CHANGE) ? Column.RESERVED_CHANGE : Column.ALLOCATED_CHANGE);
                peakAllocated = Math.max(peakAllocated, allocated);
                peakReserved = Math.max(peakReserved, reserved);
            }
            int counted = rows.length
                    - (int) Arrays.stream(rows)
                            .limit(1)
                            .filter(row -> !data.window().isEmpty()
                                    && table.start(row) < data.window().start(0))
                            .count();
            pools.add(new Pool(
                    name, Math.max(0, allocated), peakAllocated, Math.max(0, reserved), peakReserved, counted));
        }
        return Measured.of(pools);
    }

    /**
     * Returns how much the pools grew in each of these timed rows. Gauges are read just after a repeat's end, so the first
     * reading from then on is still its own.
     */
    public static long[] poolGrowth(ProfileData data, Table spans) {
        Table readings = data.table(RowKind.POOL);
        long[] growth = new long[spans.size()];
        for (int[] rows : readings.rowsByName()) {
            NavigableMap<Long, Long> levels = new TreeMap<>();
            long level = 0;
            for (int row : rows) {
                level += readings.has(row, Column.ALLOCATED_CHANGE) ? readings.get(row, Column.ALLOCATED_CHANGE) : 0;
                levels.put(readings.start(row), level);
            }
            spans.rows().filter(spans::isTimed).forEach(span -> {
                Map.Entry<Long, Long> before = levels.floorEntry(spans.start(span));
                Map.Entry<Long, Long> after = levels.ceilingEntry(spans.end(span));
                growth[span] += after == null ? 0 : after.getValue() - (before == null ? 0 : before.getValue());
            });
        }
        return growth;
    }
}
