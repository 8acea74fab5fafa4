package io.warpgauge.internal.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuDevice;
import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.analysis.CriticalPath;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.analysis.IdleCause;
import io.warpgauge.analysis.IdleCauses;
import io.warpgauge.analysis.LateSenders;
import io.warpgauge.analysis.Meeting;
import io.warpgauge.event.GpuEvent;
import io.warpgauge.internal.text.JsonFigures;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.ReturnEvent;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.TraceEvent;
import io.warpgauge.replay.WorkEvent;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** What {@code warpgauge analyze --json} prints. The keys are released names, and an absent figure is null. */
public final class AnalysisJson {
    private AnalysisJson() {}

    public static ObjectNode of(Trace trace) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        LateSenders late = LateSenders.of(trace);
        ArrayNode collectives = json.putArray("collectives");
        for (Meeting meeting : late.collectives()) {
            ArrayNode waits = collectives
                    .addObject()
                    .put("name", meeting.last().name())
                    .put("lastRank", meeting.last().process())
                    .putArray("waits");
            meeting.waitNanos()
                    .forEach(
                            (rank, nanos) -> waits.addObject().put("rank", rank).put("waitNanos", nanos));
        }
        json.put("totalWaitNanos", JsonFigures.nanos(late.totalWait()));
        late.warnings().forEach(json.putArray("warnings")::add);
        ArrayNode profiles = json.putArray("profiles");
        trace.profiles()
                .forEach((rank, profile) -> describe(
                        profile,
                        profiles.addObject()
                                .put("name", profile.data().origin().name())
                                .put("rank", rank)));
        return json;
    }

    private static void describe(GpuProfile profile, ObjectNode json) {
        GpuAnalysis analysis = GpuAnalysis.of(profile);
        ArrayNode idle = json.putArray("idle");
        for (GpuDevice device : profile.devices()) {
            Measured<IdleCauses> causes = analysis.idleCauses(device.id());
            ObjectNode parts = idle.addObject()
                    .put("device", device.id())
                    .put("idlePercent", JsonFigures.rounded(profile.idlePercent(device.id())))
                    .put("idleNanos", JsonFigures.nanos(causes.map(IdleCauses::idleTime)))
                    .putObject("causeNanos");
            for (IdleCause cause : IdleCause.values()) {
                parts.put(
                        key(cause),
                        causes.isPresent() && causes.get().isRecorded(cause)
                                ? Long.valueOf(causes.get().time(cause).toNanos())
                                : null);
            }
        }
        ArrayNode advice = json.putArray("advice");
        analysis.advice()
                .forEach(piece -> advice.addObject()
                        .put("kind", piece.kind().name())
                        .put("atStakeNanos", piece.timeAtStake().toNanos())
                        .put("evidence", piece.evidence())
                        .put("fix", piece.fix()));
        json.set("kernels", DiagnosisJson.of(profile));
        profile.warnings().forEach(json.putArray("warnings")::add);
        json.set("criticalPath", JsonFigures.orNull(analysis.criticalPath().map(path -> path(profile, path))));
    }

    private static ObjectNode path(GpuProfile profile, CriticalPath path) {
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("nanos", path.length().toNanos());
        ObjectNode parts = json.putObject("partNanos");
        Arrays.stream(CriticalPath.Part.values())
                .forEach(part -> parts.put(key(part), path.time(part).toNanos()));
        ArrayNode steps = json.putArray("steps");
        for (CriticalPath.Step step : path.steps()) {
            TraceEvent event = step.event();
            steps.addObject()
                    .put("type", event instanceof WorkEvent ? "work" : event instanceof ReturnEvent ? "return" : "call")
                    .put("name", event.label())
                    .put("startNanos", event.timeNanos())
                    .put("nanos", step.time().toNanos())
                    .put("delayNanos", step.delay().toNanos())
                    .put("stream", JsonFigures.orNull(event.stream()))
                    .put("correlation", JsonFigures.orNull(event.source().flatMap(GpuEvent::correlationId)))
                    .put("callSite", JsonFigures.orNull(event.source().flatMap(profile::callSite)));
        }
        return json;
    }

    private static String key(Enum<?> constant) {
        return Pattern.compile(" (.)")
                .matcher(Units.words(constant))
                .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT));
    }
}
