package io.warpgauge.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.gate.Outcome;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.report.ComparisonJson;
import io.warpgauge.internal.report.ComparisonText;
import io.warpgauge.internal.report.Markdown;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.stacks.Growth;
import io.warpgauge.internal.text.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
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
    private static final int MOST_EXPLAINED = 10;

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
            names = "--fail-on-inconclusive",
            description = "Exit with 1 also if it can't be told whether a test is slower.")
    boolean failOnInconclusive;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "For two recordings, also write a page with a flame graph of the difference.")
    @Nullable
    Path page;

    @Option(names = "--arch", split = ",", paramLabel = "SM", description = KernelsCommand.ARCH_HELP)
    List<String> architectures = new ArrayList<>();

    @Option(
            names = "--block",
            paramLabel = "THREADS",
            description =
                    "For compiled kernels, the block size at which occupancy counts (default: 128, 256, 512 and 1024).")
    @Nullable
    Integer blockThreads;

    /** Adds the options that every host of the gate has. */
    @Spec
    void describe(CommandSpec command) {
        spec = command;
        for (BaselineOption option : BaselineOption.values()) {
            OptionSpec.Builder named = OptionSpec.builder(option.flag())
                    .description(option.help().replace("%", "%%"))
                    .paramLabel(option.unit().name());
            command.addOption(
                    switch (option.unit()) {
                        case FLAG -> named.type(boolean.class).build();
                        case REGEX ->
                            named.type(List.class).auxiliaryTypes(String.class).build();
                        case PERCENT, MILLIS -> named.type(String.class).build();
                    });
        }
    }

    private ComparisonOptions options() {
        ComparisonOptions options = ComparisonOptions.stated(
                option -> spec.findOption(option.flag()).stringValues());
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
        Map<Comparison, List<Growth>> growth = callers(pairing.pairs, comparisons);
        spec.commandLine()
                .getOut()
                .println(
                        json
                                ? withCallers(
                                                ComparisonJson.ofAll(
                                                        comparisons, pairing.notes, List.copyOf(pairing.problems)),
                                                growth)
                                        .toPrettyString()
                                : text(
                                        comparisons,
                                        growth,
                                        Stream.concat(pairing.problems.stream(), pairing.notes.stream())
                                                .toList()));
        Settings settings = Settings.current();
        Shortfall ifUndecided =
                Shortfall.of(settings, "").ofUndecidedCheck(settings).orIf(failOnInconclusive, "it was asked for");
        if (comparisons.stream()
                .anyMatch(one -> Outcome.of(one, ifUndecided, "").status() == Outcome.Status.FAILED)) {
            return Main.FAILED_CHECK;
        }
        if (!pairing.problems.isEmpty()) {
            throw new IOException(pairing.problems.iterator().next());
        }
        return 0;
    }

    /** Returns the callers that grew in each regression, or in the only comparison, and writes that one's page. */
    private Map<Comparison, List<Growth>> callers(List<Pairing.Pair> pairs, List<Comparison> comparisons)
            throws IOException {
        Map<Comparison, List<Growth>> growth = new LinkedHashMap<>();
        for (int i = 0; i < pairs.size() && growth.size() < MOST_EXPLAINED; i++) {
            Comparison comparison = comparisons.get(i);
            Optional<Difference> difference =
                    comparison.verdict() != Verdict.SAME || comparison.isRegression() || page != null
                            ? Difference.of(pairs.get(i), comparison)
                            : Optional.empty();
            if (page != null && (pairs.size() > 1 || difference.isEmpty())) {
                throw new IllegalArgumentException(
                        "A page needs one recording on each side. For tests' results, use warpgauge report");
            }
            if (page != null) {
                WholeFiles.requireApart(
                        page, List.of(pairs.get(i).oldFile(), pairs.get(i).newFile()));
                difference.orElseThrow().writePage(page);
                spec.commandLine().getErr().println("Wrote " + page.toAbsolutePath());
            }
            difference.ifPresent(both -> growth.put(comparison, both.growth()));
        }
        return growth;
    }

    private static ObjectNode withCallers(ObjectNode json, Map<Comparison, List<Growth>> growth) {
        ArrayNode callers = json.putArray("callers");
        growth.forEach((comparison, all) -> all.forEach(each -> each.path()
                .forEach(callers.addObject()
                        .put("test", comparison.name())
                        .put("oldNanos", Math.round(each.oldNanos()))
                        .put("newNanos", Math.round(each.newNanos()))
                        .putArray("path")::add)));
        return json;
    }

    private String text(List<Comparison> comparisons, Map<Comparison, List<Growth>> growth, List<String> notes) {
        Function<Comparison, Stream<String>> grown =
                one -> growth.getOrDefault(one, List.of()).stream().map(each -> "GPU time grew in " + each);
        return markdown
                ? Markdown.ofComparisons(
                        comparisons.stream()
                                .map(one -> {
                                    ObjectNode json = ComparisonJson.of(one);
                                    grown.apply(one).forEachOrdered(json.withArrayProperty("notes")::add);
                                    return json;
                                })
                                .toList(),
                        notes)
                : Stream.concat(
                                comparisons.stream()
                                        .sorted(Comparator.comparing(one -> !one.isRegression()))
                                        .flatMap(one -> Stream.concat(
                                                Stream.of(ComparisonText.of(one, TABLE_ROWS)),
                                                grown.apply(one).map(line -> "  " + Printable.of(line)))),
                                notes.stream().map(note -> Printable.of("Note: " + note)))
                        .collect(Collectors.joining("\n"));
    }
}
