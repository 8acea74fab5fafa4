package io.warpgauge.internal.hardware.checks;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.hardware.Trial;
import java.util.Collection;
import java.util.Map;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** The sample benchmarks under {@code -prof gpu}, in real forks, against what each is known to do. */
public final class SampleBenchmarks {
    private record Known(long launches, long copiedBytes) {}

    private static final Map<String, Known> KNOWN = Map.of(
            "saxpy",
            new Known(1, 0),
            "graph",
            new Known(10, 0),
            "naiveProduct",
            new Known(1, 0),
            "tiledProduct",
            new Known(1, 0),
            "sumOnTheHost",
            new Known(10, 40),
            "sumOnTheDevice",
            new Known(10, 4),
            "pipeline",
            new Known(8, 16 << 20));

    private SampleBenchmarks() {}

    public static void run(Trial trial) throws RunnerException {
        Collection<RunResult> results = new Runner(new OptionsBuilder()
                        .include("KernelBenchmark")
                        .addProfiler("gpu", "required=true;sampleMillis=0")
                        .shouldFailOnError(true)
                        .warmupIterations(1)
                        .warmupTime(TimeValue.milliseconds(100))
                        .measurementIterations(1)
                        .measurementTime(TimeValue.milliseconds(300))
                        .build())
                .run();
        trial.expectEqual("benchmarks", results.size(), KNOWN.size());
        for (RunResult result : results) {
            String name = result.getPrimaryResult().getLabel();
            Known known = requireNonNull(KNOWN.get(name), name);
            trial.expectEqual(
                    name + ", launches an operation", score(result, "gpu.launches.norm"), (double) known.launches());
            trial.expectEqual(
                    name + ", bytes an operation", score(result, "gpu.copy.bytes.norm"), (double) known.copiedBytes());
            // Each operation waits for its kernels. The two scores count slightly different operations.
            trial.expectBetween(
                    name + ", kernel us an operation",
                    score(result, "gpu.kernel.time.norm"),
                    1,
                    1.05 * result.getPrimaryResult().getScore());
        }
    }

    private static double score(RunResult run, String label) {
        Result<?> result = run.getSecondaryResults().get(label);
        return requireNonNull(result, label + " is missing").getScore();
    }
}
