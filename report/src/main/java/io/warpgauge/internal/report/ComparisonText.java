package io.warpgauge.internal.report;

import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A comparison in a few lines, the worst first. */
public final class ComparisonText {
    private ComparisonText() {}

    public static String of(Comparison comparison, int mostRows) {
        return firstLine(comparison) + "\n" + TextReport.indented(lines(comparison, mostRows));
    }

    static String firstLine(Comparison comparison) {
        return Printable.of(comparison.name() + ": " + headline(comparison)
                + (comparison.verdict() == Verdict.SAME && !comparison.isRegression() ? "" : ", as " + comparison)
                + (comparison.uncheckedCounts().isPresent() ? ", but counts are not checked" : ""));
    }

    /** Returns a row's verdict, with why it doesn't count where it doesn't. */
    static String verdict(String verdict, String remark) {
        return remark.isEmpty() ? verdict : verdict + ", " + remark;
    }

    static String headline(Comparison comparison) {
        return comparison.isRegression() ? "REGRESSION" : comparison.verdict().name();
    }

    public static List<String> lines(Comparison comparison, int mostRows) {
        TextTable table = new TextTable("Time of", "Old", "New", "Change", "Interval", "Verdict");
        Stream.concat(
                        comparison.totals().stream().limit(mostRows),
                        comparison.kernels().stream().limit(mostRows))
                .forEachOrdered(change -> table.add(
                        TextReport.cut(change.label(), 90),
                        Units.time(change.oldTime()),
                        Units.time(change.newTime()),
                        Units.signed(change.changePercent()),
                        Units.signed(change.lowPercent()) + " to " + Units.signed(change.highPercent()),
                        verdict(change.verdict().name(), change.remark())));
        boolean timed = !comparison.totals().isEmpty() || comparison.elapsed().isPresent();
        List<String> lines = timed
                ? TextReport.withRest(table, comparison.kernels().size() - mostRows, "kernel")
                : new ArrayList<>();
        comparison.structure().stream()
                .limit(mostRows)
                .forEachOrdered(change ->
                        lines.add((!change.isRegression() ? "Allowed: " : timed ? "More work: " : "Worse: ") + change));
        if (comparison.structure().size() > mostRows) {
            lines.add(
                    "and " + Units.count(comparison.structure().size() - (long) mostRows, "more count", "more counts"));
        }
        comparison
                .elapsed()
                .filter(change -> !comparison.totals().contains(change))
                .ifPresent(change -> lines.add("Elapsed time, which is only reported here, went from "
                        + Units.time(change.oldTime()) + " to " + Units.time(change.newTime()) + "."));
        comparison.worseKernels().stream()
                .limit(mostRows)
                .forEachOrdered(kernel -> kernel.mainFinding()
                        .ifPresent(finding -> lines.add("Finding in " + kernel.label() + ": " + finding)));
        comparison.notes().forEach(note -> lines.add("Note: " + note));
        return lines;
    }
}
