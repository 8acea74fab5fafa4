package io.warpgauge.internal.bench;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.simulator.Simulator;
import java.util.List;
import java.util.Locale;

/** The cost of a launch with whole stacks, against that with the call sites of the release that kept one frame of 48. */
public final class WholeStacks {
    private static final int LAUNCHES = 100_000;

    private WholeStacks() {}

    /** It uses only what both releases have. */
    public static final class Subject {
        private Subject() {}

        public static void main(String[] arguments) {
            double least = Double.MAX_VALUE;
            for (int round = 0; round < 3; round++) {
                try (GpuSession gpu = GpuSession.open()) {
                    long start = System.nanoTime();
                    GpuProfile profile = gpu.measure(() -> descend(Integer.parseInt(arguments[0])));
                    least = Math.min(least, (System.nanoTime() - start) / 1e6);
                    Targets.require(
                            profile.callSite(profile.events(KernelEvent.class).get(0))
                                    .isPresent(),
                            "there is no call site");
                }
            }
            System.out.println(least);
        }

        private static void descend(int depth) {
            if (depth == 0) {
                Simulator.launch("k", 10, LAUNCHES);
            } else {
                descend(depth - 1);
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        Targets targets = new Targets();
        String released = System.getProperty("released") + ":" + Fork.CLASS_PATH;
        double[] millis = Targets.medians(
                5,
                List.of(() -> time(Fork.CLASS_PATH, 40), () -> time(released, 40), () -> time(Fork.CLASS_PATH, 250)));
        targets.reportRatio("the earlier call sites, at a depth of 45 frames", millis[0], millis[1], 1.5);
        System.out.printf(
                Locale.ROOT,
                "        A launch takes %.1f us at that depth, and %.1f us at 255.%n",
                1e3 * millis[0] / LAUNCHES,
                1e3 * millis[2] / LAUNCHES);
        targets.exit();
    }

    private static double time(String classPath, int depth) throws Exception {
        return Double.parseDouble(Fork.run(
                        Fork.JAVA,
                        "-cp",
                        classPath,
                        "-Dwarpgauge.callSites=true",
                        Subject.class.getName(),
                        String.valueOf(depth))
                .output()
                .strip());
    }
}
