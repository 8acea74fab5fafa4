package io.warpgauge.internal.hardware.checks;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Repeats;
import io.warpgauge.compare.Comparison;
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
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How far the same kernels' times move between processes, which no single run shows. */
public final class RunDrift {
    private RunDrift() {}

    public static void measure(Trial trial) throws IOException, InterruptedException {
        List<GpuProfile> runs = new ArrayList<>();
        for (int run = 0; run < (trial.host().simulated() ? 2 : 6); run++) {
            String file = "profiles/run-" + run + ".json";
            Subprocess.runMain(RunDrift.class, "run-" + run, file);
            runs.add(GpuProfile.read(Path.of(file)));
        }
        Map<String, Double> widest = new TreeMap<>();
        List<String> falseAlarms = new ArrayList<>();
        for (int old = 0; old < runs.size(); old++) {
            for (int step = 1; step < runs.size(); step++) {
                Comparison comparison = Comparison.of(runs.get(old), runs.get((old + step) % runs.size()));
                comparison.kernels().forEach(change -> widest.merge(change.label(), change.changePercent(), Math::max));
                if (comparison.isRegression()) {
                    falseAlarms.add(comparison.toString());
                }
            }
        }
        widest.forEach((kernel, percent) -> trial.observe(
                kernel + " moves by up to " + Units.percent(percent) + " between " + runs.size() + " processes"));
        trial.expectEqual("kernels compared", widest.size(), 3);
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
