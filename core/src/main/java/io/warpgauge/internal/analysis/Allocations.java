package io.warpgauge.internal.analysis;

import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The driver's allocations in a window, module statics aside. */
public record Allocations(long count, long leakedCount, long leakedBytes) {
    private record Change(long nanos, long correlation, long address, long bytes, boolean frees) {}

    public static Allocations of(ProfileData data) {
        List<Change> changes = Stream.concat(changes(data.table(RowKind.ALLOCATION)), changes(data.table(RowKind.FREE)))
                // The driver reuses addresses, so a free must meet the allocation that came before it.
                .sorted(Comparator.comparingLong(Change::nanos).thenComparingLong(Change::correlation))
                .toList();
        Map<Long, Deque<Long>> live = new HashMap<>();
        for (Change change : changes) {
            Deque<Long> sizes = live.computeIfAbsent(change.address(), address -> new ArrayDeque<>(1));
            if (change.frees()) {
                sizes.pollFirst();
            } else {
                sizes.addLast(change.bytes());
            }
        }
        long[] leaked = live.values().stream()
                .flatMap(Deque::stream)
                .mapToLong(Long::longValue)
                .toArray();
        return new Allocations(
                changes.stream().filter(change -> !change.frees()).count(),
                leaked.length,
                Arrays.stream(leaked).sum());
    }

    private static Stream<Change> changes(Table table) {
        return table.rows()
                .filter(row -> !table.is(row, Column.MEMORY, MemoryKind.DEVICE_STATIC)
                        && !table.is(row, Column.MEMORY, MemoryKind.MANAGED_STATIC))
                .mapToObj(row -> new Change(
                        table.start(row),
                        table.correlation(row),
                        table.get(row, Column.ADDRESS),
                        Math.max(0, table.get(row, Column.BYTES)),
                        table.kind() == RowKind.FREE));
    }
}
