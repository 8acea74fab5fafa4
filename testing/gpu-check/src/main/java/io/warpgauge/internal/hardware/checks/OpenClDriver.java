package io.warpgauge.internal.hardware.checks;

import static java.util.Objects.requireNonNull;
import static org.jocl.CL.CL_PROFILING_COMMAND_END;
import static org.jocl.CL.CL_PROFILING_COMMAND_START;
import static org.jocl.CL.CL_QUEUE_PROFILING_ENABLE;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clGetEventProfilingInfo;
import static org.jocl.CL.clReleaseMemObject;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Measured;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.samples.opencl.OpenCl;
import io.warpgauge.samples.opencl.Smoothing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** The GPU's own OpenCL driver, through JOCL. On the simulator it is whatever OpenCL the machine has. */
public final class OpenClDriver {
    private static final int ITEMS = 1 << 20;
    private static final int LAUNCHES = 100;

    private OpenClDriver() {}

    public static void trace(Trial trial) throws IOException {
        Measured<Collector> collector =
                Gpu.attachQuietly(Settings.current(), Detail.FULL).collector();
        if (!collector.isPresent()) {
            trial.skip(collector.reason());
            return;
        }
        Map<String, String> environment = collector.get().about().environment();
        trial.observe(environment.toString());
        // JOCL opens the loader by a name that only development packages give it. This folder is on the library path.
        Files.createSymbolicLink(
                Path.of(System.getProperty("java.io.tmpdir"), "libOpenCL.so"),
                Path.of(requireNonNull(environment.get("openclLoader"))));
        try (GpuSession gpu = GpuSession.open();
                OpenCl cl = new OpenCl()) {
            trial.part("counts", () -> counts(trial, gpu, cl));
            trial.part("times", () -> times(trial, gpu, cl));
        }
    }

    private static void counts(Trial trial, GpuSession gpu, OpenCl cl) throws IOException {
        Smoothing smoothing = new Smoothing(cl);
        float[] samples = Smoothing.noise(ITEMS);
        GpuProfile profile = trial.keep("smoothing", gpu.measure(() -> {
            trial.expect(
                    Arrays.equals(smoothing.run(samples, 4), Smoothing.onTheHost(samples, 4)),
                    "the kernel's results are right");
            cl.floats(256);
        }));
        trial.expectEqual("OpenCL launches", profile.launchCount(), 4);
        trial.expectEqual(
                "bytes written", profile.copies(CopyDirection.HOST_TO_DEVICE).bytes(), 4 * ITEMS);
        trial.expectEqual(
                "bytes read", profile.copies(CopyDirection.DEVICE_TO_HOST).bytes(), 4 * ITEMS);
        trial.expectEqual("allocations", profile.allocationCount(), 3);
        trial.expectEqual("leaked bytes", profile.leakedBytes(), 1024);
    }

    private static void times(Trial trial, GpuSession gpu, OpenCl cl) throws IOException {
        cl_command_queue queue = cl.newQueue(CL_QUEUE_PROFILING_ENABLE);
        cl_mem buffer = cl.floats(ITEMS);
        cl_kernel kernel =
                OpenCl.with(cl.build("mark", "kernel void mark(global int* x) { x[get_global_id(0)] = 1; }"), buffer);
        List<cl_event> events = Stream.generate(cl_event::new).limit(LAUNCHES).toList();
        long before = System.nanoTime();
        GpuProfile profile = trial.keep(
                "timed",
                gpu.measure(() -> events.forEach(event ->
                        clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {ITEMS}, null, 0, null, event))));
        long after = System.nanoTime();
        clReleaseMemObject(buffer);

        trial.expectEqual(
                "nanoseconds of kernels, against the client's own events",
                profile.kernelTime().map(Duration::toNanos),
                events.stream()
                        .mapToLong(event ->
                                time(event, CL_PROFILING_COMMAND_END) - time(event, CL_PROFILING_COMMAND_START))
                        .sum());
        trial.expectEqual(
                "kernels that start within the measurement on the JVM's clock",
                profile.events(KernelEvent.class).stream()
                        .map(each -> each.startNanos().get())
                        .filter(start -> start >= before && start <= after)
                        .count(),
                LAUNCHES);
    }

    private static long time(cl_event event, int which) {
        long[] nanos = new long[1];
        clGetEventProfilingInfo(event, which, Long.BYTES, Pointer.to(nanos), null);
        return nanos[0];
    }
}
