package io.warpgauge.internal.cli;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.report.TextTable;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge accept}. */
@Command(name = "accept", description = "Makes the last run's candidates the baselines. It needs no GPU.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class AcceptCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = "--from",
            paramLabel = "DIR",
            description = "The run's output folder (default: target/warpgauge or build/warpgauge).")
    @Nullable
    Path from;

    @Option(
            names = "--to",
            paramLabel = "DIR",
            description = "The baselines' folder (default: src/test/gpu-baselines).")
    @Nullable
    Path to;

    @Parameters(
            paramLabel = "PATTERN",
            arity = "0..1",
            description = "Accept only the tests in whose name or file name this regular expression is found.")
    Pattern pattern = Pattern.compile("");

    @Override
    public Integer call() throws IOException {
        Settings settings = Settings.current();
        Path output = from != null ? from : Outputs.usual(settings);
        Path folder = output.endsWith(Baseline.CANDIDATES) ? output : output.resolve(Baseline.CANDIDATES);
        // All are read before any is written, so that a damaged one changes nothing.
        Map<Path, Baseline> chosen = new LinkedHashMap<>();
        List<Path> files = Files.isDirectory(folder) ? WholeFiles.under(folder, 2) : List.of();
        for (Path file : files) {
            Baseline candidate = BaselineJson.read(file);
            if (pattern.matcher(candidate.test()).find()
                    || pattern.matcher(folder.relativize(file).toString()).find()) {
                chosen.put(folder.relativize(file), candidate);
            }
        }
        if (chosen.isEmpty()) {
            throw new IOException(
                    files.isEmpty()
                            ? "There is no candidate in " + folder
                                    + ". Run a test with @GpuBaseline on a GPU first, or name its output folder with --from"
                            : "No candidate in " + folder + " matches " + pattern);
        }
        for (Map.Entry<Path, Baseline> candidate : chosen.entrySet()) {
            Path file = (to == null ? settings.get(Setting.BASELINE_DIR) : to).resolve(candidate.getKey());
            BaselineJson.write(candidate.getValue(), file);
            spec.commandLine().getOut().println(TextTable.printable("Accepted " + file));
        }
        return 0;
    }
}
