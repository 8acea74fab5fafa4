package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.internal.hardware.checks.DriverCalls.launch;
import static io.warpgauge.internal.hardware.checks.DriverCalls.spin;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.FirstUseEvent;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.bytedeco.cuda.cudart.CUstream_st;

/** Attaching, going on for long, and exiting. */
public final class Lifetime {
    private static final int WINDOWS = 1000;

    private Lifetime() {}

    public static void attachBefore(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open()) {
            launch(spin(new Cuda(), 1_000_000), 10);
            GpuProfile profile = trial.keep("whole", gpu.profile());
            trial.expectEqual("launches", profile.launchCount(), 10);
            trial.observe("first use took " + profile.firstUseTime().map(Units::time) + " in "
                    + profile.events(FirstUseEvent.class).stream()
                            .map(FirstUseEvent::name)
                            .toList());
        }
    }

    public static void attachAfter(Trial trial) throws IOException {
        try (Cuda cuda = new Cuda()) {
            CUstream_st stream = DriverCalls.stream();
            Kernel kernel = spin(cuda, 1_000_000);
            spin(cuda, 1_500_000_000).launch();
            try (GpuSession gpu = GpuSession.open()) {
                launch(kernel, 5);
                kernel.launchOn(stream);
                GpuProfile profile = trial.keep("whole", gpu.profile());
                trial.expectEqual("launches, without the one from before", profile.launchCount(), 6);
                trial.expectBetween(
                        "longest launch in ms",
                        profile.kernel("spin").maxTime().get().toNanos() / 1e6,
                        0.99,
                        100);
            }
        }
    }

    public static void manyWindows(Trial trial) throws IOException {
        GpuSession.open().close();
        try (Cuda cuda = new Cuda()) {
            Kernel kernel = spin(cuda, 10_000);
            int wrong = 0;
            long start = System.nanoTime();
            for (int window = 0; window < WINDOWS; window++) {
                int launches = 1 + window % 3;
                GpuSession gpu = GpuSession.open();
                launch(kernel, launches);
                gpu.close();
                GpuProfile profile = gpu.profile();
                if ((!profile.isComplete() || profile.launchCount().get() != launches) && wrong++ < 3) {
                    trial.keep("window " + window, profile);
                }
            }
            trial.expectEqual("windows of " + WINDOWS + " with a wrong count or a loss", wrong, 0);
            trial.observe("a window with up to three launches takes "
                    + Units.nanos((double) (System.nanoTime() - start) / WINDOWS));
        }
    }

    /** The process exits next. Its exit status, and that it ends in time, are the rest of the check. */
    public static void leaveWorkInFlight(Trial trial) throws InterruptedException {
        GpuSession gpu = GpuSession.open();
        Cuda cuda = new Cuda();
        Kernel kernel = spin(cuda, 20_000);
        CountDownLatch busy = new CountDownLatch(10_000);
        Daemons.thread("launcher", () -> {
                    cuda.makeCurrent();
                    while (true) {
                        kernel.launch();
                        busy.countDown();
                    }
                })
                .start();
        trial.expect(
                busy.await(10, TimeUnit.SECONDS) && gpu.isAvailable(),
                "a session is open, and another thread is still launching");
    }
}
