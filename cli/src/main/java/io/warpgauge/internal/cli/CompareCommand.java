package io.warpgauge.internal.cli;

import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.report.ComparisonJson;
import io.warpgauge.internal.report.ComparisonText;
import io.warpgauge.internal.report.Markdown;
import io.warpgauge.internal.report.TextTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    @Parameters(index = "0", paramLabel = "OLD", description = "A profile, trace or baseline, or a folder of them.")
    Path old;

    @Parameters(index = "1", paramLabel = "NEW", description = "The same for the new run.")
    Path now;

    @Option(names = "--json", description = "Print JSON, with every kernel.")
    boolean json;

    @Option(names = "--markdown", description = "Print Markdown, for a pull request.")
    boolean markdown;

    @Option(
            names = "--min-effect",
            paramLabel = "PERCENT",
            description = "The least change in a time that counts (default: 5).")
    double minEffectPercent = 5;

    @Option(
            names = "--drift",
            paramLabel = "PERCENT",
            description = "How far times move between runs of the same code (default: 2).")
    double driftPercent = 2;

    @Option(
            names = "--structure-tolerance",
            paramLabel = "PERCENT",
            description = "How many more launches, copies, bytes and syncs are allowed (default: 0).")
    double structureTolerancePercent = 0;

    @Option(
            names = "--ignore",
            paramLabel = "REGEX",
            description = "Leave out the kernels in whose name this is found.")
    List<String> ignored = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        if (json && markdown) {
            throw new IllegalArgumentException("Give --json or --markdown, not both");
        }
        ComparisonOptions all = ComparisonOptions.defaults()
                .withMinEffectPercent(minEffectPercent)
                .withDriftPercent(driftPercent)
                .withStructureTolerancePercent(structureTolerancePercent)
                .ignoring(ignored.toArray(String[]::new));
        Pairing pairing = new Pairing(old, now);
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
                                ? ComparisonJson.ofAll(comparisons, pairing.notes, pairing.problems)
                                        .toPrettyString()
                                : text(
                                        comparisons,
                                        Stream.concat(pairing.problems.stream(), pairing.notes.stream())
                                                .toList()));
        if (comparisons.stream().anyMatch(Comparison::isRegression)) {
            return Main.FAILED_CHECK;
        }
        if (!pairing.problems.isEmpty()) {
            throw new IOException(pairing.problems.get(0));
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
