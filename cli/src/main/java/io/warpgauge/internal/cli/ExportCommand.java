package io.warpgauge.internal.cli;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.report.GpuReports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code warpgauge export}. */
@Command(
        name = "export",
        description = "Writes a recording as a Chrome trace in Kineto's schema, for Perfetto and TensorBoard.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ExportCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "The profile or trace.")
    Path input;

    @Parameters(index = "1", paramLabel = "TRACE", description = "Where to write. A name that ends in .gz is gzipped.")
    Path output;

    @Override
    public Integer call() throws IOException {
        GpuProfile profile = GpuProfile.read(input);
        WholeFiles.requireApart(output, List.of(input));
        GpuReports.writeChromeTrace(profile, output);
        Optional.ofNullable(profile.data().missing().get(Capability.TIMELINE))
                .ifPresent(why -> Warnings.once("The launches are laid end to end, as " + why + "."));
        return 0;
    }
}
