package io.warpgauge.internal.figures;

import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ranges and operators that were open around each call, from the outermost to the innermost. */
public final class Owners {
    /** Ranges that overlap without nesting can pile up. */
    private static final int DEEPEST = 200;

    /** A stretch of one thread, or of every thread. A call's has no name. */
    record Span(long start, long end, long thread, long openedBy, long correlation, String name) {}

    private final Map<Long, CallStack> byCall = new HashMap<>();

    public Owners(ProfileData data) {
        this(data, () -> callsOf(data));
    }

    Owners(ProfileData data, Supplier<Stream<Span>> wanted) {
        Map<Long, List<Span>> owners = spansOf(data).collect(Collectors.groupingBy(Span::thread));
        if (!owners.isEmpty()) {
            Map<CallStack, CallStack> shared = new HashMap<>();
            wanted.get()
                    .collect(Collectors.groupingBy(Span::thread))
                    .forEach((thread, calls) -> sweep(
                            Stream.of(thread, Row.ABSENT)
                                    .distinct()
                                    .flatMap(each -> owners.getOrDefault(each, List.of()).stream())
                                    .sorted(Comparator.comparingLong(Span::start)
                                            .thenComparingLong(span -> -span.end))
                                    .toList(),
                            calls,
                            shared));
        }
    }

    private static Stream<Span> spansOf(ProfileData data) {
        return Stream.of(RowKind.RANGE, RowKind.OPERATOR)
                .map(data::table)
                .flatMap(table -> table.rows()
                        .filter(table::isTimed)
                        .mapToObj(row -> new Span(
                                table.start(row),
                                table.end(row),
                                table.get(row, Column.THREAD),
                                table.kind() == RowKind.RANGE ? table.get(row, Column.OPENED_BY) : Row.ABSENT,
                                Row.ABSENT,
                                table.name(row))));
    }

    static Stream<Span> callsOf(ProfileData data) {
        return callsOf(data, correlation -> true);
    }

    /** Returns the calls that caused work on a device. */
    static Stream<Span> launchesOf(ProfileData data) {
        long[] ofWork = data.workTables().stream()
                .flatMapToLong(table -> table.rows().mapToLong(table::correlation))
                .sorted()
                .toArray();
        return callsOf(data, correlation -> Arrays.binarySearch(ofWork, correlation) >= 0);
    }

    /** A call goes by its middle, which is furthest from the error between the JVM's clock and the recorder's. */
    private static Stream<Span> callsOf(ProfileData data, LongPredicate wanted) {
        return Stream.of(RowKind.API_CALL, RowKind.LAUNCHED)
                .map(data::table)
                .flatMap(table -> table.rows()
                        .filter(row -> table.isTimed(row)
                                && table.has(row, Column.CORRELATION)
                                && wanted.test(table.correlation(row)))
                        .mapToObj(row -> {
                            long middle = table.start(row) + table.nanos(row) / 2;
                            boolean isCall = table.kind() == RowKind.API_CALL;
                            return new Span(
                                    isCall ? middle : table.start(row),
                                    isCall ? middle : table.end(row),
                                    table.get(row, Column.THREAD),
                                    Row.ABSENT,
                                    table.correlation(row),
                                    "");
                        }));
    }

    private void sweep(List<Span> owners, List<Span> calls, Map<CallStack, CallStack> shared) {
        calls.sort(Comparator.comparingLong(Span::start));
        List<Span> open = new ArrayList<>();
        int next = 0;
        for (Span call : calls) {
            for (; next < owners.size() && owners.get(next).start <= call.start; next++) {
                open.add(owners.get(next));
            }
            open.removeIf(owner -> owner.end < call.start);
            CallStack path = null;
            // Another thread's range owns the call too, but lies outside those of the call's own thread.
            for (boolean foreign : new boolean[] {true, false}) {
                for (Span owner : open.subList(Math.max(0, open.size() - DEEPEST), open.size())) {
                    if (owner.end >= call.end
                            && foreign == (owner.openedBy != Row.ABSENT && owner.openedBy != call.thread)) {
                        path = shared.computeIfAbsent(new CallStack(path, owner.name), first -> first);
                    }
                }
            }
            if (path != null) {
                byCall.put(call.correlation, path);
            }
        }
    }

    public @Nullable CallStack of(long correlation) {
        return byCall.get(correlation);
    }

    public boolean isEmpty() {
        return byCall.isEmpty();
    }
}
