package io.warpgauge.internal.cli;

import io.warpgauge.internal.history.Dashboard;
import io.warpgauge.internal.history.HistoryFile;
import io.warpgauge.internal.history.Revision;
import io.warpgauge.internal.history.Run;
import io.warpgauge.internal.history.Trend;
import io.warpgauge.internal.page.RunReader;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge history}. */
@Command(name = "history", description = "Keeps each run's times in one file, and finds where they changed.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class HistoryCommand {
    private static final String FILE = "The history, which has a line for each run.";

    @Spec
    CommandSpec spec;

    @Command(name = "add", description = "Adds one run to a history, which it creates if need be.")
    void add(
            @Parameters(index = "0", paramLabel = "HISTORY", description = FILE) Path file,
            @Parameters(
                            index = "1..*",
                            paramLabel = "FILE|DIR",
                            description =
                                    "The run's output folders, recordings or JMH results (default: target/warpgauge or build/warpgauge).")
                    @Nullable
                    List<Path> given,
            @Option(
                            names = "--commit",
                            paramLabel = "ID",
                            defaultValue = "",
                            description = "The commit, in place of the results' own.")
                    String commit,
            @Option(
                            names = "--branch",
                            paramLabel = "NAME",
                            defaultValue = "",
                            description = "The branch, in place of the results' own.")
                    String branch)
            throws IOException {
        Settings settings = Settings.current();
        List<Path> inputs = Objects.requireNonNullElseGet(given, () -> List.of(Outputs.usual(settings)));
        Run read = RunReader.read(inputs, this::print);
        if (read.tests().isEmpty()) {
            throw new IOException("Nothing was added: no test in " + inputs.get(0) + " has GPU times");
        }
        Revision revision = new Revision(commit, branch).or(new Revision(read.commit(), read.branch()));
        if (revision.commit().isEmpty()) {
            revision = revision.or(Revision.current(settings));
        }
        Run run = new Run(revision.commit(), revision.branch(), read.epochMillis(), read.tests());
        print(
                HistoryFile.add(file, run)
                        ? "Added " + run.label("a run") + " to " + file + ", with "
                                + Units.count(run.tests().size(), "test", "tests")
                        : file + " already has this run");
    }

    @Command(name = "show", description = "Lists each lasting step and slow creep, with the commit at which it began.")
    void show(
            @Parameters(paramLabel = "HISTORY", description = FILE) Path file,
            @Option(names = "--json", description = "Print JSON, with the times of each run.") boolean json)
            throws IOException {
        Trend trend = new Trend();
        trend.addAll(runsIn(file));
        spec.commandLine().getOut().println(json ? trend.json().toPrettyString() : trend.text());
    }

    @Command(name = "export", description = "Prints the last run for github-action-benchmark or Bencher.")
    void export(
            @Parameters(paramLabel = "HISTORY", description = FILE) Path file,
            @Option(
                            names = "--format",
                            required = true,
                            paramLabel = "NAME",
                            description = "github-action-benchmark or bencher.")
                    String format)
            throws IOException {
        Dashboard dashboard = Dashboard.NAMES.parse("--format", format);
        List<Run> runs = runsIn(file);
        spec.commandLine()
                .getOut()
                .println(dashboard.export(runs.get(runs.size() - 1)).toPrettyString());
    }

    private static List<Run> runsIn(Path file) throws IOException {
        List<Run> runs = HistoryFile.read(file);
        if (runs.isEmpty()) {
            throw new IOException("Can't read " + file + ": it has no runs");
        }
        return runs;
    }

    private void print(String line) {
        spec.commandLine().getOut().println(Printable.of(line));
    }
}
