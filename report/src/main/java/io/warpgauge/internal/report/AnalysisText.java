package io.warpgauge.internal.report;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.analysis.Advice;
import io.warpgauge.analysis.CriticalPath;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.analysis.LateSenders;
import io.warpgauge.analysis.Meeting;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What {@code warpgauge analyze} prints for people. */
public final class AnalysisText {
    private static final int MOST_ROWS = 5;
    private static final int MOST_KERNELS = 20;

    private AnalysisText() {}

    public static String of(GpuProfile profile) {
        GpuAnalysis analysis = GpuAnalysis.of(profile);
        List<String> lines = new ArrayList<>();
        lines.addAll(DiagnosisText.of(profile, MOST_KERNELS, Integer.MAX_VALUE));
        profile.devices()
                .forEach(device -> lines.add(device + ": "
                        + analysis.idleCauses(device.id())
                                .map(String::valueOf)
                                .orElse("idle time is " + analysis.idleCauses(device.id()))));
        Measured<CriticalPath> path = analysis.criticalPath();
        lines.addAll(path.map(AnalysisText::path).orElse(List.of("Critical path: " + path)));
        List<Advice> advice = analysis.advice();
        if (!advice.isEmpty() || profile.data().has(Capability.TIMELINE)) {
            lines.add(advice.isEmpty() ? "No advice." : "Advice, by time at stake:");
        }
        advice.forEach(piece -> lines.addAll(
                List.of("  " + Units.time(piece.timeAtStake()) + ": " + piece.evidence() + ".", "    " + piece.fix())));
        profile.warnings().forEach(warning -> lines.add("Warning: " + warning));
        return Printable.of("Analysis of " + profile.data().origin().name()) + "\n" + TextReport.indented(lines);
    }

    /** Returns the path's parts, and the kernels and calls that have most of it. */
    public static List<String> path(CriticalPath path) {
        TextTable table = new TextTable("  On the path", "Count", "Time");
        PathShare.of(path).stream()
                .limit(MOST_ROWS)
                .forEachOrdered(share -> table.add(
                        "  " + share.label(), Units.count(share.count()), Units.nanos((double) share.nanos())));
        return Stream.concat(
                        Stream.of(path.toString()), table.lines().size() > 1 ? table.lines().stream() : Stream.of())
                .toList();
    }

    /** Returns the total, and the meetings with the longest waits. */
    public static List<String> waits(LateSenders late) {
        List<String> lines = new ArrayList<>(List.of(late.toString()));
        Stream.concat(late.lateSends().stream(), late.collectives().stream())
                .sorted(Comparator.comparing(Meeting::totalWait).reversed())
                .limit(MOST_ROWS)
                .forEachOrdered(meeting -> lines.add("  "
                        + (late.collectives().contains(meeting)
                                ? "collective " + (late.collectives().indexOf(meeting) + 1) + ", "
                                : "")
                        + meeting));
        late.warnings().forEach(warning -> lines.add("Warning: " + warning));
        return lines;
    }
}
