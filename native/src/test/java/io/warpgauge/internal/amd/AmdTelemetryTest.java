package io.warpgauge.internal.amd;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.GpuTracker;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AmdTelemetryTest {
    @TempDir
    Path drm;

    private void write(String file, String content) throws IOException {
        Files.createDirectories(drm.resolve(file).getParent());
        Files.writeString(drm.resolve(file), content);
    }

    @Test
    void cardsComeInOrderAndEachFileIsOptional() throws IOException {
        write("card10/device/gpu_busy_percent", "250\n");
        write("card10/device/hwmon/hwmon3/power1_input", "7500000\n");
        write("card10/device/hwmon/hwmon3/pwm1", "255\n");
        write("card10/device/hwmon/hwmon3/temp1_input", "N/A\n");
        write("card2/device/gpu_busy_percent", "9\n\0\0");
        write("card2/device/product_name", "Instinct\n");
        write("card2-DP-1/device/gpu_busy_percent", "1");
        write("card3/device/vendor", "0x8086\n");
        write("card3/device/gpu_busy_percent", "1");

        try (GpuTracker tracker = GpuTracker.open(() -> AmdTelemetry.cardsIn(drm))) {
            assertThat(tracker.devices().toString()).isEqualTo("[device 0 (Instinct), device 1 (AMD GPU card10)]");
            assertThat(tracker.sampleNow(0)
                            .get()
                            .get(Sensor.UTILIZATION_PERCENT)
                            .get())
                    .isEqualTo(9);
            GpuSample sample = tracker.sampleNow(1).get();
            assertThat(sample)
                    .isEqualTo(GpuSample.builder(sample.time(), 1)
                            .set(Sensor.POWER_MILLIWATTS, 7500)
                            .set(Sensor.FAN_PERCENT, 100)
                            .build());
        }
    }
}
