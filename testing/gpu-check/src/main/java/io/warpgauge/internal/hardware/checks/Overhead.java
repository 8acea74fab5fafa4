package io.warpgauge.internal.hardware.checks;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.hardware.Json;
import io.warpgauge.internal.hardware.Subprocess;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * What tracing adds to a launch, beside what a bare CUPTI client adds, which is the floor. CUPTI can't be switched
 * off, so each run is a process, and the kinds alternate.
 */
public final class Overhead {
    private static final List<String> PROBE_MODES = List.of("untraced", "traced");
    private static final List<String> MODES = List.of("off", "lean", "full", "untraced", "traced");
    private static final List<Integer> KERNEL_MICROS = List.of(5, 100, 10_000);
    private static final double TARGET_RATIO = 1.2;
    private static final int BATCH_MICROS = 40_000;
    private static final int BATCHES = 5;

    /** As in the probe. A batch fits the driver's queue, so no launch waits for the GPU. */
    private static final int CALL_BATCHES = 41;

    private static final int CALLS = 500;

    private Overhead() {}

    public static void measure(Trial trial) throws IOException, InterruptedException {
        int rounds = trial.host().simulated() ? 1 : MODES.size();
        Map<String, List<double[]>> runs = new HashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < MODES.size(); i++) {
                // Each round starts with another mode, so that a card warming up favours none.
                String mode = MODES.get((round + i) % MODES.size());
                runs.computeIfAbsent(mode, key -> new ArrayList<>()).add(runProcess(trial, mode, round));
            }
        }
        compareWithTheFloor(trial, mode -> median(requireNonNull(runs.get(mode)), 0));
        for (int kernel = 1; kernel <= KERNEL_MICROS.size(); kernel++) {
            double plain = median(requireNonNull(runs.get("off")), kernel);
            for (String mode : List.of("lean", "full")) {
                double added = median(requireNonNull(runs.get(mode)), kernel) - plain;
                trial.observe(String.format(
                        Locale.ROOT,
                        "%s detail adds %.2f us (%.2f%%) to each of a queue of %d us kernels, which take %.2f us unprofiled",
                        mode,
                        added,
                        100 * added / plain,
                        KERNEL_MICROS.get(kernel - 1),
                        plain));
            }
        }
    }

    private static void compareWithTheFloor(Trial trial, ToDoubleFunction<String> callMicros) {
        double inC = callMicros.applyAsDouble("untraced");
        double inJava = callMicros.applyAsDouble("off");
        double floor = callMicros.applyAsDouble("traced") - inC;
        double lean = callMicros.applyAsDouble("lean") - inJava;
        String figures = String.format(
                Locale.ROOT,
                "a launch call takes %.2f us in C and %.2f us in Java; a bare CUPTI client adds %.2f us, lean detail %.2f us and full detail %.2f us",
                inC,
                inJava,
                floor,
                lean,
                callMicros.applyAsDouble("full") - inJava);
        trial.observe(figures);
        if (!trial.host().simulated()) {
            trial.expect(
                    lean <= TARGET_RATIO * floor,
                    figures + "; lean may add " + TARGET_RATIO + " times as much as the bare client");
        }
    }

    /** Returns the microseconds of a launch call and then, from a JVM, of a launch of each kernel. */
    private static double[] runProcess(Trial trial, String mode, int round) throws IOException, InterruptedException {
        String name = mode + "-" + round;
        Path figures = Path.of(name + ".json");
        if (PROBE_MODES.contains(mode)) {
            Optional<String> trouble = Observations.probe(trial, mode, figures);
            if (trouble.isPresent()) {
                throw new IOException("the probe's run " + name + " " + trouble.get());
            }
        } else {
            Subprocess.runMain(Overhead.class, name, mode, figures.toString());
        }
        return Json.read(figures, double[].class);
    }

    private static double median(List<double[]> runs, int kernel) {
        return runs.stream().mapToDouble(run -> run[kernel]).sorted().toArray()[runs.size() / 2];
    }

    /** One run. Each figure that it writes is the median over its batches. */
    public static void main(String[] arguments) throws IOException {
        boolean traced = !arguments[0].equals("off");
        System.setProperty("warpgauge.detail", traced ? arguments[0] : "lean");
        GpuSession gpu = traced ? GpuSession.open() : null;
        Cuda cuda = new Cuda();
        long launched = 20_000;
        Kernel empty = DriverCalls.spin(cuda, 0);
        DriverCalls.launch(empty, (int) launched);
        double[] medians = new double[1 + KERNEL_MICROS.size()];
        medians[0] = medianMicros(cuda, CALL_BATCHES, () -> DriverCalls.launch(empty, CALLS)) / CALLS;
        launched += CALL_BATCHES * CALLS;
        for (int i = 0; i < KERNEL_MICROS.size(); i++) {
            Kernel kernel = DriverCalls.spin(cuda, KERNEL_MICROS.get(i) * 1000L);
            int launches = BATCH_MICROS / KERNEL_MICROS.get(i);
            Runnable queue = () -> {
                DriverCalls.launch(kernel, launches);
                cuda.synchronize();
            };
            medians[1 + i] = medianMicros(cuda, BATCHES, queue) / launches;
            launched += (long) BATCHES * launches;
        }
        long recorded = gpu == null ? launched : gpu.profile().launchCount().get();
        if (recorded != launched) {
            throw new IllegalStateException(recorded + " of " + launched + " launches were recorded");
        }
        Json.write(Path.of(arguments[1]), medians);
        System.exit(0);
    }

    private static double medianMicros(Cuda cuda, int batches, Runnable batch) {
        List<double[]> times = new ArrayList<>();
        for (int i = 0; i < batches; i++) {
            cuda.synchronize();
            long start = System.nanoTime();
            batch.run();
            times.add(new double[] {(System.nanoTime() - start) / 1e3});
        }
        return median(times, 0);
    }
}
