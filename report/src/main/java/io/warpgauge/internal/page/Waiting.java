package io.warpgauge.internal.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.analysis.LateSenders;
import io.warpgauge.analysis.Meeting;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.replay.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Who waited for whom among a timeline's members: at each collective, or if none was matched, for the last to finish. */
final class Waiting {
    private static final int MOST_MEETINGS = 10;

    private record Wait(long startNanos, long nanos) {}

    /** Members go by their places. */
    private record Stop(String what, int last, Map<Integer, Wait> waits) {
        long totalNanos() {
            return waits.values().stream().mapToLong(Wait::nanos).sum();
        }
    }

    private final List<Member> members;
    private final List<Stop> stops = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final boolean atCollectives;

    Waiting(List<Member> members) {
        this.members = members;
        if (members.size() > 1) {
            findCollectives();
        }
        atCollectives = !stops.isEmpty();
        if (members.size() > 1 && !atCollectives) {
            findEnd();
        }
    }

    /** Only the collectives are linked, so this needs little memory however long the recordings are. */
    private void findCollectives() {
        List<GpuProfile> profiles = members.stream()
                .map(member -> GpuProfile.fromData(collectivesOf(member.data())))
                .toList();
        Trace trace = Trace.of(profiles);
        Map<Integer, Integer> places = new HashMap<>();
        trace.profiles().forEach((process, profile) -> places.put(process, profiles.indexOf(profile)));
        LateSenders late = LateSenders.of(trace);
        warnings.addAll(late.warnings());
        for (Meeting meeting : late.collectives()) {
            Map<Integer, Wait> waits = new TreeMap<>();
            meeting.waitNanos()
                    .forEach((process, nanos) -> waits.put(
                            places.get(process),
                            new Wait(requireNonNull(meeting.enteredNanos().get(process)), nanos)));
            stops.add(new Stop(
                    KernelNames.baseName(meeting.last().name()),
                    requireNonNull(places.get(meeting.last().process())),
                    waits));
        }
    }

    private static ProfileData collectivesOf(ProfileData data) {
        Table kernels = data.table(RowKind.KERNEL);
        int[][] rows = kernels.rowsByName();
        Table collectives = kernels.select(IntStream.range(0, rows.length)
                .filter(name -> KernelNames.isCollective(kernels.names().get(name)))
                .flatMap(name -> IntStream.of(rows[name])));
        return data.withEvents(data.window(), Map.of(RowKind.KERNEL, collectives), data.losses());
    }

    private void findEnd() {
        Map<Integer, Long> ends = new TreeMap<>();
        for (int place = 0; place < members.size(); place++) {
            Intervals busy = Intervals.of(members.get(place).data().workTables());
            if (!busy.isEmpty()) {
                ends.put(place, busy.lastEnd() + members.get(place).shiftNanos());
            }
        }
        ends.entrySet().stream().max(Map.Entry.comparingByValue()).ifPresent(last -> {
            Map<Integer, Wait> waits = new TreeMap<>();
            ends.forEach((place, end) -> waits.put(place, new Wait(end, last.getValue() - end)));
            waits.remove(last.getKey());
            stops.add(new Stop("the end of the work", last.getKey(), waits));
        });
    }

    /** Returns each member's waits as named ranges, on its own clock. */
    List<Table> tables() {
        List<Table> tables =
                members.stream().map(member -> new Table(RowKind.RANGE)).toList();
        Row row = new Row();
        for (Stop stop : stops) {
            String name = "Waiting for " + members.get(stop.last()).label() + " at " + stop.what();
            stop.waits().forEach((place, wait) -> {
                long start = wait.startNanos() - members.get(place).shiftNanos();
                tables.get(place).add(row.reset(RowKind.RANGE).name(name).span(start, start + wait.nanos()));
            });
        }
        return tables;
    }

    /** Returns the totals of each member that did work, and the stops with the most waiting, timed from the given instant. */
    ObjectNode json(long zeroNanos) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("collectives", atCollectives ? stops.size() : 0);
        warnings.forEach(json.putArray("warnings")::add);
        ArrayNode totals = json.putArray("members");
        for (int place = 0; place < members.size(); place++) {
            if (DeviceWork.count(members.get(place).data()) > 0) {
                addTotals(place, totals.addObject());
            }
        }
        ArrayNode longest = json.putArray("longest");
        IntStream.range(0, stops.size())
                .filter(i -> stops.get(i).totalNanos() > 0)
                .boxed()
                .sorted(Comparator.comparingLong(i -> -stops.get(i).totalNanos()))
                .limit(MOST_MEETINGS)
                .forEachOrdered(i ->
                        describe(stops.get(i), zeroNanos, longest.addObject().put("number", i + 1)));
        return json;
    }

    private void addTotals(int place, ObjectNode json) {
        List<Stop> cameLast =
                stops.stream().filter(stop -> stop.last() == place).toList();
        json.put("place", place)
                .put("label", members.get(place).label())
                .put("last", cameLast.size())
                .put(
                        "causedNanos",
                        cameLast.stream().mapToLong(Stop::totalNanos).sum())
                .put(
                        "waitedNanos",
                        stops.stream()
                                .mapToLong(stop -> stop.waits()
                                        .getOrDefault(place, new Wait(0, 0))
                                        .nanos())
                                .sum());
    }

    private void describe(Stop stop, long zeroNanos, ObjectNode json) {
        Map.Entry<Integer, Wait> waiter = stop.waits().entrySet().stream()
                .max(Comparator.comparingLong(each -> each.getValue().nanos()))
                .orElseThrow();
        Wait longest = waiter.getValue();
        json.put("what", stop.what())
                .put("last", members.get(stop.last()).label())
                .put("lastPlace", stop.last())
                .put("waiter", members.get(waiter.getKey()).label())
                .put("totalNanos", stop.totalNanos())
                .put("start", longest.startNanos() - zeroNanos)
                .put("nanos", longest.nanos());
    }
}
