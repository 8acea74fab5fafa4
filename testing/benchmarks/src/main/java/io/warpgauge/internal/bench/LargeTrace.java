package io.warpgauge.internal.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** {@code warpgauge summary} against Python's {@code json.load}, on a real trace of an A100 that is repeated ten times. */
public final class LargeTrace {
    private static final int TIMES = 10;
    private static final String LOAD =
            "import json, sys, time; start = time.time(); trace = json.load(open(sys.argv[1])); print(1000 * (time.time() - start))";

    /** Python saves the copies as Kineto lays a trace out. Each comes after the last, and has ids of its own. */
    private static final String REPEAT = """
        import gzip, json, sys
        trace = json.load(gzip.open(sys.argv[1]))
        events = trace.pop("traceEvents")
        timed = [e for e in events if e["ph"] == "X"]
        span = max(e["ts"] + e["dur"] for e in timed) - min(e["ts"] for e in timed) + 1000
        def moved(event, copy):
            event = dict(event, ts=event["ts"] + copy * span)
            if "id" in event: event["id"] += copy << 24
            if "args" in event:
                event["args"] = {k: v + (copy << 24) if k in ("correlation", "External id") else v for k, v in event["args"].items()}
            return event
        with open(sys.argv[2], "w") as out:
            out.write(json.dumps(trace)[:-1] + ', "traceEvents": [\\n')
            out.write(",\\n".join(json.dumps(moved(e, copy)) for copy in range(int(sys.argv[3])) for e in events))
            out.write("]}")
        print(format(int(sys.argv[3]) * sum(e.get("cat") == "kernel" for e in events), ","))
        """;

    private LargeTrace() {}

    public static void main(String[] arguments) throws Exception {
        Path real = Path.of(System.getProperty("recordings.dir", ""), "kineto", "a100_cuda_graphs.json.gz");
        Targets.require(Files.exists(real), real + " is missing. Set RECORDINGS to the folder of public recordings");
        Path trace = Path.of(arguments[0], "trace.json");
        String kernels = Fork.run("python3", "-c", REPEAT, real.toString(), trace.toString(), Integer.toString(TIMES))
                .output()
                .strip();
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
                                .printing(" launches")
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
}
