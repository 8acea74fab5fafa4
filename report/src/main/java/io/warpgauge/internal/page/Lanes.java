package io.warpgauge.internal.page;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A profile's events in rows, none of which has two at the same time. */
final class Lanes {
    static final int MOST_EVENTS = 250_000;
    /** Past this depth, events that overlap share a row. */
    private static final int DEEPEST = 8;

    private static final List<RowKind> ORDER = List.of(
            RowKind.PAUSE,
            RowKind.FIRST_USE,
            RowKind.RANGE,
            RowKind.API_CALL,
            RowKind.KERNEL,
            RowKind.COPY,
            RowKind.MEMSET,
            RowKind.GRAPH);

    record Bar(Table table, int row) {
        long start() {
            return table.start(row);
        }

        long end() {
            return table.end(row);
        }
    }

    record Lane(String label, List<Bar> bars) {}

    private record Track(int rank, long owner, long number, String label) {}

    final List<Lane> lanes = new ArrayList<>();
    final long startNanos;
    final long endNanos;
    /** How many events, the latest, aren't in a lane. */
    final long omitted;

    Lanes(ProfileData data) {
        long[] starts = ORDER.stream()
                .map(data::table)
                .flatMapToLong(table -> table.rows().filter(table::isTimed).mapToLong(table::start))
                .sorted()
                .toArray();
        long cutOff = starts.length > MOST_EVENTS ? starts[MOST_EVENTS] : Long.MAX_VALUE;
        List<Bar> bars = ORDER.stream()
                .map(data::table)
                .flatMap(table -> table.rows()
                        .filter(row -> table.isTimed(row) && table.start(row) < cutOff)
                        .mapToObj(row -> new Bar(table, row)))
                .sorted(Comparator.comparingLong(Bar::start)
                        .thenComparing(Comparator.comparingLong(Bar::end).reversed()))
                .toList();
        omitted = (long) starts.length - bars.size();
        startNanos = bars.isEmpty() ? 0 : bars.get(0).start();
        endNanos =
                Math.max(startNanos + 1, bars.stream().mapToLong(Bar::end).max().orElse(0));
        bars.stream().collect(Collectors.groupingBy(Lanes::trackOf)).entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(Track::rank)
                        .thenComparingLong(Track::owner)
                        .thenComparingLong(Track::number)))
                .forEachOrdered(track -> stack(track.getKey().label(), track.getValue()));
    }

    private static Track trackOf(Bar bar) {
        RowKind kind = bar.table().kind();
        long thread = bar.table().get(bar.row(), Column.THREAD);
        long stream = bar.table().get(bar.row(), Column.STREAM);
        int device = bar.table().device(bar.row());
        return switch (kind) {
            case PAUSE -> new Track(0, 0, 0, "JVM pauses");
            case FIRST_USE -> new Track(1, 0, 0, "Loading, JIT");
            case RANGE -> new Track(2, thread, 0, thread == Row.ABSENT ? "Ranges" : "Ranges " + thread);
            case API_CALL -> new Track(2, thread, 1, thread == Row.ABSENT ? "Calls" : "Thread " + thread);
            default ->
                new Track(3, device, stream, "GPU " + device + (stream == Row.ABSENT ? "" : " stream " + stream));
        };
    }

    private void stack(String label, List<Bar> bars) {
        List<List<Bar>> rows = new ArrayList<>();
        for (Bar bar : bars) {
            int depth = 0;
            while (depth < rows.size()
                    && depth < DEEPEST
                    && rows.get(depth).get(rows.get(depth).size() - 1).end() > bar.start()) {
                depth++;
            }
            if (depth == rows.size()) {
                rows.add(new ArrayList<>());
            }
            rows.get(depth).add(bar);
        }
        IntStream.range(0, rows.size()).forEach(depth -> lanes.add(new Lane(depth == 0 ? label : "", rows.get(depth))));
    }
}
