package io.warpgauge.samples;

import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.Bandwidth;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class SaxpyTest extends OnTheGpu {
    private final int n = 1 << 24;
    private Saxpy saxpy;

    @BeforeEach
    void allocate() {
        saxpy = new Saxpy(cuda, n);
    }

    @AfterEach
    void free() {
        saxpy.close();
    }

    @Test
    void staysWithinBudget(GpuSession gpu) {
        saxpy.launch(1); // warm up: the first launch loads the module
        GpuProfile profile = gpu.measure(() -> saxpy.launch(100));

        assertThat(profile).hasLaunchCount(100).hasNoCopies(DEVICE_TO_HOST).hasIdlePercentBelow(20);
        assertThat(profile)
                .kernel("saxpy")
                .hasMedianTimeBelow(Duration.ofMillis(1))
                .hasTheoreticalOccupancyAtLeast(75)
                .movingBytesPerLaunch(12L * n)
                .hasBandwidthAtLeast(Bandwidth.percentOfPeak(70));
    }

    @Test
    @GpuBudget(maxLaunches = 3, maxLeakedBytes = 0)
    void computesTheRightValues() {
        saxpy.launch(3);
        float[] y = saxpy.result();

        assumeKernelsExecute();
        assertThat(IntStream.range(0, n).filter(i -> y[i] != 6).count())
                .as("wrong elements")
                .isZero();
    }
}
