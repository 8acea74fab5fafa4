package io.warpgauge.internal.report;

import io.warpgauge.internal.gate.Acceptance;
import io.warpgauge.internal.gate.Outcome;
import io.warpgauge.internal.settings.Print;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import java.util.ArrayList;
import java.util.List;

/** The words for what the gate decided, which tests and JMH share. */
public final class OutcomeText {
    private static final int MOST_ROWS = 10;
    private static final int MOST_ROWS_OF_A_PASS = 5;

    private OutcomeText() {}

    /** Returns what was found, as it follows "but". */
    public static String found(Outcome outcome) {
        return switch (outcome.finding()) {
            case NO_WORSE, TO_BE_ACCEPTED -> "";
            case REGRESSION -> outcome.comparison().orElseThrow().toString();
            case UNDECIDED ->
                outcome.comparison().orElseThrow()
                        + (outcome.comparison().orElseThrow().isUndecidedByStacks()
                                ? ". Only one side recorded Java stacks, so give both the same "
                                        + Setting.CALL_SITES.key()
                                : ". Give it more samples, with GpuSession.repeat or more JMH iterations");
            case UNCOUNTED ->
                "nothing is slower, but "
                        + outcome.comparison().orElseThrow().uncheckedCounts().orElseThrow();
            case DAMAGED_BASELINE -> "it is unusable. " + outcome.cause();
            case NO_BASELINE -> outcome.cause() + ". " + howToAccept(outcome);
            case REFUSED -> "this run was refused. " + outcome.cause();
            case NOT_RECORDED, FAULTY_RUN -> outcome.cause();
        };
    }

    /** Returns the lines that explain a failure, with any advice before what to do next. */
    public static List<String> details(Outcome outcome, List<String> advice) {
        List<String> lines = new ArrayList<>();
        outcome.comparison().ifPresent(comparison -> lines.addAll(ComparisonText.lines(comparison, MOST_ROWS)));
        lines.addAll(advice);
        if (outcome.leavesCandidate() && outcome.finding() != Outcome.Finding.NO_BASELINE) {
            lines.add(howToAccept(outcome));
        }
        outcome.shortfall().flatMap(Shortfall::whyItFails).ifPresent(lines::add);
        return lines;
    }

    private static String howToAccept(Outcome outcome) {
        return "To record this run as the baseline: " + outcome.howToAccept()
                + ", or run it alone with -Dwarpgauge.accept=true";
    }

    /** Prints the comparison of a check that didn't fail, as far as the settings ask. */
    public static void print(Outcome outcome, Settings settings) {
        Print print = settings.get(Setting.PRINT);
        outcome.comparison()
                .filter(comparison -> print != Print.NONE && outcome.status() != Outcome.Status.FAILED)
                .ifPresent(comparison -> System.out.println("Against the baseline, "
                        + (print == Print.LINE
                                ? ComparisonText.firstLine(comparison)
                                : ComparisonText.of(comparison, MOST_ROWS_OF_A_PASS))));
    }

    /** Prints what was accepted, as far as the settings ask. */
    public static void print(List<Acceptance> accepted, Settings settings) {
        if (settings.get(Setting.PRINT) != Print.NONE) {
            accepted.forEach(each -> System.out.println("[warpgauge] " + each.describe("Accepted")));
        }
    }
}
