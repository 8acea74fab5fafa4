package io.warpgauge.internal.hardware.checks;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.internal.hardware.Subprocess;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.store.DeviceFact;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Traces a library that has cudart linked in, and so shares nothing with the presets. */
public final class StaticCudart {
    private static final int LAUNCHES = 25;

    private StaticCudart() {}

    private static native int launch(int count);

    private static native int hasNvtx();

    public static void trace(Trial trial) throws IOException, InterruptedException {
        Optional<Path> nvcc =
                Subprocess.find("nvcc", System.getenv().getOrDefault("CUDA_HOME", "") + "/bin", "/usr/local/cuda/bin");
        if (nvcc.isEmpty()) {
            trial.skip("there is no nvcc");
            return;
        }
        Map<DeviceFact, Long> facts = trial.host().device().facts();
        Path library = Path.of(System.getProperty("java.io.tmpdir"), "libstatic-cudart.so");
        ProcessBuilder compile = new ProcessBuilder(
                nvcc.get().toString(),
                "--shared",
                "--compiler-options=-fPIC",
                "--cudart=static",
                "--gpu-architecture=sm_" + facts.get(DeviceFact.COMPUTE_MAJOR) + facts.get(DeviceFact.COMPUTE_MINOR),
                trial.bundleFile("static_cudart.cu").toString(),
                "-ldl",
                "-o",
                library.toString());
        Optional<String> trouble = Subprocess.run(compile, Path.of("nvcc.log"), Duration.ofSeconds(35));
        if (trouble.isPresent()) {
            trial.skip("nvcc " + trouble.get());
            return;
        }
        try (GpuSession gpu = GpuSession.open()) {
            System.load(library.toString());
            boolean hasNvtx = hasNvtx() != 0;
            if (trial.host().simulated()) {
                trial.skip("the library compiles and loads, but a real cudart needs a real driver");
                return;
            }
            trial.expectEqual("launches that ran", launch(LAUNCHES), LAUNCHES);
            GpuProfile profile = trial.keep("static", gpu.profile());
            trial.expectEqual(
                    "kernels",
                    profile.kernels().stream().map(KernelStats::name).toList(),
                    List.of("void check::increment<int>(int*)"));
            trial.expectEqual("launches", profile.launchCount(), LAUNCHES);
            trial.expectEqual("synchronisations", profile.synchronizationCount(), 1);
            trial.expectEqual("leaked bytes", profile.leakedBytes(), 0);
            if (hasNvtx) {
                trial.expectEqual(
                        "launches in the NVTX range", profile.range("launches").launchCount(), LAUNCHES);
            } else {
                trial.observe("NVTX was not checked: this toolkit lacks its header");
            }
        }
    }
}
