package io.warpgauge.internal.bench;

import io.warpgauge.compiled.CompiledKernels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reading every kernel of a real library, against cuobjdump listing them to a file. */
public final class LargeLibrary {
    private static final double TARGET = 1.5;
    private static final int ROUNDS = 11;

    private LargeLibrary() {}

    public static void main(String[] arguments) throws Exception {
        Path library = Path.of(System.getProperty("library", ""));
        Path listing = Path.of(arguments[0], "listing.txt");
        ProcessBuilder alone = new ProcessBuilder(
                        System.getProperty("warpgauge.cudaTools") + "/bin/cuobjdump", "-res-usage", library.toString())
                .redirectOutput(listing.toFile());
        double[] nanos = Targets.medians(ROUNDS, List.of(() -> toolNanos(alone), () -> readNanos(library)));

        int read = CompiledKernels.read(library).kernels().get().size();
        try (Stream<String> lines = Files.lines(listing)) {
            Targets.require(
                    read == lines.filter(line -> line.startsWith(" Function ")).count(), "kernels were missed");
        }
        Targets targets = new Targets();
        targets.report(
                nanos[1] <= TARGET * nanos[0],
                String.format(
                        Locale.ROOT,
                        "Reading %,d kernels takes %.2f times what cuobjdump does (%.0f ms against %.0f ms). The target is at most %.1f.",
                        read,
                        nanos[1] / nanos[0],
                        nanos[1] / 1e6,
                        nanos[0] / 1e6,
                        TARGET));
        targets.exit();
    }

    private static double toolNanos(ProcessBuilder tool) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Targets.require(tool.start().waitFor() == 0, "cuobjdump failed");
        return (double) (System.nanoTime() - start);
    }

    private static double readNanos(Path library) throws IOException {
        long start = System.nanoTime();
        Targets.require(CompiledKernels.read(library).kernels().isPresent(), "the tools weren't found");
        return (double) (System.nanoTime() - start);
    }
}
