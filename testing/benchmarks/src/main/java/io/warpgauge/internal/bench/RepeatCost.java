package io.warpgauge.internal.bench;

import io.warpgauge.GpuSession;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.Repeats;
import io.warpgauge.simulator.Simulator;
import java.util.List;
import java.util.Locale;

/** One repeat of a 10 µs kernel, against launching and synchronising it in the same session. All of {@code repeat} is timed. */
public final class RepeatCost {
    private static final double TARGET = 3;
    private static final int REPEATS = 500;
    private static final int ROUNDS = 21;

    private static int calls;

    private RepeatCost() {}

    public static void main(String[] arguments) throws Exception {
        double[] nanos;
        try (GpuSession gpu = GpuSession.open()) {
            nanos = Targets.medians(ROUNDS, List.of(RepeatCost::bareNanos, () -> repeatNanos(gpu)));
        }
        Targets targets = new Targets();
        targets.report(
                nanos[1] <= TARGET * nanos[0],
                String.format(
                        Locale.ROOT,
                        "A repeat takes %.2f times a launch and a wait (%.1f us against %.1f us). The target is at most %.0f.",
                        nanos[1] / nanos[0],
                        nanos[1] / 1e3,
                        nanos[0] / 1e3,
                        TARGET));
        targets.exit();
    }

    private static void launch() {
        calls++;
        Simulator.launch("k", 10_000, 1);
    }

    private static double bareNanos() {
        long start = System.nanoTime();
        for (int i = 0; i < REPEATS; i++) {
            launch();
            Simulator.synchronize();
        }
        return (double) (System.nanoTime() - start) / REPEATS;
    }

    private static double repeatNanos(GpuSession gpu) {
        calls = 0;
        long start = System.nanoTime();
        RepeatedProfile repeated = gpu.repeat(Repeats.defaults().withCount(REPEATS, REPEATS), RepeatCost::launch);
        double nanos = (double) (System.nanoTime() - start) / calls;
        Targets.require(
                repeated.profile().isComplete()
                        && repeated.profile().launchCount().get() == REPEATS,
                "repeats were lost");
        return nanos;
    }
}
