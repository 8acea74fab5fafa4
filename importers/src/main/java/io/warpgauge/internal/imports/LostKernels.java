package io.warpgauge.internal.imports;

import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks a trace's launches against its kernels. Profilers drop kernels without saying so. */
final class LostKernels {
    private LostKernels() {}

    /**
     * Counts the launches that should have a kernel and don't. A launch that failed or was captured has none, and nor may
     * the last ones, whose kernels can have been queued still when the recording stopped.
     *
     * @param failedCalls the correlation ids of calls that returned an error, where the format says
     */
    static long count(Map<RowKind, Table> tables, Set<Long> failedCalls) {
        Table calls = tables.getOrDefault(RowKind.API_CALL, new Table(RowKind.API_CALL));
        Table kernels = tables.getOrDefault(RowKind.KERNEL, new Table(RowKind.KERNEL));
        long[] ran = kernels.rows().mapToLong(kernels::correlation).sorted().toArray();
        if (ran.length > 0 && ran[0] == Row.ABSENT) {
            // Any launch may be that kernel's.
            return 0;
        }
        List<Integer> without = new ArrayList<>();
        // Whatever was launched before a launch that ran, or before a wait for the device, has had its time.
        long settledNanos = Long.MIN_VALUE;
        int[][] rowsByName = calls.rowsByName();
        for (int name = 0; name < rowsByName.length; name++) {
            CallKind kind = CallKind.of(calls, rowsByName[name][0]);
            boolean launches = kind == CallKind.LAUNCH;
            boolean waits = kind == CallKind.WAIT_FOR_DEVICE || kind == CallKind.WAIT_FOR_STREAM;
            for (int row : launches || waits ? rowsByName[name] : new int[0]) {
                if (waits || Arrays.binarySearch(ran, calls.correlation(row)) >= 0) {
                    settledNanos = Math.max(settledNanos, calls.start(row));
                } else if (calls.has(row, Column.CORRELATION) && !failedCalls.contains(calls.correlation(row))) {
                    without.add(row);
                }
            }
        }
        if (without.isEmpty()) {
            return 0;
        }
        Intervals capturing = capturing(calls);
        long edgeNanos = ran.length == 0 ? Long.MAX_VALUE : settledNanos;
        return without.stream()
                .filter(row -> calls.start(row) <= edgeNanos && !capturing.contains(calls.start(row)))
                .map(calls::correlation)
                .distinct()
                .count();
    }

    private static Intervals capturing(Table calls) {
        Intervals.Builder capturing = new Intervals.Builder();
        Deque<Long> begun = new ArrayDeque<>();
        calls.rows()
                .filter(row -> calls.name(row).contains("Capture"))
                .boxed()
                .sorted(Comparator.comparingLong(calls::start))
                .forEachOrdered(row -> {
                    if (calls.name(row).contains("BeginCapture")) {
                        begun.add(calls.start(row));
                    } else if (calls.name(row).contains("EndCapture")) {
                        capturing.add(begun.isEmpty() ? Long.MIN_VALUE : begun.remove(), calls.start(row));
                    }
                });
        begun.forEach(start -> capturing.add(start, Long.MAX_VALUE));
        return capturing.build();
    }
}
