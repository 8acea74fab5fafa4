package io.warpgauge.internal.bench;

import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** {@code warpgauge summary} against Python's {@code json.load}, on made-up traces of a million events in Kineto's layout. */
@SuppressWarnings("InlineFormatString") // the events read better together
public final class LargeTrace {
    private static final int EVENTS = 1_000_000;
    private static final String LOAD =
            "import json, sys, time; start = time.time(); trace = json.load(open(sys.argv[1])); print(1000 * (time.time() - start))";
    private static final String OPERATOR = """
              {
                "ph": "X", "cat": "cpu_op", "name": "aten::addmm", "pid": 19392, "tid": 19392,
                "ts": %1$s, "dur": 22.517,
                "args": {
                  "External id": %2$d,"Record function id": 0, "Sequence number": %2$d, "Fwd thread id": 0, "Ev Idx": %2$d
                }
              },
            """;
    private static final String CALL = """
              {
                "ph": "X", "cat": "cuda_runtime", "name": "%3$s", "pid": 19392, "tid": 19392,
                "ts": %1$s, "dur": 5.975,
                "args": {
                  "External id": %2$d, "cbid": 211, "correlation": %2$d
                }
              },
            """;
    private static final String ARROW = """
              {
                "ph": "f", "id": %2$d, "pid": 0, "tid": 7, "ts": %1$s,
                "cat": "ac2g", "name": "ac2g", "bp": "e"
              },
            """;
    private static final String KERNEL = """
              {
                "ph": "X", "cat": "kernel", "name": "void at::native::vectorized_elementwise_kernel<%3$d, at::native::CUDAFunctor_add<float>, at::detail::Array<char*, 3> >(int, at::native::CUDAFunctor_add<float>, at::detail::Array<char*, 3>)", "pid": 0, "tid": 7,
                "ts": %1$s, "dur": %4$d.%5$03d,
                "args": {
                  "External id": %2$d, "queued": 0, "device": 0, "context": 1, "stream": 7, "correlation": %2$d,
                  "registers per thread": 32, "shared memory": 0, "blocks per SM": 4.272727, "warps per SM": 17.09091,
                  "grid": [%6$d, 1, 1], "block": [128, 1, 1], "est. achieved occupancy %%": 27
                }
              },
            """;

    private LargeTrace() {}

    public static void main(String[] arguments) throws Exception {
        Targets targets = new Targets();
        for (boolean mixed : new boolean[] {true, false}) {
            Path trace = Path.of(arguments[0], mixed ? "mixed.json" : "kernels.json");
            int kernels = write(trace, mixed);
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
                                    .printing(Units.count(kernels) + " launches")
                                    .millis(),
                            () -> Double.valueOf(Fork.run("python3", "-c", LOAD, trace.toString())
                                    .output()
                                    .strip())));
            targets.report(
                    3 * millis[0] <= millis[1],
                    String.format(
                            Locale.ROOT,
                            "%.2f of Python's time (%.0f ms against %.0f ms), on %d MiB with %,d kernels. The target is at most 0.33.",
                            millis[0] / millis[1],
                            millis[0],
                            millis[1],
                            Files.size(trace) >> 20,
                            kernels));
        }
        targets.exit();
    }

    /** A mixed trace has three operators, two calls and two arrows for each kernel, much as a training step has. */
    private static int write(Path file, boolean mixed) throws IOException {
        int kernels = mixed ? EVENTS / 8 : EVENTS;
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("""
                    {"schemaVersion": 1, "deviceProperties": [{"id": 0, "name": "Made-up GPU", "computeMajor": 9, "computeMinor": 0, "numSms": 132}],
                    "traceEvents": [
                    """);
            for (int i = 1; i <= kernels; i++) {
                String micros = BigDecimal.valueOf(1_419_247_333_000_000L + 40_000L * i + random.nextInt(1000), 3)
                        .toPlainString();
                if (mixed) {
                    out.write(String.format(
                            Locale.ROOT,
                            OPERATOR + OPERATOR + OPERATOR + CALL + ARROW + ARROW,
                            micros,
                            2 * i,
                            "cudaLaunchKernel"));
                    out.write(String.format(Locale.ROOT, CALL, micros, 2 * i + 1, "cudaStreamIsCapturing"));
                }
                out.write(String.format(
                        Locale.ROOT,
                        KERNEL,
                        micros,
                        2 * i,
                        random.nextInt(200),
                        2 + random.nextInt(30),
                        random.nextInt(1000),
                        64 << random.nextInt(5)));
            }
            out.write("{\"ph\": \"i\", \"name\": \"Record Window End\"}]}\n");
        }
        return kernels;
    }
}
