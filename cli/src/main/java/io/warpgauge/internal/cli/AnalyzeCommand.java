package io.warpgauge.internal.cli;

import io.warpgauge.analysis.LateSenders;
import io.warpgauge.internal.report.AnalysisJson;
import io.warpgauge.internal.report.AnalysisText;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.replay.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge analyze}. */
@Command(
        name = "analyze",
        description =
                "Says why a recording was slow: what limits each kernel, idle causes, critical path and late ranks.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class AnalyzeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE|DIR", description = "A profile or trace, or a folder with one for each rank.")
    Path input;

    @Option(names = "--json", description = "Print JSON, with every step and collective.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        Trace trace = Trace.read(input);
        spec.commandLine().getOut().println(json ? AnalysisJson.of(trace).toPrettyString() : text(trace));
        return 0;
    }

    private static String text(Trace trace) {
        List<String> parts = new ArrayList<>();
        LateSenders late = LateSenders.of(trace);
        if (trace.profiles().size() > 1
                && (late.totalWait().isPresent() || !late.warnings().isEmpty())) {
            parts.add("Waits across " + trace.profiles().size() + " ranks\n"
                    + TextReport.indented(AnalysisText.waits(late)));
        }
        trace.profiles().values().forEach(profile -> parts.add(AnalysisText.of(profile)));
        return String.join("\n\n", parts);
    }
}
