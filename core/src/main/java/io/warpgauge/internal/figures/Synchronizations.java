package io.warpgauge.internal.figures;

import io.warpgauge.event.SynchronizationEvent.Kind;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Settles what counts as a synchronisation. CUPTI also reports queries as synchronisation records, many traces have
 * only the API calls, and a runtime call may be recorded beside the driver call inside it.
 */
public final class Synchronizations {
    private Synchronizations() {}

    public static long count(ProfileData data) {
        Table table = data.table(RowKind.SYNCHRONIZATION);
        return table.rows()
                .filter(row -> !table.is(row, Column.WAIT, Kind.STREAM_WAIT))
                .count();
    }

    /** Replaces the table of synchronisations with one that has exactly one row for each wait. */
    public static void reconcile(Map<RowKind, Table> tables) {
        if (!tables.containsKey(RowKind.API_CALL) && !tables.containsKey(RowKind.SYNCHRONIZATION)) {
            return;
        }
        Table calls = tables.getOrDefault(RowKind.API_CALL, new Table(RowKind.API_CALL));
        Table records = tables.getOrDefault(RowKind.SYNCHRONIZATION, new Table(RowKind.SYNCHRONIZATION));
        Set<Long> queries = new HashSet<>();
        IntStream.Builder blockingRows = IntStream.builder();
        for (int row = 0; row < calls.size(); row++) {
            CallKind kind = CallKind.of(calls, row);
            if (kindOf(kind).isPresent()) {
                blockingRows.add(row);
            } else if (kind == CallKind.QUERY) {
                queries.add(calls.correlation(row));
            }
        }
        List<Integer> waits = blockingRows
                .build()
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(row -> calls.get(row, Column.THREAD))
                        .thenComparingLong(calls::start)
                        .thenComparing(row -> !isRuntime(calls, row)))
                .toList();
        Map<Long, Long> outerCall = outerCalls(calls, waits);

        Table reconciled = new Table(RowKind.SYNCHRONIZATION);
        Set<Long> seen = new HashSet<>();
        Predicate<Long> isNew = id -> id == Row.ABSENT || seen.add(outerCall.getOrDefault(id, id));
        Row scratch = new Row();
        for (int row = 0; row < records.size(); row++) {
            long id = records.correlation(row);
            if (records.is(row, Column.WAIT, Kind.STREAM_WAIT) || (!queries.contains(id) && isNew.test(id))) {
                reconciled.add(records.load(row, scratch));
            }
        }
        for (int row : waits) {
            if (isNew.test(calls.correlation(row))) {
                reconciled.add(scratch.reset(RowKind.SYNCHRONIZATION)
                        .span(calls.start(row), calls.end(row))
                        .set(Column.CORRELATION, calls.correlation(row))
                        .set(Column.WAIT, kindOf(CallKind.of(calls, row)).orElseThrow()));
            }
        }
        tables.put(RowKind.SYNCHRONIZATION, reconciled);
    }

    /** Maps each driver call that ran inside a runtime call to that call, by correlation id. */
    private static Map<Long, Long> outerCalls(Table calls, List<Integer> byThreadAndStart) {
        Map<Long, Long> outerCall = new HashMap<>();
        int outer = -1;
        for (int row : byThreadAndStart) {
            if (isRuntime(calls, row)) {
                outer = row;
            } else if (outer >= 0
                    && calls.isTimed(row)
                    && calls.get(row, Column.THREAD) == calls.get(outer, Column.THREAD)
                    && calls.end(row) <= calls.end(outer)) {
                outerCall.put(calls.correlation(row), calls.correlation(outer));
            }
        }
        return outerCall;
    }

    private static boolean isRuntime(Table calls, int row) {
        return ApiNames.isRuntime(calls.name(row));
    }

    /** Returns what a call blocks on, if it is a synchronisation and that is known. */
    public static Optional<Kind> kindOf(CallKind call) {
        return switch (call) {
            case WAIT_FOR_DEVICE -> Optional.of(Kind.CONTEXT);
            case WAIT_FOR_STREAM -> Optional.of(Kind.STREAM);
            case WAIT_FOR_EVENT -> Optional.of(Kind.EVENT);
            default -> Optional.empty();
        };
    }
}
