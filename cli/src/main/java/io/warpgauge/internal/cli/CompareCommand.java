package io.warpgauge.internal.cli;

import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.gate.StatedOptions;
import io.warpgauge.internal.report.ComparisonJson;
import io.warpgauge.internal.report.ComparisonText;
import io.warpgauge.internal.report.Markdown;
import io.warpgauge.internal.report.TextTable;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge compare}. */
@Command(
        name = "compare",
        description = "Compares two runs, and exits with 1 if the new one is slower or does more work.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CompareCommand implements Callable<Integer> {
    private static final int TABLE_ROWS = 20;

    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "0..2",
            paramLabel = "OLD NEW",
            description =
                    "Each is a profile, trace, baseline or JMH result, or a folder of them, or a file of compiled kernels.")
    List<Path> two = new ArrayList<>();

    @Option(
            names = "--old",
            arity = "1..*",
            paramLabel = "RUN",
            description = "In place of OLD, several runs of the old code, which show how far its times move.")
    List<Path> old = new ArrayList<>();

    @Option(
            names = "--new",
            arity = "1..*",
            paramLabel = "RUN",
            description = "In place of NEW, several runs of the new code. A regression must be in all of them.")
    List<Path> now = new ArrayList<>();

    @Option(names = "--json", description = "Print JSON, with every kernel.")
    boolean json;

    @Option(names = "--markdown", description = "Print Markdown, for a pull request.")
    boolean markdown;

    @Option(
            names = "--min-effect",
            paramLabel = "PERCENT",
            description = "The least change in a time that counts (default: 5).")
    @Nullable
    Double minEffectPercent;

    @Option(
            names = "--drift",
            paramLabel = "PERCENT",
            description = "How far times move between runs of the same code (default: 2).")
    double driftPercent = 2;

    @Option(
            names = "--structure-tolerance",
            paramLabel = "PERCENT",
            description =
                    "How many more launches, copies, bytes, syncs and allocations are allowed, and how much more memory (default: 0).")
    double structureTolerancePercent = 0;

    @Option(
            names = "--ignore",
            paramLabel = "REGEX",
            description = "Leave out the kernels in whose name this is found.")
    List<String> ignored = new ArrayList<>();

    @Option(
            names = "--autotuned",
            description = "Let kernels and counts come and go, and judge the totals and the kernels on both sides.")
    boolean autotuned;

    @Option(
            names = "--negligible",
            paramLabel = "PERCENT",
            description =
                    "The share of the total GPU time below which a kernel's slowdown is only listed (default: 0.1).")
    @Nullable
    Double negligiblePercent;

    @Option(
            names = "--elapsed",
            paramLabel = "PERCENT",
            description =
                    "The least rise in elapsed time that counts, in any recording (default: 25, for repeated work and JMH).")
    @Nullable
    Double elapsedPercent;

    @Option(
            names = "--elapsed-floor",
            paramLabel = "MILLIS",
            description = "The rise in elapsed time that never counts (default: 0.5).")
    @Nullable
    Double elapsedFloorMillis;

    @Option(names = "--ignore-elapsed", description = "Only report elapsed time.")
    boolean ignoreElapsed;

    @Option(
            names = "--fail-on-inconclusive",
            description = "Exit with 1 also if it can't be told whether a test is slower.")
    boolean failOnInconclusive;

    @Option(names = "--arch", split = ",", paramLabel = "SM", description = KernelsCommand.ARCH_HELP)
    List<String> architectures = new ArrayList<>();

    @Option(
            names = "--block",
            paramLabel = "THREADS",
            description =
                    "For compiled kernels, the block size at which occupancy counts (default: 128, 256, 512 and 1024).")
    @Nullable
    Integer blockThreads;

    private ComparisonOptions options() {
        ComparisonOptions options = new StatedOptions(
                        minEffectPercent,
                        driftPercent,
                        structureTolerancePercent,
                        negligiblePercent,
                        elapsedPercent,
                        elapsedFloorMillis,
                        ignoreElapsed,
                        autotuned,
                        ignored)
                .toOptions();
        return blockThreads == null ? options : options.withBlockThreads(blockThreads);
    }

    private Pairing pairing() throws IOException {
        if (two.size() == 2 && old.isEmpty() && now.isEmpty()) {
            return new Pairing(two.subList(0, 1), two.subList(1, 2), architectures);
        }
        if (!two.isEmpty() || old.isEmpty() || now.isEmpty()) {
            throw new IllegalArgumentException("Give OLD and NEW, or else both --old and --new");
        }
        return new Pairing(old, now, architectures);
    }

    @Override
    public Integer call() throws IOException {
        if (json && markdown) {
            throw new IllegalArgumentException("Give --json or --markdown, not both");
        }
        ComparisonOptions all = options();
        Pairing pairing = pairing();
        if (pairing.pairs.isEmpty()) {
            throw new IOException(Stream.concat(
                            pairing.problems.stream(),
                            pairing.notes.stream().map(note -> "Nothing was compared. " + note))
                    .findFirst()
                    .orElseThrow());
        }
        List<Comparison> comparisons = pairing.pairs.stream()
                .map(pair -> Comparison.ofBaselines(pair.old(), pair.now(), all, pairing.pairs.size()))
                .toList();
        spec.commandLine()
                .getOut()
                .println(
                        json
                                ? ComparisonJson.ofAll(comparisons, pairing.notes, List.copyOf(pairing.problems))
                                        .toPrettyString()
                                : text(
                                        comparisons,
                                        Stream.concat(pairing.problems.stream(), pairing.notes.stream())
                                                .toList()));
        boolean strict = failOnInconclusive || Settings.current().is(Setting.FAIL_ON_INCONCLUSIVE);
        if (comparisons.stream()
                .anyMatch(one -> one.isRegression() || (strict && one.verdict() == Verdict.INCONCLUSIVE))) {
            return Main.FAILED_CHECK;
        }
        if (!pairing.problems.isEmpty()) {
            throw new IOException(pairing.problems.iterator().next());
        }
        return 0;
    }

    private String text(List<Comparison> comparisons, List<String> notes) {
        return markdown
                ? Markdown.ofComparisons(
                        comparisons.stream().map(ComparisonJson::of).toList(), notes)
                : Stream.concat(
                                comparisons.stream()
                                        .sorted(Comparator.comparing(one -> !one.isRegression()))
                                        .map(one -> ComparisonText.of(one, TABLE_ROWS)),
                                notes.stream().map(note -> TextTable.printable("Note: " + note)))
                        .collect(Collectors.joining("\n"));
    }
}
