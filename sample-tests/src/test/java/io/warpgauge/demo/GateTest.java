package io.warpgauge.demo;

import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.RequiresGpu;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import io.warpgauge.samples.Saxpy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A test with a baseline and no threshold. {@code ci/demo} records the baseline, and then slows a kernel. */
@RequiresGpu
class GateTest {
    private final Cuda cuda = new Cuda();

    @AfterEach
    void closeCuda() {
        cuda.close();
    }

    @Test
    @GpuBaseline
    void stepIsNoSlower(GpuSession gpu) {
        Kernel spin = cuda.kernel("spin").with(Long.getLong("demo.spinMicros", 200) * 1000);
        try (Saxpy saxpy = new Saxpy(cuda, 1 << 22);
                DeviceArray result = new DeviceArray(1 << 18)) {
            gpu.repeat(() -> {
                gpu.range("compute", () -> {
                    saxpy.launch(3);
                    spin.launch();
                });
                gpu.range("download", result::download);
            });
        }
    }
}
