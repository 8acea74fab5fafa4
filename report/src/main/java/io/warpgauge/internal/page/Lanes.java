package io.warpgauge.internal.page;

import io.warpgauge.event.GpuEvent;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.replay.ReturnEvent;
import io.warpgauge.replay.TraceEvent;
import io.warpgauge.replay.WorkEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The events of one or more processes in rows, none of which has two at the same time. The GPUs' rows come first. */
final class Lanes {
    static final int MOST_EVENTS = 250_000;
    /** Past this depth, events that overlap share a row. */
    private static final int DEEPEST = 8;

    private static final List<RowKind> DRAWN = List.of(
            RowKind.PAUSE,
            RowKind.FIRST_USE,
            RowKind.RANGE,
            RowKind.API_CALL,
            RowKind.KERNEL,
            RowKind.COPY,
            RowKind.MEMSET,
            RowKind.GRAPH);

    enum Role {
        GPU,
        WAITS,
        PAUSES,
        FIRST_USES,
        RANGES,
        CALLS
    }

    /** An event, with its times on the timeline's clock. */
    record Bar(long start, long end, Table table, int row) {}

    record Lane(String label, Role role, int member, List<Bar> bars) {}

    /** What the rows under one label hold. The owner is a device or a thread. */
    private record Track(Role role, int member, long owner, long stream) {
        static final Comparator<Track> ORDER = Comparator.<Track, Boolean>comparing(
                        track -> track.role != Role.GPU && track.role != Role.WAITS)
                .thenComparingInt(Track::member)
                .thenComparing(track -> track.role == Role.CALLS ? Role.RANGES : track.role)
                .thenComparingLong(Track::owner)
                .thenComparingLong(Track::stream)
                .thenComparing(Track::role);
    }

    private record Source(int member, Table table, boolean waits) {}

    final List<Member> members;
    final List<Lane> lanes = new ArrayList<>();
    /** These hold every event, those that are left out too, and every window. */
    final long startNanos;

    final long endNanos;
    /** How many events, the latest, aren't in a lane. */
    final long omitted;
    /** When the first of those starts, or else the end. */
    final long cutNanos;

    private final boolean byStream;
    private final Map<Track, List<Integer>> placesByTrack = new HashMap<>();

    /** Takes each member's waits for the others, if there are any, and whether each stream has rows of its own. */
    Lanes(List<Member> members, List<Table> waits, boolean byStream) {
        this.members = members;
        this.byStream = byStream;
        List<Source> sources = new ArrayList<>();
        for (int member = 0; member < members.size(); member++) {
            for (RowKind kind : DRAWN) {
                sources.add(new Source(member, members.get(member).data().table(kind), false));
            }
        }
        for (int member = 0; member < waits.size(); member++) {
            sources.add(new Source(member, waits.get(member), true));
        }
        long[] starts = sources.stream()
                .flatMapToLong(source -> source.table
                        .rows()
                        .filter(source.table::isTimed)
                        .mapToLong(row -> source.table.start(row) + shiftOf(source)))
                .sorted()
                .toArray();
        long cutOff = starts.length > MOST_EVENTS ? starts[MOST_EVENTS] : Long.MAX_VALUE;
        long first = starts.length == 0 ? Long.MAX_VALUE : starts[0];
        long last = Long.MIN_VALUE;
        long drawn = 0;
        Map<Track, List<Bar>> tracks = new HashMap<>();
        for (Source source : sources) {
            Table table = source.table;
            long shift = shiftOf(source);
            for (int row = 0; row < table.size(); row++) {
                if (table.isTimed(row)) {
                    last = Math.max(last, table.end(row) + shift);
                    if (table.start(row) + shift < cutOff) {
                        tracks.computeIfAbsent(trackOf(source, row), track -> new ArrayList<>())
                                .add(new Bar(table.start(row) + shift, table.end(row) + shift, table, row));
                        drawn++;
                    }
                }
            }
        }
        for (Member member : members) {
            Intervals window = member.data().window();
            if (!window.isEmpty()) {
                first = Math.min(first, window.start(0) + member.shiftNanos());
                last = Math.max(last, window.lastEnd() + member.shiftNanos());
            }
        }
        startNanos = first == Long.MAX_VALUE ? 0 : first;
        endNanos = Math.max(startNanos + 1, last);
        omitted = starts.length - drawn;
        cutNanos = Math.min(cutOff, endNanos);
        Map<Track, List<Bar>> ordered = new TreeMap<>(Track.ORDER);
        ordered.putAll(tracks);
        ordered.forEach(this::stack);
    }

