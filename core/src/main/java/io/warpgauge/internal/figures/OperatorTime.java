package io.warpgauge.internal.figures;

import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The kernels, copies and memsets that were launched inside the ranges or operators of one name.
 *
 * @param selfNanos of the work for which it is the innermost
 */
public record OperatorTime(String name, long count, long launches, long selfNanos, long totalNanos) {
    private OperatorTime plus(OperatorTime other) {
        return new OperatorTime(
                name,
                count + other.count,
                launches + other.launches,
                selfNanos + other.selfNanos,
                totalNanos + other.totalNanos);
    }

    /** Returns those that own any work, with the most time of their own first. */
    public static List<OperatorTime> of(ProfileData data) {
        Owners owners = new Owners(data, () -> Owners.launchesOf(data));
        if (owners.isEmpty() || !data.has(Capability.TIMING)) {
            return List.of();
        }
        Map<CallStack, long[]> byPath = new HashMap<>();
        data.workTables()
                .forEach(table -> table.rows().forEach(row -> {
                    CallStack path = owners.of(table.correlation(row));
                    if (path != null) {
                        long[] sums = byPath.computeIfAbsent(path, unused -> new long[2]);
                        sums[0] += table.kind() == RowKind.KERNEL ? 1 : 0;
                        sums[1] += table.isTimed(row) ? table.nanos(row) : 0;
                    }
                }));
        Map<String, OperatorTime> byName = new HashMap<>();
        byPath.forEach((path, sums) -> path.frames().stream()
                .distinct()
                .forEach(name -> byName.merge(
                        name,
                        new OperatorTime(name, 0, sums[0], name.equals(path.frame()) ? sums[1] : 0, sums[1]),
                        OperatorTime::plus)));
        for (Table spans : List.of(data.table(RowKind.RANGE), data.table(RowKind.OPERATOR))) {
            for (int[] rows : spans.rowsByName()) {
                long count = Arrays.stream(rows).filter(spans::isTimed).count();
                byName.computeIfPresent(
                        spans.name(rows[0]), (name, time) -> time.plus(new OperatorTime(name, count, 0, 0, 0)));
            }
        }
        return byName.values().stream()
                .sorted(Comparator.comparingLong((OperatorTime each) -> -each.selfNanos)
                        .thenComparingLong(each -> -each.totalNanos)
                        .thenComparing(OperatorTime::name))
                .toList();
    }
}
