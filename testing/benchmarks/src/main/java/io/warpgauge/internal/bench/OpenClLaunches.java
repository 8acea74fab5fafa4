package io.warpgauge.internal.bench;

import io.warpgauge.GpuSession;
import io.warpgauge.samples.opencl.OpenCl;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jocl.cl_kernel;

/** What recording adds to real OpenCL launches, in JVMs that take turns with unrecorded ones. */
public final class OpenClLaunches {
    private static final int ROUNDS = 5;
    private static final int WARM_UPS = 5;
    private static final int BATCHES = 21;

    private OpenClLaunches() {}

    /** Times batches of launches, each with its wait. Its arguments are whether to record, the launches and each one's turns. */
    public static final class Subject {
        private Subject() {}

        public static void main(String[] arguments) {
            int launches = Integer.parseInt(arguments[1]);
            try (GpuSession gpu = Boolean.parseBoolean(arguments[0]) ? GpuSession.open() : null;
                    OpenCl cl = new OpenCl()) {
                cl_kernel spin = spin(cl, Integer.parseInt(arguments[2]));
                long[] nanos = new long[WARM_UPS + BATCHES];
                for (int batch = 0; batch < nanos.length; batch++) {
                    long start = System.nanoTime();
                    for (int i = 0; i < launches; i++) {
                        cl.launch(spin, 1, 1);
                    }
                    cl.finish();
                    nanos[batch] = System.nanoTime() - start;
                }
                Targets.require(
                        gpu == null || gpu.profile().launchCount().get() == (long) launches * nanos.length,
                        "some launches were not recorded");
                System.out.println(
                        "nanos " + Arrays.stream(nanos).skip(WARM_UPS).sorted().toArray()[BATCHES / 2]);
            }
        }
    }

    /** Returns a kernel whose time grows with its turns, since each depends on the last. */
    static cl_kernel spin(OpenCl cl, int turns) {
        return OpenCl.with(cl.build("spin", """
                kernel void spin(global int* x, int turns) {
                    int value = x[0];
                    for (int i = 0; i < turns; i++) value = value * 1103515245 + (value >> 7) + i;
                    x[1] = value;
                }
                """), cl.floats(2), turns);
    }

    public static void main(String[] arguments) throws Exception {
        Targets targets = new Targets();
        compare(targets, "10,000 unrecorded tiny launches", 10_000, 0, 2);
        int trial = 1_000_000;
        int turnsInAMillisecond = (int) (trial / (millis(false, 10, trial) / 10));
        compare(targets, "an unrecorded queue of 100 kernels of 1 ms", 100, turnsInAMillisecond, 1.01);
        targets.exit();
    }

    private static void compare(Targets targets, String what, int launches, int turns, double most) throws Exception {
        double[] millis = Targets.medians(
                ROUNDS, List.of(() -> millis(true, launches, turns), () -> millis(false, launches, turns)));
        targets.reportRatio(what, millis[0], millis[1], most);
    }

    private static double millis(boolean recorded, int launches, int turns) throws IOException, InterruptedException {
        String output = Fork.run(
                        Fork.JAVA,
                        "-cp",
                        Fork.CLASS_PATH,
                        Subject.class.getName(),
                        String.valueOf(recorded),
                        String.valueOf(launches),
                        String.valueOf(turns))
                .printing("nanos ")
                .output();
        return Long.parseLong(output.replaceFirst("(?s).*nanos (\\d+).*", "$1")) / 1e6;
    }
}
