package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;

import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import org.junit.jupiter.api.Test;

@GpuProfiled
class SessionTest {
    @Test
    void takesASession(GpuSession gpu) {
        assertThat(gpu.profile()).hasNoGpuWork();
    }
}
