package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.internal.hardware.checks.DriverCalls.spin;
import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.CU_STREAM_CAPTURE_MODE_RELAXED;
import static org.bytedeco.cuda.global.cudart.cuStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamEndCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamQuery;
import static org.bytedeco.cuda.global.cudart.cudaDeviceSynchronize;
import static org.bytedeco.cuda.global.cudart.cudaMalloc;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.hardware.Host;
import io.warpgauge.internal.hardware.Subprocess;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.Window;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.text.Units;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.javacpp.Pointer;

/** Questions that NVIDIA's documents leave open. Each records what this GPU did, and judges nothing. */
public final class Observations {
    private static final int FIRST_CUPTI_13 = 130_000;

    private Observations() {}

    public static void forcedFlush(Trial trial) {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            CUstream_st running = DriverCalls.stream();
            CUstream_st capturing = DriverCalls.stream();
            spin(cuda, 1000).launch();
            // An edge can't wait for a context that is capturing, so it forces the running kernel's record out.
            GpuProfile during = gpu.measure(() -> {
                spin(cuda, 1_000_000_000).launchOn(running);
                check(cuStreamBeginCapture(capturing, CU_STREAM_CAPTURE_MODE_RELAXED));
            });
            check(cuStreamEndCapture(capturing, new CUgraph_st()));
            long later =
                    gpu.profile().launchCount().get() - during.launchCount().get() - 1;
            trial.observe("a forced flush of one running kernel gave " + during.launchCount() + " records, "
                    + during.kernels().stream()
                            .mapToLong(KernelStats::unfinishedCount)
                            .sum() + " of them unfinished; " + later + " came later");
        }
    }

    public static void clockDrift(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            Kernel kernel = spin(cuda, 10_000);
            kernel.launch();
            long[][] host = new long[150][2];
            GpuProfile profile = trial.keep("drift", gpu.measure(() -> {
                for (long[] around : host) {
                    LockSupport.parkNanos(15_000_000);
                    around[0] = System.nanoTime();
                    kernel.launch();
                    cuda.synchronize();
                    around[1] = System.nanoTime();
                }
            }));
            List<KernelEvent> kernels = profile.events(KernelEvent.class);
            long afterLaunch = IntStream.range(0, kernels.size())
                    .mapToLong(i -> kernels.get(i).startNanos().get() - host[i][0])
                    .min()
                    .orElseThrow();
            long beforeReturn = IntStream.range(0, kernels.size())
                    .mapToLong(i -> host[i][1]
                            - kernels.get(i).startNanos().get()
                            - kernels.get(i).duration().get().toNanos())
                    .min()
                    .orElseThrow();
            trial.observe("over " + profile.window().map(Units::time) + ", kernels started at least " + afterLaunch
                    + " ns after their launch and ended at least " + beforeReturn
                    + " ns before the wait returned; a negative figure is drift");
            trial.observe("the stated margin was " + profile.data().clock().marginNanos() + " ns");
        }
    }

    public static void nestedCalls(Trial trial) {
        try (Cuda cuda = new Cuda()) {
            Map<String, Runnable> calls = new TreeMap<>(Map.of(
                    "cudaDeviceSynchronize", () -> check(cudaDeviceSynchronize()),
                    "cudaMalloc", () -> check(cudaMalloc(new Pointer(), 1024)),
                    "cuStreamQuery", () -> cuStreamQuery(null),
                    "cuCtxSynchronize", cuda::synchronize));
            Settings settings = Settings.current();
            Gpu gpu = Gpu.attach(settings, Detail.FULL);
            calls.values().forEach(Runnable::run);
            calls.forEach((name, call) -> {
                // A profile has already merged these records, so this takes them as they come.
                List<String> records = new CopyOnWriteArrayList<>();
                Window window = Window.open(gpu, settings, Origin.live(name, false, Map.of()), row -> {
                    if (row.has(Column.CORRELATION)) {
                        records.add((row.name().isEmpty() ? Units.words(row.kind()) : row.name()) + " #"
                                + row.get(Column.CORRELATION));
                    }
                });
                call.run();
                window.close(System.nanoTime());
                trial.observe(
                        name + " gave the records " + records.stream().sorted().toList());
            });
        }
    }

    /** Returns a version of cudart on this host that isn't CUPTI's. */
    public static Optional<Integer> otherCudart(Host host) {
        int cupti = Long.parseLong(host.environment().getOrDefault("cuptiApi", "0")) >= FIRST_CUPTI_13 ? 13 : 12;
        return host.cudarts().keySet().stream().filter(major -> major != cupti).findFirst();
    }

    public static void mixedVersions(Trial trial) throws IOException {
        Optional<Integer> other = otherCudart(trial.host());
        if (other.isEmpty()) {
            trial.skip("this host has no cudart of another major version than its CUPTI");
            return;
        }
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            GpuProfile profile = trial.keep("mixed", gpu.measure(() -> {
                check(cudaMalloc(new Pointer(), 1024));
                spin(cuda, 1000).launch();
                check(cudaDeviceSynchronize());
            }));
            trial.observe("with cudart " + other.get() + ", one launch, allocation and wait were counted as "
                    + profile.launchCount() + ", " + profile.allocationCount() + " and "
                    + profile.synchronizationCount() + "; the runtime calls seen were "
                    + profile.events(ApiCallEvent.class).stream()
                            .map(ApiCallEvent::name)
                            .filter(name -> name.startsWith("cuda"))
                            .toList());
        }
    }

    static Optional<String> probe(Trial trial, String question, Path log) throws IOException, InterruptedException {
        ProcessBuilder probe = new ProcessBuilder(
                trial.bundleFile("probe").toString(),
                trial.host().cupti(),
                trial.bundleFile("kernels.ptx").toString(),
                question);
        return Subprocess.run(probe, log, Duration.ofSeconds(15));
    }

    /** Runs the C++ probe, for what can't be asked from inside a JVM that Warpgauge has attached to. */
    public static void natively(Trial trial, String question) throws IOException, InterruptedException {
        Path log = Path.of("probe.log");
        Optional<String> trouble = probe(trial, question, log);
        Subprocess.lines(log).forEach(trial::observe);
        trouble.ifPresent(what -> trial.expect(false, "the probe " + what));
    }
}
