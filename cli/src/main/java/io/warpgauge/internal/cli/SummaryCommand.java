package io.warpgauge.internal.cli;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.report.OperatorReport;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.report.GpuReports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge summary}. */
@Command(name = "summary", description = "Prints the figures of a saved profile, or of another tool's recording.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class SummaryCommand implements Callable<Integer> {
    private static final int TABLE_ROWS = 20;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The profile or trace, plain or gzipped.")
    Path file;

    @Option(names = "--json", description = "Print JSON, with every kernel.")
    boolean json;

    @Option(names = "--report", paramLabel = "NAME", description = "Print one report: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Report report;

    /** The constants are what the user types. */
    enum Report {
        timing,
        kernels,
        details,
        memory,
        device,
        all
    }

    private String text(GpuProfile profile) {
        if (report == null) {
            List<String> operators = OperatorReport.lines(profile.data(), TABLE_ROWS);
            return TextReport.of(profile, TABLE_ROWS)
                    + (operators.isEmpty() ? "" : "\n" + TextReport.indented(operators));
        }
        return switch (report) {
            case timing -> GpuReports.timing(profile);
            case kernels -> GpuReports.kernels(profile);
            case details -> GpuReports.kernelDetails(profile);
            case memory -> GpuReports.memory(profile);
            case device -> GpuReports.device(profile);
            case all -> GpuReports.full(profile);
        };
    }

    @Override
    public Integer call() throws IOException {
        GpuProfile profile = GpuProfile.read(file);
        spec.commandLine().getOut().println(json ? GpuReports.json(profile) : text(profile));
        return 0;
    }
}
