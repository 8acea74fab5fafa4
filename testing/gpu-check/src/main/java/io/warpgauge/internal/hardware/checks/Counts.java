package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.internal.hardware.checks.DriverCalls.launch;
import static io.warpgauge.internal.hardware.checks.DriverCalls.spin;
import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.cuCtxDestroy;
import static org.bytedeco.cuda.global.cudart.cuCtxSynchronize;
import static org.bytedeco.cuda.global.cudart.cuEventQuery;
import static org.bytedeco.cuda.global.cudart.cuEventRecord;
import static org.bytedeco.cuda.global.cudart.cuInit;
import static org.bytedeco.cuda.global.cudart.cuMemAlloc;
import static org.bytedeco.cuda.global.cudart.cuMemsetD32Async;
import static org.bytedeco.cuda.global.cudart.cuStreamQuery;
import static org.bytedeco.cuda.global.cudart.cuStreamSynchronize;
import static org.bytedeco.cuda.global.cudart.cuStreamWaitEvent;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.event.MemsetEvent;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import io.warpgauge.samples.Saxpy;
import io.warpgauge.samples.SaxpyGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUevent_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.cuda.cudart.CUstream_st;

/** Launches, bytes, waits and allocations against what the check itself did. */
public final class Counts {
    private static final int TASKS = 8;
    private static final int LAUNCHES = 250;
    private static final int FLOATS = 1 << 18;

    private Counts() {}

    /** Launches, copies both ways, waits once, and makes two allocations, of which it frees one. */
    private static void knownWork(Kernel kernel) {
        launch(kernel, LAUNCHES);
        try (DeviceArray array = new DeviceArray(FLOATS)) {
            array.upload(new float[FLOATS]).download();
        }
        check(cuMemAlloc(new long[1], 2 << 20));
        check(cuStreamSynchronize(null));
    }

    private static void expectKnownWork(Trial trial, String name, GpuProfile profile, long times) throws IOException {
        trial.keep(name, profile);
        trial.expectEqual(name + ", launches", profile.launchCount(), times * LAUNCHES);
        trial.expectEqual(
                name + ", bytes to the device",
                profile.copies(CopyDirection.HOST_TO_DEVICE).bytes(),
                times * FLOATS * Float.BYTES);
        trial.expectEqual(
                name + ", bytes to the host",
                profile.copies(CopyDirection.DEVICE_TO_HOST).bytes(),
                times * FLOATS * Float.BYTES);
        trial.expectEqual(name + ", synchronisations", profile.synchronizationCount(), times);
        trial.expectEqual(name + ", allocations", profile.allocationCount(), 2 * times);
        trial.expectEqual(name + ", leaked bytes", profile.leakedBytes(), times * (2 << 20));
    }

    public static void threads(Trial trial) throws Exception {
        Map<String, ExecutorService> executors = new LinkedHashMap<>();
        executors.put(
                "platform threads", new ThreadPoolExecutor(0, TASKS, 0, TimeUnit.SECONDS, new SynchronousQueue<>()));
        executors.put("a pool", Executors.newWorkStealingPool(3));
        if (Runtime.version().feature() >= 21) {
            executors.put("virtual threads", (ExecutorService)
                    Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
        } else {
            trial.observe("virtual threads were not checked: they need a bundle built with JDK 21 or later");
        }
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            Kernel kernel = spin(cuda, 1000);
            kernel.launch();
            Callable<Boolean> task = () -> {
                // A virtual thread may wake on another carrier, so it takes the context only afterwards.
                Thread.sleep(1);
                cuda.makeCurrent();
                knownWork(kernel);
                return true;
            };
            for (Map.Entry<String, ExecutorService> executor : executors.entrySet()) {
                GpuProfile profile = gpu.measure(() -> gpu.range("tasks", () -> {
                    for (Future<Boolean> done : executor.getValue().invokeAll(Collections.nCopies(TASKS, task))) {
                        done.get();
                    }
                }));
                expectKnownWork(trial, executor.getKey(), profile, TASKS);
                trial.expectEqual(
                        executor.getKey() + ", launches in their range",
                        profile.range("tasks").launchCount(),
                        TASKS * LAUNCHES);
            }
        }
    }

