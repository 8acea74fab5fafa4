package io.warpgauge.samples;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class MatrixProductTest extends OnTheGpu {
    @Test
    void bothKernelsFillTheSm(GpuSession gpu) {
        try (MatrixProduct product = new MatrixProduct(cuda, 512)) {
            gpu.range("naive", product::naive);
            gpu.range("tiled", product::tiled);
        }
        GpuProfile profile = gpu.profile();

        assertThat(profile)
                .hasNoLeaks()
                .kernelsMatching("^matmul_")
                .hasLaunchCount(2)
                .hasTheoreticalOccupancyAtLeast(75);
        assertThat(profile)
                .range("tiled")
                .hasLaunchCount(1)
                .hasNoCopies()
                .kernel("matmul_tiled")
                .hasMaxTimeBelow(Duration.ofMillis(10));
    }

    @Test
    void computesTheRightValues() {
        assumeKernelsExecute();
        try (MatrixProduct product = new MatrixProduct(cuda, 128)) {
            product.naive();
            assertThat(product.takeResult()).isEqualTo(product.onTheCpu());
            product.tiled();
            assertThat(product.takeResult()).isEqualTo(product.onTheCpu());
        }
    }
}
