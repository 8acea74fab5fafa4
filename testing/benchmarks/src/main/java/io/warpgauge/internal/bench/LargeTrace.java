package io.warpgauge.internal.bench;

import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** {@code warpgauge summary} against Python's {@code json.load}, on a real trace of an A100 that is repeated ten times. */
public final class LargeTrace {
    private static final int TIMES = 10;
    private static final String LOAD =
            "import json, sys, time; start = time.time(); trace = json.load(open(sys.argv[1])); print(1000 * (time.time() - start))";

    private static final Pattern MOVED = Pattern.compile("(\"(ts|id|correlation|External id)\": )(\\d+)");

    private LargeTrace() {}

    public static void main(String[] arguments) throws Exception {
        Path real = Path.of(System.getProperty("recordings.dir", ""), "kineto", "a100_cuda_graphs.json.gz");
        Targets.require(Files.exists(real), real + " is missing. Set RECORDINGS to the folder of public recordings");
        Path trace = Path.of(arguments[0], "trace.json");
        String kernels = Units.count(repeat(real, trace));
        double[] millis = Targets.medians(
                5,
                List.of(
                        () -> Fork.run(
                                        Fork.JAVA,
                                        "-Xmx512m",
                                        "-jar",
                                        "cli/target/warpgauge.jar",
                                        "summary",
                                        trace.toString())
                                .printing(kernels + " launches")
                                .millis(),
                        () -> Double.valueOf(Fork.run("python3", "-c", LOAD, trace.toString())
                                .output()
                                .strip())));
        Targets targets = new Targets();
        targets.report(
                3 * millis[0] <= millis[1],
                String.format(
                        Locale.ROOT,
                        "%.2f of Python's time (%.0f ms against %.0f ms), on %d MiB with %s kernels. The target is at most 0.33.",
                        millis[0] / millis[1],
                        millis[0],
                        millis[1],
                        Files.size(trace) >> 20,
                        kernels));
        targets.exit();
    }

    /** Keeps the file's own layout. Each copy comes a minute after the last, with ids of its own. Returns the number of kernels. */
    private static long repeat(Path real, Path trace) throws IOException {
        String text;
        try (InputStream input = new GZIPInputStream(Files.newInputStream(real))) {
            text = new String(input.readAllBytes(), StandardCharsets.UTF_8);
        }
        int from = text.indexOf('[', text.indexOf("\"traceEvents\"")) + 1;
        int to = text.lastIndexOf(']');
        try (Writer out = Files.newBufferedWriter(trace)) {
            out.write(text, 0, from);
            for (long copy = 0; copy < TIMES; copy++) {
                long shift = copy * 60_000_000;
                out.write(copy == 0 ? "" : ",");
                out.write(MOVED.matcher(text.substring(from, to))
                        .replaceAll(field -> field.group(1) + (Long.parseLong(field.group(3)) + shift)));
            }
            out.write(text, to, text.length() - to);
        }
        return TIMES
                * Pattern.compile("\"cat\": \"kernel\"").matcher(text).results().count();
    }
}
