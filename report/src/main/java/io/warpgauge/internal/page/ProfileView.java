package io.warpgauge.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.analysis.CriticalPath;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Footprint;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.report.EventNames;
import io.warpgauge.internal.report.SummaryJson;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the page shows of one profile. Only the page's script reads it, so it can change with that. */
final class ProfileView {
    private static final int MOST_SAMPLES = 2000;

    private ProfileView() {}

    static void write(GpuProfile profile, OutputStream output) throws IOException {
        ProfileData data = profile.data();
        ObjectNode view = SummaryJson.of(profile)
                .retain(
                        "windowNanos",
                        "devices",
                        "launches",
                        "kernelNanos",
                        "copies",
                        "copyBytes",
                        "kernels",
                        "warnings");
        view.path("kernels")
                .forEach(kernel -> ((ObjectNode) kernel)
                        .put("label", KernelNames.shortName(kernel.path("name").asText())));
        ArrayNode findings = view.putArray("findings");
        ArrayNode advice = view.putArray("advice");
        Set<List<Long>> critical = new HashSet<>();
        if (!Footprint.allowsAnalysis(data)) {
            findings.add(Footprint.TOO_LARGE);
        } else if (data.has(Capability.TIMING)) {
            GpuAnalysis analysis = GpuAnalysis.of(profile);
            profile.devices().forEach(device -> findings.add(device + ": " + analysis.idleCauses(device.id())));
            Measured<CriticalPath> path = analysis.criticalPath();
            findings.add(path.map(CriticalPath::toString).orElse("Critical path: " + path));
            path.map(CriticalPath::steps).orElse(List.of()).stream()
                    .map(step -> step.event().source())
                    .filter(Measured::isPresent)
                    .map(Measured::get)
                    .forEach(event -> critical.add(List.of(
                            event.correlationId().orElse(Row.ABSENT),
                            event.startNanos().orElse(Row.ABSENT))));
            analysis.advice()
                    .forEach(piece -> advice.addObject()
                            .put("nanos", piece.timeAtStake().toNanos())
                            .put("evidence", piece.evidence())
                            .put("fix", piece.fix()));
        }
        Lanes lanes = new Lanes(data);
        view.set("timeline", timeline(lanes, critical));
        view.set("sensors", sensors(data, lanes.startNanos));
        output.write(view.toString().getBytes(UTF_8));
    }

    /** Each event is four numbers: the time since the one before, its duration, its name's place, and 1 if it is on the critical path. */
    private static ObjectNode timeline(Lanes all, Set<List<Long>> critical) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("nanos", all.endNanos - all.startNanos)
                .put("omitted", all.omitted);
        ArrayNode names = json.putArray("names");
        ArrayNode lanes = json.putArray("lanes");
        Map<List<Object>, Integer> places = new HashMap<>();
        for (Lanes.Lane lane : all.lanes) {
            long[] numbers = new long[4 * lane.bars().size()];
            long last = all.startNanos;
            int next = 0;
            for (Lanes.Bar bar : lane.bars()) {
                RowKind kind = bar.table().kind();
                String name = EventNames.of(bar.table(), bar.row());
                numbers[next++] = bar.start() - last;
                numbers[next++] = bar.end() - bar.start();
                numbers[next++] = places.computeIfAbsent(List.of(kind, name), key -> {
                    names.addObject()
                            .put("kind", kind.key())
                            .put("name", TextReport.cut(name, 400))
                            .put(
                                    "label",
                                    kind == RowKind.KERNEL ? KernelNames.shortName(name) : TextReport.cut(name, 60));
                    return names.size() - 1;
                });
                numbers[next++] = bar.table().has(bar.row(), Column.CORRELATION)
                                && critical.contains(List.of(bar.table().correlation(bar.row()), bar.start()))
                        ? 1
                        : 0;
                last = bar.start();
            }
            lanes.addObject().put("label", lane.label()).putPOJO("events", numbers);
        }
        return json;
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
