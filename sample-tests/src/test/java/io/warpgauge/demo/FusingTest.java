package io.warpgauge.demo;

import static io.warpgauge.assertj.GpuAssertions.assertThat;

import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Saxpy;
import org.junit.jupiter.api.Test;

/** An A/B check, which needs neither a threshold in time nor a baseline. */
@GpuProfiled
@RequiresGpu
class FusingTest {
    @Test
    void onePassBeatsThree(GpuSession gpu) {
        try (Cuda cuda = new Cuda();
                Saxpy saxpy = new Saxpy(cuda, 1 << 22)) {
            assertThat(gpu.interleave(() -> saxpy.launch(1), () -> saxpy.launch(3)))
                    .firstIsFasterBy(2);
        }
    }
}
