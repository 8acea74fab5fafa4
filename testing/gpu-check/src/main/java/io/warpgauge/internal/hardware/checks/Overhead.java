package io.warpgauge.internal.hardware.checks;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.hardware.Json;
import io.warpgauge.internal.hardware.Subprocess;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What tracing adds to a launch. CUPTI can't be switched off, so each run is a process, and the kinds alternate. */
public final class Overhead {
    private static final List<String> MODES = List.of("off", "lean", "full");
    private static final List<Integer> KERNEL_MICROS = List.of(5, 100, 10_000);
    private static final int TARGET_FROM_MICROS = 100;
    private static final double TARGET_PERCENT = 1;
    private static final int BATCH_MICROS = 40_000;
    private static final int BATCHES = 5;

    private Overhead() {}

    public static void measure(Trial trial) throws IOException, InterruptedException {
        int rounds = trial.host().simulated() ? 1 : 3;
        Map<String, List<double[]>> runs = new HashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < MODES.size(); i++) {
                // Each round starts with another mode, so that a card warming up favours none.
                String mode = MODES.get((round + i) % MODES.size());
                runs.computeIfAbsent(mode, key -> new ArrayList<>()).add(runProcess(mode, round));
            }
        }
        for (int kernel = 0; kernel < KERNEL_MICROS.size(); kernel++) {
            int micros = KERNEL_MICROS.get(kernel);
            double plain = median(requireNonNull(runs.get("off")), kernel);
            for (String mode : List.of("lean", "full")) {
                double added = median(requireNonNull(runs.get(mode)), kernel) - plain;
                double percent = 100 * added / plain;
                String figure = String.format(
                        Locale.ROOT,
                        "%s detail adds %.2f us (%.2f%%) to a launch of a %d us kernel, which takes %.2f us unprofiled",
                        mode,
                        added,
                        percent,
                        micros,
                        plain);
                trial.observe(figure);
                if (mode.equals("lean")
                        && micros >= TARGET_FROM_MICROS
                        && !trial.host().simulated()) {
                    trial.expect(percent < TARGET_PERCENT, figure + "; the target is under 1%");
                }
            }
        }
    }

    private static double[] runProcess(String mode, int round) throws IOException, InterruptedException {
        String name = mode + "-" + round;
        Subprocess.runMain(Overhead.class, name, mode, name + ".json");
        return Json.read(Path.of(name + ".json"), double[].class);
    }

    private static double median(List<double[]> runs, int kernel) {
        return runs.stream().mapToDouble(run -> run[kernel]).sorted().toArray()[runs.size() / 2];
    }

    /** One run. It writes, for each kernel, the median over its batches of the microseconds a launch. */
    public static void main(String[] arguments) throws IOException {
        boolean traced = !arguments[0].equals("off");
        System.setProperty(Setting.DETAIL.key(), traced ? arguments[0] : "lean");
        GpuSession gpu = traced ? GpuSession.open() : null;
        Cuda cuda = new Cuda();
        long launched = 20_000;
        DriverCalls.launch(DriverCalls.spin(cuda, 0), (int) launched);
        double[] medians = new double[KERNEL_MICROS.size()];
        for (int i = 0; i < medians.length; i++) {
            Kernel kernel = DriverCalls.spin(cuda, KERNEL_MICROS.get(i) * 1000L);
            int launches = BATCH_MICROS / KERNEL_MICROS.get(i);
            List<double[]> batches = new ArrayList<>();
            for (int batch = 0; batch < BATCHES; batch++) {
                cuda.synchronize();
                long start = System.nanoTime();
                DriverCalls.launch(kernel, launches);
                cuda.synchronize();
                batches.add(new double[] {(System.nanoTime() - start) / 1e3 / launches});
                launched += launches;
            }
            medians[i] = median(batches, 0);
        }
        long recorded = gpu == null ? launched : gpu.profile().launchCount().get();
        if (recorded != launched) {
            throw new IllegalStateException(recorded + " of " + launched + " launches were recorded");
        }
        Json.write(Path.of(arguments[1]), medians);
        System.exit(0);
    }
}
