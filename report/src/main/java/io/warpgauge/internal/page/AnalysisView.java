package io.warpgauge.internal.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuDevice;
import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.analysis.CriticalPath;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.analysis.IdleCause;
import io.warpgauge.analysis.IdleCauses;
import io.warpgauge.internal.figures.Footprint;
import io.warpgauge.internal.figures.IdleWords;
import io.warpgauge.internal.report.PathShare;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.WorkEvent;
import java.util.List;
import java.util.Map;

/** What the page shows of a profile's analysis: the critical path, the idle gaps and the advice. */
final class AnalysisView {
    private static final int MOST_NAMES = 10;
    private static final int MOST_GAPS = 5;

    private AnalysisView() {}

    /** Adds them to a view whose timeline starts at the given instant, and returns what that timeline is to mark. */
    static List<CriticalPath.Stretch> addTo(ObjectNode view, GpuProfile profile, long zeroNanos) {
        if (!Footprint.allowsAnalysis(profile.data())) {
            view.put("noPath", Footprint.TOO_LARGE);
            return List.of();
        }
        if (!profile.data().has(Capability.TIMELINE)) {
            return List.of();
        }
        GpuAnalysis analysis = GpuAnalysis.of(profile);
        ArrayNode idle = view.putArray("idle");
        for (GpuDevice device : profile.devices()) {
            Measured<IdleCauses> causes = analysis.idleCauses(device.id());
            ArrayNode gaps =
                    idle.addObject().put("text", device + ": " + causes).putArray("gaps");
            if (causes.isPresent()) {
                causes.get().longestGaps(MOST_GAPS).forEach(gap -> describe(gap, zeroNanos, gaps.addObject()));
            }
        }
        ArrayNode advice = view.putArray("advice");
        analysis.advice()
                .forEach(piece -> advice.addObject()
                        .put("nanos", piece.timeAtStake().toNanos())
                        .put("evidence", piece.evidence())
                        .put("fix", piece.fix()));
        Measured<CriticalPath> path = analysis.criticalPath();
        if (!path.isPresent()) {
            view.put("noPath", "There is no critical path: " + path.reason() + ".");
            return List.of();
        }
        describe(path.get(), view.putObject("path"));
        return path.get().stretches();
    }

    private static void describe(CriticalPath path, ObjectNode json) {
        ArrayNode parts = json.put("nanos", path.length().toNanos()).putArray("parts");
        for (CriticalPath.Part part : CriticalPath.Part.values()) {
            parts.addObject()
                    .put("words", Units.words(part))
                    .put("nanos", path.time(part).toNanos());
        }
        ArrayNode shares = json.putArray("shares");
        PathShare.of(path).stream()
                .limit(MOST_NAMES)
                .forEachOrdered(share -> shares.addObject()
                        .put("id", TimelineJson.cut(share.label()))
                        .put("count", share.count())
                        .put("nanos", share.nanos()));
    }

    private static void describe(IdleCauses.LongGap gap, long zeroNanos, ObjectNode json) {
        json.put("start", gap.startNanos() - zeroNanos).put("nanos", gap.endNanos() - gap.startNanos());
        WorkEvent next = gap.next();
        json.put("next", next == null ? null : TimelineJson.cut(next.label()));
        ArrayNode parts = json.putArray("causes");
        gap.nanos().entrySet().stream()
                .filter(part -> part.getValue() > 0)
                .sorted(Map.Entry.<IdleCause, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .forEachOrdered(part -> parts.addObject()
                        .put("words", IdleWords.of(part.getKey()))
                        .put("nanos", part.getValue()));
    }
}
