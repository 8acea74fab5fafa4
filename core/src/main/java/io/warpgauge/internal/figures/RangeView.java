package io.warpgauge.internal.figures;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.stream.Stream;

/** The part of a profile that a named range owns: what was caused by the API calls made while it was open. */
public final class RangeView {
    private static final Set<RowKind> OF_THE_HOST =
            Set.of(RowKind.API_CALL, RowKind.LAUNCHED, RowKind.OPERATOR, RowKind.CALL_SITE);

    private final ProfileData data;
    private final boolean onlyWork;
    private final List<Owners.Span> calls;

    /** The starts of the work whose call wasn't recorded. */
    private final long[] unplaced;

    private final Map<Set<Integer>, Intervals> busy = new HashMap<>();

    /** When the ranges of one name were open. */
    private static final class Openings {
        final Map<Long, Intervals> byThread = new HashMap<>();
        final Intervals anyThread;
        final Intervals open;

        Openings(ProfileData data, String name) {
            Map<Long, Intervals.Builder> builders = new HashMap<>();
            Intervals.Builder all = new Intervals.Builder();
            for (Table ranges : List.of(data.table(RowKind.RANGE), data.table(RowKind.OPERATOR))) {
                int named = ranges.names().indexOf(name);
                for (int row = 0; named >= 0 && row < ranges.size(); row++) {
                    if (ranges.get(row, Column.NAME) == named && ranges.isTimed(row)) {
                        builders.computeIfAbsent(ranges.get(row, Column.THREAD), thread -> new Intervals.Builder())
                                .add(ranges.start(row), ranges.end(row));
                        all.add(ranges.start(row), ranges.end(row));
                    }
                }
            }
            builders.forEach((thread, builder) -> byThread.put(thread, builder.build()));
            anyThread = byThread.getOrDefault(Row.ABSENT, Intervals.EMPTY);
            open = all.build();
        }

        boolean own(Owners.Span call) {
            return open.contains(call.start())
                    && (holds(anyThread, call) || holds(byThread.getOrDefault(call.thread(), Intervals.EMPTY), call));
        }
    }

    private RangeView(ProfileData data, boolean onlyWork) {
        this.data = data;
        this.onlyWork = onlyWork;
        calls = (onlyWork ? Owners.launchesOf(data) : Owners.callsOf(data)).toList();
        long[] placed =
                calls.stream().mapToLong(Owners.Span::correlation).sorted().toArray();
        unplaced = data.workTables().stream()
                .flatMapToLong(table -> table.rows()
                        .filter(row -> Arrays.binarySearch(placed, table.correlation(row)) < 0)
                        .mapToLong(row -> table.isTimed(row) ? table.start(row) : Long.MAX_VALUE))
                .toArray();
    }

    /** Returns a view for many ranges in turn, whose parts have the device's work and not the host's calls. */
    public static RangeView ofWork(ProfileData data) {
        return new RangeView(data, true);
    }

    public static List<String> names(ProfileData data) {
        Table ranges = data.table(RowKind.RANGE);
        return ranges.rows()
                .boxed()
                .sorted(Comparator.comparingLong(ranges::start))
                .map(ranges::name)
                .distinct()
                .toList();
    }

    public static ProfileData of(ProfileData data, String name) {
        return new RangeView(data, false).select(name);
    }

    public ProfileData select(String name) {
        if (!data.has(Capability.DEVICE_WORK)) {
            return data;
        }
        if (!data.has(Capability.API_CALLS) && data.table(RowKind.LAUNCHED).size() == 0) {
            return ProfileData.unavailable(
                    data.origin(),
                    "a range needs API calls to know its work, and "
                            + data.require(Capability.API_CALLS).reason());
        }
        List<String> operators = data.table(RowKind.OPERATOR).names();
        if (!data.table(RowKind.RANGE).names().contains(name) && !operators.contains(name)) {
            throw new NoSuchElementException("No range is named \"" + name + "\". "
                    + Candidates.list(
                            "ranges",
                            Stream.concat(names(data).stream(), operators.stream())
                                    .toList()));
        }
        return build(new Openings(data, name));
    }

    private ProfileData build(Openings openings) {
        Intervals open = openings.open;
        // For each owned correlation id, the interval in which its call was made.
        Map<Long, Integer> owned = new HashMap<>();
        for (Owners.Span call : calls) {
            if (openings.own(call)) {
                owned.put(call.correlation(), open.indexOf(call.start()));
            }
        }
        Map<RowKind, Table> tables = new EnumMap<>(RowKind.class);
        data.tables().forEach((kind, table) -> {
            if (onlyWork && OF_THE_HOST.contains(kind)) {
                return;
            }

            boolean caused = kind.columns().contains(Column.CORRELATION);
            // A pause can begin before a range opens on another thread, and matters only where it meets the window.
            boolean always = kind == RowKind.PAUSE
                    || kind == RowKind.REPEAT
                    || kind == RowKind.REPEATING
                    || !kind.columns().contains(Column.START);
            tables.put(
                    kind,
                    table.select(table.rows()
                            .filter(row -> caused
                                    ? owned.containsKey(table.correlation(row))
                                    : always || open.contains(table.start(row)))));
        });
        return data.withEvents(window(tables, open, owned), tables, losses(open));
    }

    private static boolean holds(Intervals spans, Owners.Span call) {
        return spans.contains(call.start()) && spans.end(spans.indexOf(call.start())) >= call.end();
    }

    /** Each opening lasts until its work has ended, less the time in which only other work was running. */
    private Intervals window(Map<RowKind, Table> tables, Intervals open, Map<Long, Integer> owned) {
        List<Table> work = ProfileData.workTables(tables);
        Intervals.Builder extended = new Intervals.Builder().add(open);
        for (Table table : work) {
            table.rows()
                    .filter(table::isTimed)
                    .forEach(row -> extended.add(
                            open.start(requireNonNull(owned.get(table.correlation(row)))), table.end(row)));
        }
        Intervals window = extended.build();
        if (isLive()) {
            window = window.within(data.window());
        }
        Set<Integer> devices = new HashSet<>();
        work.forEach(table -> table.rows().forEach(row -> devices.add(table.device(row))));
        return window.minus(busy.computeIfAbsent(devices, this::busyOn)).plus(Intervals.of(work));
    }

    private Intervals busyOn(Set<Integer> devices) {
        Intervals.Builder all = new Intervals.Builder();
        data.workTables()
                .forEach(table -> all.add(table, table.rows().filter(row -> devices.contains(table.device(row)))));
        return all.build();
    }

    private List<Loss> losses(Intervals open) {
        List<Loss> losses = new ArrayList<>(data.losses());
        // Work that was already running when the range first opened can't be its own.
        long opened = open.isEmpty() ? Long.MIN_VALUE : open.start(0);
        long unknown = Arrays.stream(unplaced).filter(start -> start >= opened).count();
        if (unknown > 0) {
            losses.add(new Loss(unknown, "device work has no recorded API call, so its range is unknown"));
        }
        if (!data.clock().isSound()) {
            losses.add(Loss.unknown(
                    "work can't be assigned to ranges, as " + data.clock().describe()));
        }
        return losses;
    }

    private boolean isLive() {
        return data.origin().source().equals(Origin.LIVE);
    }
}
