package io.warpgauge.internal.bench;

import io.warpgauge.GpuProfile;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.analysis.LateSenders;
import io.warpgauge.compare.Comparison;
import io.warpgauge.internal.page.TimelineSvg;
import io.warpgauge.internal.report.AnalysisJson;
import io.warpgauge.internal.report.AnalysisText;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.replay.Dependence;
import io.warpgauge.replay.Direction;
import io.warpgauge.replay.Replay;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.TraceEvent;
import io.warpgauge.report.GpuReports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** The time of each analysis and report at ten times the events, over its time at one. Neither size fits a processor's cache. */
public final class Scaling {
    private static final int FEW = 200_000;

    /** One analysis or report, from profiles that have computed nothing yet. */
    private interface Work {
        void run(GpuProfile profile, GpuProfile other) throws IOException;
    }

    private Scaling() {}

    private static Map<String, Work> works(Path file) {
        Map<String, Work> works = new LinkedHashMap<>();
        works.put(
                "replay",
                (profile, other) -> new Replay()
                        .backward("none", TraceEvent.class, Dependence.FULL, (event, direction) -> {})
                        .run(Trace.of(profile), Direction.BACKWARD));
        works.put(
                "idle causes",
                (profile, other) -> GpuAnalysis.of(profile).idleCauses(0).get());
        works.put(
                "critical path",
                (profile, other) -> GpuAnalysis.of(profile).criticalPath().get());
        works.put(
                "advice",
                (profile, other) ->
                        Targets.require(!GpuAnalysis.of(profile).advice().isEmpty(), "there is no advice"));
        works.put(
                "late senders",
                (profile, other) -> AnalysisText.waits(LateSenders.of(Trace.of(List.of(profile, other)))));
        works.put("analysis as text", (profile, other) -> AnalysisText.of(profile));
        works.put(
                "analysis as JSON",
                (profile, other) -> Files.writeString(
                        file, AnalysisJson.of(Trace.of(profile)).toString()));
        works.put("comparison", (profile, other) -> GpuReports.markdown(Comparison.of(profile, other)));
        works.put("text reports", (profile, other) -> GpuReports.full(profile));
        works.put("summary as JSON", (profile, other) -> GpuReports.json(profile));
        works.put("page", (profile, other) -> GpuReports.writeHtml(profile, file));
        works.put("Allure's timeline", (profile, other) -> TimelineSvg.of(profile.data()));
        works.put("Chrome trace", (profile, other) -> GpuReports.writeChromeTrace(profile, file));
        works.put("saving and reading", (profile, other) -> {
            profile.write(file);
            GpuProfile.read(file);
        });
        return works;
    }

    public static void main(String[] arguments) throws Exception {
        List<ProfileData> few =
                IntStream.range(0, 4).mapToObj(seed -> MadeUpRun.of(FEW, seed)).toList();
        List<ProfileData> many = List.of(MadeUpRun.of(10 * FEW, 0), MadeUpRun.of(10 * FEW, 1));
        Targets targets = new Targets();
        for (Map.Entry<String, Work> work :
                works(Path.of(arguments[0], "output")).entrySet()) {
            List<Callable<Double>> sizes =
                    List.of(() -> millis(work.getValue(), few), () -> millis(work.getValue(), many));
            // The smaller size warms the code up for both.
            sizes.get(0).call();
            double[] millis = Targets.medians(3, sizes);
            targets.reportRatio("a tenth of the events, for " + work.getKey(), millis[1], millis[0], 13);
        }
        targets.exit();
    }

    /** Returns the mean time over each profile with the next. */
    private static double millis(Work work, List<ProfileData> profiles) throws IOException {
        System.gc();
        long start = System.nanoTime();
        for (int i = 1; i < profiles.size(); i++) {
            work.run(GpuProfile.fromData(profiles.get(i - 1)), GpuProfile.fromData(profiles.get(i)));
        }
        return (System.nanoTime() - start) / 1e6 / (profiles.size() - 1);
    }
}
