package io.warpgauge.internal.baseline;

import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** Counts the work that is done in a costlier way than it might be, as by a blocking call, which no other count would show. */
final class Manners {
    private final ProfileData data;
    private final RepeatIndex repeats;
    private final Map<CountKind, long[]> sums = new EnumMap<>(CountKind.class);

    private Manners(ProfileData data, RepeatIndex repeats) {
        this.data = data;
        this.repeats = repeats;
    }

    /** Returns each repeat's counts, of the kinds that the recording shows. */
    static Map<CountKind, long[]> of(ProfileData data, RepeatIndex repeats) {
        Manners manners = new Manners(data, repeats);
        manners.countLaunchCalls();
        manners.countPageable();
        if (data.has(Capability.API_CALLS)) {
            manners.countCalls(CountKind.BLOCKING_COPIES, CallKind.BLOCKING_COPY);
            manners.countCalls(CountKind.BLOCKING_MEMSETS, CallKind.BLOCKING_FILL);
            manners.countCalls(CountKind.PLAIN_ALLOCATIONS, CallKind.ALLOCATE);
        }
        return manners.sums;
    }

    /** A graph's kernels all have the id of its one launch. */
    private void countLaunchCalls() {
        Table kernels = data.table(RowKind.KERNEL);
        if (kernels.rows().allMatch(row -> kernels.has(row, Column.CORRELATION))) {
            sums.put(CountKind.LAUNCH_CALLS, distinctCalls(kernels, row -> true));
        }
    }

    private void countPageable() {
        Table copies = data.table(RowKind.COPY);
        sums.put(
                CountKind.PAGEABLE_BYTES,
                repeats.sum(
                        copies,
                        row -> copies.is(row, Column.SOURCE, MemoryKind.PAGEABLE)
                                        || copies.is(row, Column.MEMORY, MemoryKind.PAGEABLE)
                                ? Math.max(0, copies.get(row, Column.BYTES))
                                : 0));
    }

    private void countCalls(CountKind count, CallKind kind) {
        Table calls = data.table(RowKind.API_CALL);
        sums.put(count, distinctCalls(calls, row -> CallKind.of(calls, row) == kind));
    }

    private long[] distinctCalls(Table table, IntPredicate fits) {
        Set<Long> seen = new HashSet<>();
        return repeats.sum(table, row -> fits.test(row) && seen.add(table.correlation(row)) ? 1 : 0);
    }
}
