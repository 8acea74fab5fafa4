package io.warpgauge.replay;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.figures.ApiNames;
import io.warpgauge.internal.figures.WorkNames;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Turns one profile's rows into linked events. */
final class ProfileEvents {
    private final ProfileData data;
    private final int process;
    private final long shiftNanos;
    private final List<TraceEvent> events = new ArrayList<>();
    private final List<CallEvent> outerCalls = new ArrayList<>();
    private final Map<Long, CallEvent> callByCorrelation = new HashMap<>();
    private final List<WorkEvent> work = new ArrayList<>();

    private ProfileEvents(ProfileData data, int process, long shiftNanos) {
        this.data = data;
        this.process = process;
        this.shiftNanos = shiftNanos;
    }

    /** At one instant, ranges come first, and then calls, work and the rest. */
    static List<TraceEvent> of(GpuProfile profile, int process, long shiftNanos) {
        ProfileEvents all = new ProfileEvents(profile.data(), process, shiftNanos);
        all.addRanges();
        all.addCalls();
        all.addWork();
        all.events.addAll(new Waits(all.data, all.work).link(all.outerCalls));
        all.chainCalls();
        all.linkEdges();
        Turns.link(all.outerCalls);
        Migrations.link(all.work, all.outerCalls);
        all.addNotes();
        return all.events;
    }

    private void addRanges() {
        Table ranges = data.table(RowKind.RANGE);
        Map<Long, TraceEvent> lastOnThread = new HashMap<>();
        Consumer<TraceEvent> add = event -> {
            event.follows = lastOnThread.put(event.place.thread(), event);
            events.add(event);
        };
        // Of ranges that end together, the one that opened last closes first.
        List<Integer> rows = timedRows(ranges, Comparator.<Integer>comparingLong(row -> -ranges.end(row)));
        List<EnterEvent> entered = new ArrayList<>();
        PriorityQueue<Integer> open =
                new PriorityQueue<>(Comparator.<Integer>comparingLong(place -> ranges.end(rows.get(place)))
                        .thenComparing(Comparator.reverseOrder()));
        for (int place = 0; place <= rows.size(); place++) {
            while (!open.isEmpty()
                    && (place == rows.size()
                            || ranges.end(rows.get(open.element())) <= ranges.start(rows.get(place)))) {
                int closing = open.remove();
                add.accept(new LeaveEvent(entered.get(closing), ranges.end(rows.get(closing)) + shiftNanos));
            }
            if (place < rows.size()) {
                int row = rows.get(place);
                entered.add(new EnterEvent(placeOf(ranges, row, ranges.start(row)), ranges.name(row)));
                add.accept(entered.get(place));
                open.add(place);
            }
        }
    }

    private void addCalls() {
        Table calls = data.table(RowKind.API_CALL);
        Map<Long, CallEvent> lastOnThread = new HashMap<>();
        for (int row : timedRows(
                calls,
                Comparator.<Integer>comparingLong(calls::correlation)
                        .thenComparingLong(row -> -calls.end(row))
                        .thenComparing(row -> !ApiNames.isRuntime(calls.name(row))))) {
            CallEvent call =
                    new CallEvent(placeOf(calls, row, calls.end(row)), calls.name(row), CallKind.of(calls, row));
            CallEvent last = lastOnThread.get(call.place.thread());
            if (last != null && isInside(call, last)) {
                call.outer = last;
                call.follows = last;
            } else {
                lastOnThread.put(call.place.thread(), call);
                outerCalls.add(call);
            }
            if (calls.has(row, Column.CORRELATION)) {
                callByCorrelation.putIfAbsent(
                        calls.correlation(row), call.outer().orElse(call));
            }
            events.add(call);
        }
    }

    private static boolean isInside(CallEvent call, CallEvent last) {
        long correlation = Waits.correlationOf(call);
        return call.endNanos() <= last.endNanos()
                && ((correlation != Row.ABSENT && correlation == Waits.correlationOf(last))
                        || (call.timeNanos() < last.endNanos() && call.timeNanos() > last.timeNanos())
                        || (call.timeNanos() < last.endNanos()
                                && ApiNames.isRuntime(last.name())
                                && !ApiNames.isRuntime(call.name())));
    }

    private void addWork() {
        for (Table table : data.workTables()) {
            table.rows()
                    .filter(table::isTimed)
                    .forEach(row -> work.add(
                            new WorkEvent(placeOf(table, row, table.end(row)), nameOf(table, row), table.device(row))));
        }
        work.sort(Comparator.comparingLong(WorkEvent::timeNanos).thenComparingLong(Waits::correlationOf));
        Map<Waits.StreamKey, WorkEvent> lastOnStream = new HashMap<>();
        for (WorkEvent each : work) {
            each.launchedBy(callByCorrelation.get(Waits.correlationOf(each)));
            if (each.place.stream() != Row.ABSENT) {
                each.waitFor(lastOnStream.put(Waits.StreamKey.of(each), each));
            }
        }
        events.addAll(work);
    }

    private void chainCalls() {
        Map<Long, TraceEvent> lastOnThread = new HashMap<>();
        outerCalls.forEach(call -> call.waitFor(lastOnThread.put(call.place.thread(), call.end())));
    }

    /**
     * A live window has a hole where Warpgauge stopped the code. If it first had to wait for the GPU, the window ends there with
     * the work that it waited for, and each thread's next call waited for that work as it would have for a synchronisation.
     */
    private void linkEdges() {
        Intervals window = data.window();
        if (window.size() < 2 || !data.origin().source().equals(Origin.LIVE)) {
            return;
        }
        NavigableMap<Long, WorkEvent> byEnd = new TreeMap<>();
        for (WorkEvent each : work) {
            int piece = window.indexOf(each.endNanos() - shiftNanos);
            if (piece >= 0 && window.end(piece) == each.endNanos() - shiftNanos) {
                byEnd.put(each.endNanos(), each);
            }
        }
        Map<Long, Long> lastOnThread = new HashMap<>();
        for (CallEvent call : outerCalls) {
            Map.Entry<Long, WorkEvent> before = byEnd.floorEntry(call.timeNanos());
            Long last = lastOnThread.put(call.place.thread(), call.endNanos());
            if (before != null && (last == null || last < before.getKey())) {
                call.waitFor(before.getValue());
            }
        }
    }

    private void addNotes() {
        for (RowKind kind : List.of(
                RowKind.SYNCHRONIZATION,
                RowKind.ALLOCATION,
                RowKind.FREE,
                RowKind.FIRST_USE,
                RowKind.PAUSE,
                RowKind.SAMPLE)) {
            Table table = data.table(kind);
            table.rows()
                    .filter(row -> table.has(row, Column.START))
                    .forEach(row -> events.add(new NoteEvent(
                            placeOf(table, row, table.isTimed(row) ? table.end(row) : table.start(row)),
                            nameOf(table, row))));
        }
    }

    private static String nameOf(Table table, int row) {
        return switch (table.kind()) {
            case KERNEL, FIRST_USE -> table.name(row);
            case COPY -> WorkNames.ofCopy(table, row).intern();
            default -> Units.words(table.kind()).intern();
        };
    }

    private TraceEvent.Place placeOf(Table table, int row, long endNanos) {
        return new TraceEvent.Place(
                process,
                table.get(row, Column.THREAD),
                table.get(row, Column.STREAM),
                table.start(row) + shiftNanos,
                endNanos + shiftNanos,
                table,
                row);
    }

    private static List<Integer> timedRows(Table table, Comparator<Integer> ties) {
        return table.rows()
                .filter(table::isTimed)
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(table::start).thenComparing(ties))
                .toList();
    }
}
