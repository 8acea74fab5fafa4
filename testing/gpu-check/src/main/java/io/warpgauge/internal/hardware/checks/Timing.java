package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.internal.hardware.checks.DriverCalls.eventNanos;
import static io.warpgauge.internal.hardware.checks.DriverCalls.launch;
import static io.warpgauge.internal.hardware.checks.DriverCalls.spin;
import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.cuMemAllocHost;
import static org.bytedeco.cuda.global.cudart.cuMemcpyDtoHAsync;
import static org.bytedeco.cuda.global.cudart.cuMemcpyHtoDAsync;

import io.warpgauge.Bandwidth;
import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.text.Units;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import io.warpgauge.samples.Saxpy;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bytedeco.javacpp.Pointer;

/** Times and rates against the GPU's own timer, CUDA events and the host's clock. */
public final class Timing {
    /** Before Hopper, the GPU's timer ticks about once a microsecond. */
    private static final double TICK_MICROS = 1.1;

    /** A kernel also takes time to start and to end. */
    private static final double KERNEL_EDGES_MICROS = 6;

    private static final long MILLISECOND = 1_000_000;

    private Timing() {}

    public static void againstTheGpusTimer(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            spin(cuda, 1000).launch();
            for (long micros = 10; micros <= 100_000; micros *= 10) {
                Kernel kernel = spin(cuda, micros * 1000);
                int launches = micros < 10_000 ? 51 : 5;
                KernelStats stats = trial.keep(micros + " us", gpu.measure(() -> launch(kernel, launches)))
                        .kernel("spin");
                trial.expectBetween(
                        "median us of a " + micros + " us spin",
                        stats.medianTime().get().toNanos() / 1e3,
                        micros * 0.999 - TICK_MICROS,
                        micros * 1.005 + KERNEL_EDGES_MICROS);
            }
        }
    }

    public static void againstEvents(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                Saxpy saxpy = new Saxpy(cuda, 1 << 26)) {
            Kernel spin = spin(cuda, 2 * MILLISECOND);
            Map<String, Runnable> kernels =
                    new TreeMap<>(Map.of("spin", () -> launch(spin, 20), "saxpy", () -> saxpy.launch(20)));
            for (Map.Entry<String, Runnable> kernel : kernels.entrySet()) {
                kernel.getValue().run();
                timed(trial, gpu, cuda, kernel.getKey(), kernel.getValue()).expectKernelTime(trial, kernel.getKey());
            }
        }
    }

    public static void bandwidth(Trial trial) throws IOException {
        int n = 1 << 26;
        long bytes = 64 << 20;
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                Saxpy saxpy = new Saxpy(cuda, n);
                DeviceArray device = new DeviceArray((int) (bytes / Float.BYTES))) {
            Pointer pinned = new Pointer();
            check(cuMemAllocHost(pinned, bytes));
            for (CopyDirection direction : List.of(CopyDirection.HOST_TO_DEVICE, CopyDirection.DEVICE_TO_HOST)) {
                Timed timed = timed(trial, gpu, cuda, Units.words(direction), () -> {
                    for (int i = 0; i < 8; i++) {
                        check(
                                direction == CopyDirection.HOST_TO_DEVICE
                                        ? cuMemcpyHtoDAsync(device.address(), pinned, bytes, null)
                                        : cuMemcpyDtoHAsync(pinned, device.address(), bytes, null));
                    }
                });
                expectRate(
                        trial,
                        Units.words(direction),
                        timed.work().copies(direction).bandwidth().get(),
                        8.0 * bytes / timed.eventNanos());
            }
            saxpy.launch(1);
            Timed timed = timed(trial, gpu, cuda, "saxpy", () -> saxpy.launch(20));
            KernelStats kernel = timed.work().kernel("saxpy");
            expectRate(trial, "saxpy", kernel.bandwidth(12L * n).get(), 20 * 12.0 * n / timed.eventNanos());
            trial.expectBetween(
                    "saxpy's percentage of peak",
                    kernel.percentOfPeakBandwidth(12L * n).get(),
                    50,
                    100);
        }
    }

    private static void expectRate(Trial trial, String what, Bandwidth actual, double gigabytesByEvents) {
        trial.expectBetween(
                what + " in GB/s", actual.toGigabytesPerSecond(), 0.995 * gigabytesByEvents, 1.05 * gigabytesByEvents);
    }

    record Timed(GpuProfile work, double eventNanos) {
        void expectKernelTime(Trial trial, String of) {
            trial.expectBetween(
                    "the time of " + of + " as a percentage of the events'",
                    work.kernelTime().map(time -> 100.0 * time.toNanos() / eventNanos),
                    95,
                    100.5);
        }
    }

    /** The events also enclose the short gaps between pieces of work, so they give slightly more time. */
    static Timed timed(Trial trial, GpuSession gpu, Cuda cuda, String name, Runnable work) throws IOException {
        Kernel blocker = spin(cuda, 200 * MILLISECOND);
        double[] nanos = new double[1];
        GpuProfile profile = trial.keep(
                name, gpu.measure(() -> nanos[0] = eventNanos(blocker::launch, () -> gpu.range("timed", work::run))));
        return new Timed(profile.range("timed"), nanos[0]);
    }

    public static void idle(Trial trial) throws IOException {
        int rounds = 20;
        long period = 20 * MILLISECOND;
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            spin(cuda, 1000).launch();
            for (int busyPercent : List.of(10, 50, 90)) {
                long busy = period * busyPercent / 100;
                Kernel kernel = spin(cuda, busy);
                long[] hostNanos = new long[1];
                GpuProfile profile = trial.keep(busyPercent + " percent busy", gpu.measure(() -> {
                    long start = System.nanoTime();
                    for (int round = 1; round <= rounds; round++) {
                        kernel.launch();
                        cuda.synchronize();
                        while (System.nanoTime() - start < round * period) {
                            Thread.onSpinWait();
                        }
                    }
                    hostNanos[0] = System.nanoTime() - start;
                }));
                double expected = 100 - 100.0 * rounds * busy / hostNanos[0];
                trial.expectBetween(
                        "idle percent at a duty cycle of " + busyPercent + "%",
                        profile.idlePercent().get(),
                        expected - 1,
                        expected + 1);
            }
        }
    }
}
