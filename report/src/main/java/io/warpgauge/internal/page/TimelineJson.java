package io.warpgauge.internal.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.LaunchShape;
import io.warpgauge.analysis.CriticalPath;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.figures.WorkNames;
import io.warpgauge.internal.report.EventNames;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.ReturnEvent;
import io.warpgauge.replay.TraceEvent;
import io.warpgauge.replay.WorkEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What the page's timeline draws. Times count from its start. To keep a large one small, each list of spans is flat
 * numbers: the time since the start of the span before, the duration, and then places in other lists.
 */
final class TimelineJson {
    private static final int LONGEST_NAME = 1000;

    private record Name(String kind, String name) {}

    private final Lanes all;
    private final ObjectNode json = JsonNodeFactory.instance.objectNode();
    private final ArrayNode names = json.putArray("names");
    private final ArrayNode details = json.putArray("details").add("");
    private final Map<Name, Integer> namePlaces = new HashMap<>();
    private final Map<Object, Integer> detailPlaces = new HashMap<>();

    private TimelineJson(Lanes all) {
        this.all = all;
    }

    static ObjectNode of(Lanes all, List<CriticalPath.Stretch> path) {
        TimelineJson timeline = new TimelineJson(all);
        ObjectNode json = timeline.json
                .put("nanos", all.endNanos - all.startNanos)
                .put("omitted", all.omitted)
                .put("cutNanos", all.cutNanos - all.startNanos);
        ArrayNode lanes = json.putArray("lanes");
        for (Lanes.Lane lane : all.lanes) {
            lanes.addObject()
                    .put("label", lane.label())
                    .put("member", lane.member())
                    .putPOJO("events", timeline.events(lane));
        }
        ArrayNode unmeasured = json.putArray("unmeasured");
        all.members.forEach(member -> unmeasured.addPOJO(timeline.outsideWindow(member)));
        return json.putPOJO("path", timeline.marks(path));
    }

    /** After its times, an event has its name and its detail. */
    private long[] events(Lanes.Lane lane) {
        long[] numbers = new long[4 * lane.bars().size()];
        long last = all.startNanos;
        int next = 0;
        for (Lanes.Bar bar : lane.bars()) {
            Table table = bar.table();
            String name = EventNames.of(table, bar.row());
            numbers[next++] = bar.start() - last;
            numbers[next++] = bar.end() - bar.start();
            numbers[next++] = placeOf(
                    new Name(
                            lane.role() == Lanes.Role.WAITS
                                    ? "waits"
                                    : table.kind().key(),
                            name),
                    () -> idOf(table, bar.row(), name));
            numbers[next++] = detailOf(table, bar.row());
            last = bar.start();
        }
        return numbers;
    }

    /** After its times, a stretch of the path has its part, its lane and its event's name. It is there even past the cut. */
    @SuppressWarnings("EnumOrdinal") // AnalysisView lists the parts in the same order
    private long[] marks(List<CriticalPath.Stretch> path) {
        long[] numbers = new long[5 * path.size()];
        long last = all.startNanos;
        int next = 0;
        for (CriticalPath.Stretch stretch : path) {
            TraceEvent event = stretch.event();
            numbers[next++] = stretch.startNanos() - last;
            numbers[next++] = stretch.endNanos() - stretch.startNanos();
            numbers[next++] = stretch.part().ordinal();
            numbers[next++] = stretch.part() == CriticalPath.Part.HOST_CODE && event instanceof WorkEvent work
                    ? work.launch().map(all::placeOf).orElse(-1)
                    : all.placeOf(event);
            numbers[next++] = placeOf(nameOf(stretch), event::label);
            last = stretch.startNanos();
        }
        return numbers;
    }

    /** Where the event is no kernel that the stretch is in or before, the kind says how the two are related. */
    private static Name nameOf(CriticalPath.Stretch stretch) {
        TraceEvent event = stretch.event();
        if (stretch.part() == CriticalPath.Part.HOST_CODE && stretch.startNanos() >= event.endNanos()) {
            return new Name("last", event.label());
        }
        boolean kernel = event.source().map(KernelEvent.class::isInstance).orElse(false);
        return new Name(
                kernel ? RowKind.KERNEL.key() : event instanceof ReturnEvent ? "returns" : "steps", event.name());
    }

    private long[] outsideWindow(Member member) {
        long zero = all.startNanos - member.shiftNanos();
        Intervals outside = Intervals.of(zero, all.endNanos - member.shiftNanos())
                .minus(member.data().window());
        long[] numbers = new long[2 * outside.size()];
        for (int i = 0; i < outside.size(); i++) {
            numbers[2 * i] = outside.start(i) - (i == 0 ? zero : outside.start(i - 1));
            numbers[2 * i + 1] = outside.end(i) - outside.start(i);
        }
        return numbers;
    }

    private int placeOf(Name name, Supplier<String> id) {
        return namePlaces.computeIfAbsent(name, unused -> {
            names.addObject()
                    .put("kind", name.kind())
                    .put("name", cut(name.name()))
                    .put("id", cut(id.get()));
            return names.size() - 1;
        });
    }

    static String cut(String name) {
        return TextReport.cut(name, LONGEST_NAME);
    }

    /** Returns what the tables call an event, by which their rows lead to it. */
    private static String idOf(Table table, int row, String name) {
        return switch (table.kind()) {
            case KERNEL -> KernelNames.shortName(name);
            case COPY -> WorkNames.ofCopy(table, row);
            case MEMSET, GRAPH -> Units.words(table.kind());
            default -> name;
        };
    }

    /** A kernel's detail is its shape as a comparison's row gives it, and a copy's is its size. */
    private int detailOf(Table table, int row) {
        Object detail = table.has(row, Column.BYTES) ? Long.valueOf(table.get(row, Column.BYTES)) : table.shape(row);
        if (detail == null && table.has(row, Column.GLOBAL_X)) {
            detail = WorkNames.ofLaunch(table, row, WorkNames::ofShape);
        }
        if (detail == null) {
            return 0;
        }
        return detailPlaces.computeIfAbsent(detail, key -> {
            details.add(
                    key instanceof LaunchShape shape
                            ? WorkNames.ofShape(shape)
                            : key instanceof Long bytes ? Units.bytes(bytes) : key.toString());
            return details.size() - 1;
        });
    }
}