    public static void streams(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                DeviceArray array = new DeviceArray(FLOATS)) {
            List<CUstream_st> streams =
                    Stream.generate(DriverCalls::stream).limit(4).toList();
            Kernel kernel = spin(cuda, 200_000);
            kernel.launch();
            CUevent_st event = DriverCalls.event();
            GpuProfile profile = trial.keep(
                    "streams",
                    gpu.measure(() -> streams.forEach(stream -> {
                        check(cuMemsetD32Async(array.address(), 0, FLOATS, stream));
                        check(cuEventRecord(event, stream));
                        check(cuStreamWaitEvent(streams.get(0), event, 0));
                        IntStream.range(0, 50).forEach(i -> kernel.launchOn(stream));
                        cuStreamQuery(stream);
                        cuEventQuery(event);
                    })));
            trial.expectEqual("launches", profile.launchCount(), 200);
            trial.expectEqual(
                    "streams",
                    profile.events(KernelEvent.class).stream()
                            .map(KernelEvent::streamId)
                            .distinct()
                            .count(),
                    4);
            trial.expectEqual(
                    "memset bytes",
                    profile.events(MemsetEvent.class).stream()
                            .mapToLong(memset -> memset.bytes().get())
                            .sum(),
                    4L * FLOATS * Float.BYTES);
            trial.expectEqual(
                    "synchronisations, with only queries and stream waits", profile.synchronizationCount(), 0);
            trial.expectEqual(
                    "the harness's own calls",
                    profile.events(ApiCallEvent.class).stream()
                            .filter(call -> call.name().startsWith("cuCtx"))
                            .count(),
                    0);
        }
    }

    public static void graphs(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                Saxpy saxpy = new Saxpy(cuda, FLOATS)) {
            saxpy.launch(1);
            List<SaxpyGraph> captured = new ArrayList<>();
            trial.expectEqual(
                    "launches while capturing",
                    trial.keep("capture", gpu.measure(() -> captured.add(new SaxpyGraph(saxpy, 7))))
                            .launchCount(),
                    0);
            for (int window = 1; window <= 2; window++) {
                GpuProfile profile = trial.keep(
                        "replay " + window,
                        gpu.measure(() -> gpu.range(
                                "replay",
                                () -> IntStream.range(0, 30)
                                        .forEach(i -> captured.get(0).launch()))));
                trial.expectEqual("nodes in window " + window, profile.launchCount(), 210);
                trial.expectEqual("graph launches in window " + window, profile.graphLaunchCount(), 30);
                trial.expectEqual(
                        "nodes in their range in window " + window,
                        profile.range("replay").launchCount(),
                        210);
            }
        }
    }

    public static void ownContext(Trial trial) throws Exception {
        try (GpuSession gpu = GpuSession.open()) {
            check(cuInit(0));
            CUctx_st context = Cuda.createContext();
            CUmod_st module = new CUmod_st();
            Cuda.loadKernels(module);
            Kernel kernel = new Kernel(module, "spin").with(100_000);
            kernel.launch();
            expectKnownWork(trial, "own context", gpu.measure(() -> knownWork(kernel)), 1);
            trial.expectEqual(
                    "launches left running",
                    trial.keep("running", gpu.measure(() -> launch(kernel, 100)))
                            .launchCount(),
                    100);

            GpuProfile destroyed = trial.keep("destroyed", gpu.measure(() -> {
                check(cuMemAlloc(new long[1], 2 << 20));
                launch(kernel, 100);
                check(cuCtxSynchronize());
                check(cuCtxDestroy(context));
            }));
            trial.expectEqual("launches in a context destroyed inside the window", destroyed.launchCount(), 100);
            trial.observe("an allocation of 2 MiB that goes with its context shows as " + destroyed.leakedBytes()
                    + " leaked bytes");
        }
    }
}
