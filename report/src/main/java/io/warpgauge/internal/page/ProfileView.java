package io.warpgauge.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Footprint;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.report.SummaryJson;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What the page shows of a profile, or of several ranks together. Only the page's script reads it, so it can change with that. */
final class ProfileView {
    private static final int MOST_SAMPLES = 2000;

    private ProfileView() {}

    static void write(GpuProfile profile, OutputStream output) throws IOException {
        ObjectNode view =
                SummaryJson.of(profile).retain("windowNanos", "launches", "copies", "kernels", "operators", "warnings");
        view.path("kernels")
                .forEach(kernel -> ((ObjectNode) kernel)
                        .<ObjectNode>without("counters")
                        .put("id", KernelNames.shortName(kernel.path("name").asText())));
        Lanes lanes = lanes(Member.of(profile.data()), true, view);
        view.set("timeline", TimelineJson.of(lanes, AnalysisView.addTo(view, profile, lanes.startNanos)));

        view.put("noTimeline", profile.data().missing().get(Capability.TIMELINE));
        if (Footprint.allowsAnalysis(profile.data())) {
            FlameJson.of(profile.data()).ifPresent(flame -> view.set("flame", flame));
        }
        typicalRepeat(profile.data().table(RowKind.REPEAT), lanes, view);
        view.set("sensors", sensors(profile.data(), lanes.startNanos));
        output.write(view.toString().getBytes(UTF_8));
    }

    /** Returns the view of several ranks' device work on one axis. It leads to each rank's own. */
    static byte[] ofRanks(List<Member> ranks, List<Ranks.Address> addresses) {
        ObjectNode view = JsonNodeFactory.instance.objectNode();
        view.set("timeline", TimelineJson.of(lanes(ranks, false, view), List.of()));
        view.path("waiting").path("members").forEach(member -> {
            int place = member.path("place").asInt();
            Ranks.Address address = addresses.get(place);
            ((ObjectNode) member)
                    .put("test", address.key())
                    .put("source", address.source())
                    .put("namesakesBefore", Collections.frequency(addresses.subList(0, place), address));
        });
        return view.toString().getBytes(UTF_8);
    }

    /** It is the one of median length in the first series, among those that the page draws. */
    private static void typicalRepeat(Table repeats, Lanes lanes, ObjectNode view) {
        List<Integer> drawn = repeats.rows()
                .filter(row -> repeats.isTimed(row)
                        && repeats.name(row).equals(repeats.name(0))
                        && repeats.end(row) <= lanes.cutNanos)
                .boxed()
                .sorted(Comparator.comparingLong(repeats::nanos))
                .toList();
        if (!drawn.isEmpty()) {
            int row = drawn.get(drawn.size() / 2);
            view.withObjectProperty("timeline")
                    .putObject("typical")
                    .put("from", repeats.start(row) - lanes.startNanos)
                    .put("to", repeats.end(row) - lanes.startNanos)
                    .put("of", repeats.size());
        }
    }

    private static Lanes lanes(List<Member> members, boolean byStream, ObjectNode view) {
        if (members.size() == 1) {
            return new Lanes(members, List.of(), byStream);
        }
        Waiting waiting = new Waiting(members);
        Lanes lanes = new Lanes(members, waiting.tables(), byStream);
        view.set("waiting", waiting.json(lanes.startNanos));
        return lanes;
    }

    private static ArrayNode sensors(ProfileData data, long startNanos) {
        Table samples = data.table(RowKind.SAMPLE);
        ArrayNode plots = JsonNodeFactory.instance.arrayNode();
        for (int device : DeviceWork.deviceIds(data)) {
            for (Column column : List.of(Column.UTILIZATION_PERCENT, Column.USED_BYTES, Column.MILLIWATTS)) {
                int[] rows = samples.rows()
                        .filter(row -> samples.device(row) == device
                                && samples.has(row, column)
                                && samples.has(row, Column.START))
                        .toArray();
                if (rows.length > 1) {
                    ArrayNode points = plots.addObject()
                            .put("device", device)
                            .put("sensor", column.key())
                            .putArray("points");
                    for (int i = 0; i < rows.length; i += 1 + rows.length / MOST_SAMPLES) {
                        points.addArray()
                                .add(samples.start(rows[i]) - startNanos)
                                .add(samples.get(rows[i], column));
                    }
                }
            }
        }
        return plots;
    }
}
