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
    private final ProfileData data;
    private final Intervals anyThread;
    private final Map<Long, Intervals> byThread = new HashMap<>();
    private final Intervals open;

    /** For each owned correlation id, the interval of {@link #open} in which its call was made. */
    private final Map<Long, Integer> owned = new HashMap<>();

    private RangeView(ProfileData data, String name) {
        this.data = data;
        Map<Long, Intervals.Builder> builders = new HashMap<>();
        Intervals.Builder all = new Intervals.Builder();
        for (Table ranges : List.of(data.table(RowKind.RANGE), data.table(RowKind.OPERATOR))) {
            ranges.rows()
                    .filter(row -> ranges.isTimed(row) && ranges.name(row).equals(name))
                    .forEach(row -> {
                        builders.computeIfAbsent(ranges.get(row, Column.THREAD), thread -> new Intervals.Builder())
                                .add(ranges.start(row), ranges.end(row));
                        all.add(ranges.start(row), ranges.end(row));
                    });
        }
        builders.forEach((thread, builder) -> byThread.put(thread, builder.build()));
        anyThread = byThread.getOrDefault(Row.ABSENT, Intervals.EMPTY);
        open = all.build();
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
        return new RangeView(data, name).build();
    }

    private ProfileData build() {
        Set<Long> placed = new HashSet<>();
        Owners.callsOf(data).forEach(call -> {
            placed.add(call.correlation());
            if (holds(anyThread, call) || holds(byThread.getOrDefault(call.thread(), Intervals.EMPTY), call)) {
                owned.put(call.correlation(), open.indexOf(call.start()));
            }
        });
        Map<RowKind, Table> tables = new EnumMap<>(RowKind.class);
        data.tables().forEach((kind, table) -> {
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
        return data.withEvents(window(tables), tables, losses(placed));
    }

    private static boolean holds(Intervals spans, Owners.Span call) {
        return spans.contains(call.start()) && spans.end(spans.indexOf(call.start())) >= call.end();
    }

    /** Each opening lasts until its work has ended, less the time in which only other work was running. */
    private Intervals window(Map<RowKind, Table> tables) {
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
        Intervals.Builder others = new Intervals.Builder();
        data.workTables()
                .forEach(table -> others.add(table, table.rows().filter(row -> devices.contains(table.device(row)))));
        return window.minus(others.build()).plus(Intervals.of(work));
    }

    private List<Loss> losses(Set<Long> placed) {
        List<Loss> losses = new ArrayList<>(data.losses());
        // Work that was already running when the range first opened can't be its own.
        long opened = open.isEmpty() ? Long.MIN_VALUE : open.start(0);
        long unplaced = data.workTables().stream()
                .mapToLong(table -> table.rows()
                        .filter(row -> !placed.contains(table.correlation(row)))
                        .filter(row -> !table.isTimed(row) || table.start(row) >= opened)
                        .count())
                .sum();
        if (unplaced > 0) {
            losses.add(new Loss(unplaced, "device work has no recorded API call, so its range is unknown"));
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
