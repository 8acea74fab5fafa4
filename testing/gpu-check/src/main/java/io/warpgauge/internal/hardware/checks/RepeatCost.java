package io.warpgauge.internal.hardware.checks;

import io.warpgauge.GpuSession;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.Repeats;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import java.util.Arrays;
import java.util.Locale;

/** What a repeat of a short kernel costs, beside launching it and waiting for it in the same session. */
public final class RepeatCost {
    private static final int REPEATS = 500;
    private static final double TARGET_RATIO = 3;

    private RepeatCost() {}

    public static void measure(Trial trial) {
        boolean simulated = trial.host().simulated();
        double[] ratios = new double[simulated ? 1 : 9];
        try (Cuda cuda = new Cuda()) {
            Kernel kernel = DriverCalls.spin(cuda, 10_000);
            for (int round = 0; round < ratios.length; round++) {
                try (GpuSession gpu = GpuSession.open()) {
                    ratios[round] = compare(trial, gpu, cuda, kernel);
                }
            }
        }
        Arrays.sort(ratios);
        if (!simulated) {
            trial.expectBetween("the median ratio of the two", ratios[ratios.length / 2], 0, TARGET_RATIO);
        }
    }

    private static double compare(Trial trial, GpuSession gpu, Cuda cuda, Kernel kernel) {
        long[] calls = new long[1];
        long start = System.nanoTime();
        RepeatedProfile repeated = gpu.repeat(Repeats.defaults().withCount(REPEATS, REPEATS), () -> {
            kernel.launch();
            calls[0]++;
        });
        double repeatMicros = (System.nanoTime() - start) / 1e3 / calls[0];
        start = System.nanoTime();
        for (int i = 0; i < REPEATS; i++) {
            kernel.launch();
            cuda.synchronize();
        }
        double plainMicros = (System.nanoTime() - start) / 1e3 / REPEATS;
        trial.expectEqual("launches in the repeats", repeated.profile().launchCount(), REPEATS);
        trial.observe(String.format(
                Locale.ROOT,
                "a repeat of a 10 us kernel takes %.1f us, and a launch and a wait take %.1f us",
                repeatMicros,
                plainMicros));
        return repeatMicros / plainMicros;
    }
}
