package io.warpgauge.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.Report;
import io.warpgauge.internal.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge report}. */
@Command(name = "report", description = "Makes one HTML page, or Markdown, of test runs and recordings.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ReportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "FILE|DIR",
            description = "Output folders, profiles or traces (default: target/warpgauge or build/warpgauge).")
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write (default: warpgauge-report.html, or standard output for Markdown).")
    @Nullable
    Path output;

    @Option(
            names = "--trend",
            description =
                    "Take the inputs as a history or a series of runs, the oldest first, and plot each test's times.")
    boolean trend;

    @Option(names = "--markdown", description = "Give Markdown, for a pull request or a job's summary.")
    boolean markdown;

    @Override
    public Integer call() throws IOException {
        if (trend && markdown) {
            throw new IllegalArgumentException("Give --trend or --markdown, not both");
        }
        Report report = Report.of(inputs.isEmpty() ? List.of(Outputs.usual(Settings.current())) : inputs, trend);
        if (markdown && output == null) {
            spec.commandLine().getOut().println(report.markdown());
            return 0;
        }
        Path file = output == null
                ? Path.of("warpgauge-report.html")
                : Files.isDirectory(output) ? fileIn(new OutputFolder(output)) : output;
        WholeFiles.requireApart(file, inputs);
        if (markdown) {
            WholeFiles.write(file, text -> text.write((report.markdown() + "\n").getBytes(UTF_8)));
        } else {
            report.writeHtml(file);
        }
        spec.commandLine().getOut().println("Wrote " + file.toAbsolutePath());
        return 0;
    }

    private Path fileIn(OutputFolder folder) {
        return markdown ? folder.ownFile("summary", ".md", "## GPU tests: ") : folder.page();
    }
}
