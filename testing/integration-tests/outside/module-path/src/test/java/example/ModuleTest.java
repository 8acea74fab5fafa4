package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.assertj.GpuSoftAssertions;
import io.warpgauge.junit.GpuProfiled;
import org.junit.jupiter.api.Test;

@GpuProfiled
class ModuleTest {
    @Test
    void runsOnTheModulePath(GpuSession gpu) {
        GpuProfile profile = gpu.measure(() -> new Mine().launch(5));

        assertThat(GpuSession.class.getModule().getName()).isEqualTo("io.warpgauge.core");
        GpuSoftAssertions softly = new GpuSoftAssertions();
        softly.assertThat(profile).kernel("mine").hasLaunchCount(5);
        softly.assertAll();
    }
}
