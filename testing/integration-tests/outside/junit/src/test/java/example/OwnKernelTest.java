package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class OwnKernelTest {
    @Test
    void launchesFiveTimes(GpuSession gpu) {
        Mine mine = new Mine();

        GpuProfile profile = gpu.measure(() -> mine.launch(5));

        assertThat(profile).kernel("mine").hasLaunchCount(Integer.getInteger("expected", 5));
    }
}
