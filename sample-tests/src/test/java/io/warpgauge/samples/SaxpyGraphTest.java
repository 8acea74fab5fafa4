package io.warpgauge.samples;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class SaxpyGraphTest extends OnTheGpu {
    @Test
    void countsEachNodeAsALaunch(GpuSession gpu) {
        try (Saxpy saxpy = new Saxpy(cuda, 1 << 16);
                SaxpyGraph graph = new SaxpyGraph(saxpy, 10)) {
            GpuProfile profile = gpu.measure(() -> {
                graph.launch();
                graph.launch();
            });

            assertThat(profile).hasNoSynchronizations().kernel("saxpy").hasLaunchCount(20);
            assertThat(profile.graphLaunchCount().get()).isEqualTo(2);
        }
    }

    @Test
    void computesTheRightValues() {
        assumeKernelsExecute();
        try (Saxpy saxpy = new Saxpy(cuda, 1000);
                SaxpyGraph graph = new SaxpyGraph(saxpy, 10)) {
            graph.launch();

            assertThat(saxpy.result()).containsOnly(20);
        }
    }
}
