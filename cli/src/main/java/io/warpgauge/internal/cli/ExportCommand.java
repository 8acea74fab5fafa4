package io.warpgauge.internal.cli;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.report.FoldedStacks;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.report.GpuReports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code warpgauge export}. */
@Command(
        name = "export",
        description =
                "Writes a recording as a Chrome trace for Perfetto, or as collapsed stacks for flame-graph tools.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ExportCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "The profile or trace.")
    Path input;

    @Parameters(index = "1", paramLabel = "OUT", description = "Where to write. A name that ends in .gz is gzipped.")
    Path output;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "What to write: ${COMPLETION-CANDIDATES} (default: chrome).")
    Format format = Format.chrome;

    enum Format {
        chrome,
        folded
    }

    @Override
    public Integer call() throws IOException {
        GpuProfile profile = GpuProfile.read(input);
        WholeFiles.requireApart(output, List.of(input));
        if (format == Format.folded) {
            FoldedStacks.write(profile.data(), output);
            return 0;
        }
        GpuReports.writeChromeTrace(profile, output);
        Optional.ofNullable(profile.data().missing().get(Capability.TIMELINE))
                .ifPresent(why -> Warnings.once("The launches are laid end to end, as " + why + "."));
        return 0;
    }
}
