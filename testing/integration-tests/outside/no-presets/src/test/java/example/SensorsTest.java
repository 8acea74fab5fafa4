package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.telemetry.GpuTracker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@GpuProfiled
class SensorsTest {
    @Test
    @Timeout(60)
    void sensorsNeedNoPresets(GpuSession gpu) throws InterruptedException {
        assertThat(getClass().getResource("/org/bytedeco/javacpp/Loader.class")).isNull();

        try (GpuTracker tracker = GpuTracker.open()) {
            tracker.sampleNow(0);
            assertThat(tracker.statistics(0).peakTemperatureCelsius().get()).isPositive();
        }
        // A window has no power until it has lasted for the sensor's period.
        while (!gpu.profile().sensors(0).peakPowerWatts().isPresent()) {
            Thread.sleep(50);
        }
        assertThat(gpu.profile().sensors(0).peakPowerWatts().get()).isPositive();
        assertThat(gpu.profile().warnings()).isEmpty();
    }
}
