package io.warpgauge.samples.opencl;

import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class SmoothingTest {
    private static final int PASSES = 4;

    private final float[] samples = Smoothing.noise(1 << 18);
    private OpenCl cl;
    private Smoothing smoothing;

    @BeforeEach
    void open() {
        cl = new OpenCl();
        smoothing = new Smoothing(cl);
    }

    @AfterEach
    void close() {
        cl.close();
    }

    @Test
    void computesTheRightValuesWithOneTripToTheDevice(GpuSession gpu) {
        assertArrayEquals(Smoothing.onTheHost(samples, PASSES), smoothing.run(samples, PASSES));

        assertThat(gpu.profile())
                .hasLaunchCount(PASSES)
                .hasCopiedBytes(HOST_TO_DEVICE, 4L * samples.length)
                .hasCopiedBytes(DEVICE_TO_HOST, 4L * samples.length)
                .hasNoLeaks();
    }

    /** It has no threshold. {@code ci/demo} records its baseline, and then plants the wasteful way. */
    @Test
    @GpuBaseline
    void doesNoMoreWorkThanBefore() {
        float[] result = Boolean.getBoolean("demo.passByPass")
                ? smoothing.runPassByPass(samples, PASSES)
                : smoothing.run(samples, PASSES);

        assertArrayEquals(Smoothing.onTheHost(samples, PASSES), result);
    }

    @Test
    void twoPassesBeatSix(GpuSession gpu) {
        assertThat(gpu.interleave(() -> smoothing.run(samples, 2), () -> smoothing.run(samples, 6)))
                .firstIsFaster();
    }
}