    private long shiftOf(Source source) {
        return members.get(source.member).shiftNanos();
    }

    private Track trackOf(Source source, int row) {
        Table table = source.table;
        long thread = table.get(row, Column.THREAD);
        return switch (table.kind()) {
            case PAUSE -> new Track(Role.PAUSES, source.member, 0, 0);
            case FIRST_USE -> new Track(Role.FIRST_USES, source.member, 0, 0);
            case RANGE -> new Track(source.waits ? Role.WAITS : Role.RANGES, source.member, thread, 0);
            case API_CALL -> new Track(Role.CALLS, source.member, thread, 0);
            default ->
                new Track(
                        Role.GPU,
                        source.member,
                        table.device(row),
                        byStream ? table.get(row, Column.STREAM) : Row.ABSENT);
        };
    }

    private String labelOf(Track track) {
        // A joined profile has each process's number above the bits of its own thread ids. Some tools write an id as a
        // signed number.
        String thread = members.size() > 1 || (track.owner < 0 && track.owner >= Integer.MIN_VALUE)
                ? Integer.toUnsignedString((int) track.owner)
                : Long.toUnsignedString(track.owner);
        String own = switch (track.role) {
            case GPU -> "GPU " + track.owner + (track.stream == Row.ABSENT ? "" : " stream " + track.stream);
            case WAITS -> "Waiting";
            case PAUSES -> "JVM pauses";
            case FIRST_USES -> "Loading, JIT";
            case RANGES -> track.owner == Row.ABSENT ? "Ranges" : "Ranges " + thread;
            case CALLS -> track.owner == Row.ABSENT ? "Calls" : "Thread " + thread;
        };
        String member = members.get(track.member).label();
        return member.isEmpty() ? own : member + ": " + own;
    }

    private void stack(Track track, List<Bar> bars) {
        bars.sort(Comparator.comparingLong(Bar::start)
                .thenComparing(Comparator.comparingLong(Bar::end).reversed()));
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
        List<Integer> places = new ArrayList<>();
        for (List<Bar> row : rows) {
            lanes.add(new Lane(places.isEmpty() ? labelOf(track) : "", track.role, track.member, row));
            places.add(lanes.size() - 1);
        }
        placesByTrack.put(track, places);
    }

    /** Returns the place of the lane that has a call or work of one profile, or -1 if its thread or stream has no lane. */
    int placeOf(TraceEvent event) {
        long thread = event.thread().orElse(Row.ABSENT);
        Track track = event instanceof WorkEvent work
                ? new Track(
                        Role.GPU,
                        Member.placeOf(
                                work.source().flatMap(GpuEvent::correlationId).orElse(Row.ABSENT), members.size()),
                        work.deviceId(),
                        work.stream().orElse(Row.ABSENT))
                : new Track(Role.CALLS, Member.placeOf(thread, members.size()), thread, 0);
        List<Integer> places = placesByTrack.getOrDefault(track, List.of(-1));
        if (places.size() > 1) {
            long start = (event instanceof ReturnEvent end ? end.call() : event).timeNanos();
            for (int place : places) {
                List<Bar> bars = lanes.get(place).bars();
                Bar sought = new Bar(start, start, bars.get(0).table(), 0);
                if (Collections.binarySearch(bars, sought, Comparator.comparingLong(Bar::start)) >= 0) {
                    return place;
                }
            }
        }
        return places.get(0);
    }
}
