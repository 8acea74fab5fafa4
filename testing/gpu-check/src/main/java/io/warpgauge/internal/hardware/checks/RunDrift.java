package io.warpgauge.internal.hardware.checks;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Repeats;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.hardware.Subprocess;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.text.Units;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import io.warpgauge.samples.Saxpy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How far the same kernels' times move between processes, which no single run shows, and whether the gate then alarms. Each run's profile is kept. */
public final class RunDrift {
    private static final int BASELINE_RUNS = 5;
    private static final int NEW_RUNS = 2;

    private RunDrift() {}

    private static Comparison compare(List<Baseline> old, List<Baseline> now) {
        return Comparison.ofBaselines(old, now, ComparisonOptions.defaults(), 1);
    }

    public static void measure(Trial trial) throws IOException, InterruptedException {
        List<Baseline> runs = new ArrayList<>();
        for (int run = 0; run < (trial.host().simulated() ? NEW_RUNS + 1 : NEW_RUNS + BASELINE_RUNS); run++) {
            String file = "profiles/run-" + run + ".json";
            Subprocess.runMain(RunDrift.class, "run-" + run, file);
            runs.add(Baseline.of(GpuProfile.read(Path.of(file)).data()));
        }

        Map<String, Double> widest = new TreeMap<>();
        int singleAlarms = 0;
        List<String> falseAlarms = new ArrayList<>();
        // Each run in turn is the new one, the next confirms it, and the rest are its baseline.
        for (int turn = 0; turn < runs.size(); turn++) {
            Collections.rotate(runs, 1);
            for (Baseline other : runs.subList(1, runs.size())) {
                Comparison single = compare(List.of(other), runs.subList(0, 1));
                Stream.concat(single.kernels().stream(), single.elapsed().stream())
                        .forEach(change -> widest.merge(change.label(), change.changePercent(), Math::max));
                singleAlarms += single.isRegression() ? 1 : 0;
            }
            Comparison gate = compare(runs.subList(NEW_RUNS, runs.size()), runs.subList(0, NEW_RUNS));
            if (gate.isRegression()) {
                falseAlarms.add(gate.toString());
            }
        }
        widest.forEach((time, percent) -> trial.observe(
                time + " moves by up to " + Units.percent(percent) + " between " + runs.size() + " processes"));
        trial.observe("one run against one gives " + singleAlarms + " regressions in " + runs.size() * (runs.size() - 1)
                + " pairs");
        trial.expectEqual("times compared", widest.size(), 4);
        trial.expectEqual("regressions between runs of the same code", falseAlarms, List.of());
    }

    /** One run: a kernel bound by memory, one by arithmetic, and one that lasts microseconds. */
    public static void main(String[] arguments) throws IOException {
        GpuSession gpu = GpuSession.open();
        Cuda cuda = new Cuda();
        Saxpy large = new Saxpy(cuda, 1 << 24);
        Saxpy small = new Saxpy(cuda, 1 << 16);
        Kernel arithmetic = cuda.kernel("half_warp").over(1 << 20, 256).with(2000, new DeviceArray(1 << 20).address());
        gpu.repeat(Repeats.defaults().withCount(30, 200).withTimeLimit(Duration.ofSeconds(2)), () -> {
                    large.launch(1);
                    arithmetic.launch();
                    small.launch(1);
                })
                .profile()
                .write(Path.of(arguments[0]));
        System.exit(0);
    }
}
