import static io.warpgauge.assertj.GpuAssertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class ModelTest {
    private final Model model = new Model();

    @Test
    void staysWithinLimits(GpuSession gpu) {
        model.step(); // The first launch loads the kernel, so leave it out.
        GpuProfile profile = gpu.measure(model::step);

        assertThat(profile).hasLaunchCount(2).hasNoCopies().hasNoLeaks();
        assertThat(profile).hasKernelTimeBelow(Duration.ofMillis(10));
    }

    @Test
    @GpuBaseline
    void isNoSlower(GpuSession gpu) {
        gpu.repeat(model::step);
    }
}
