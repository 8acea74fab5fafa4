package io.warpgauge;

import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.warpgauge.telemetry.Sensor;
import io.warpgauge.telemetry.SensorStats;
import io.warpgauge.testing.Profiles;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WindowSensorsTest {
    /** Has 10% and 100 W for two seconds, and then 90% and 300 W for two. */
    private static Profiles fourSeconds() {
        Profiles profile = Profiles.window(4000 * MS)
                .call("cuLaunchKernel", 1, 0, 2)
                .causing()
                .kernel("k", 2, 3);
        for (long millis = 100; millis <= 4000; millis += 100) {
            long late = Math.max(0, millis - 2000);
            profile.sample(
                    millis * MS,
                    Map.of(
                            Sensor.UTILIZATION_PERCENT,
                            late > 0 ? 90L : 10L,
                            Sensor.ENERGY_MILLIJOULES,
                            100 * millis + 200 * late));
        }
        return profile;
    }

    @Test
    void theFirstSecondsReadingsDoNotCountAndEnergyCoversTheWholeWindow() {
        SensorStats stats = fourSeconds().build().sensors(0);

        assertThat(stats.meanUtilizationPercent().get()).isEqualTo((11 * 10 + 20 * 90) / 31.0);
        assertThat(stats.energyJoules().get()).isCloseTo(790 * 4 / 3.9, within(1e-9));
    }

    @Test
    void aRangeThatOpensTwiceLeavesOutTheTimeBetween() {
        SensorStats stats = fourSeconds()
                .range("r", 1, 0, 1200 * MS)
                .range("r", 1, 3700 * MS, 4000 * MS)
                .build()
                .range("r")
                .sensors(0);

        assertThat(stats.meanUtilizationPercent().get()).isEqualTo(10);
        assertThat(stats.energyJoules().get()).isCloseTo((110 + 90) * 1.5 / 1.4, within(1e-9));
    }

    @Test
    void aShortWindowHasNoFiguresButNotesThrottlingAndOtherProcesses() {
        GpuProfile profile = Profiles.example()
                .sample(MS, Map.of(Sensor.USED_MEMORY_BYTES, 5L, Sensor.THROTTLE_MASK, 0x41L, Sensor.PROCESS_COUNT, 3L))
                .build();

        assertThat(profile.sensors(0).peakMemoryBytes().reason())
                .startsWith("the window of 10 ms is shorter than the sensors' period of 1 s");
        assertThat(profile.warnings())
                .containsExactly(
                        "device 0 was throttled (hardware thermal), which slows its work",
                        "2 other processes were using device 0, which can slow its work");
        assertThat(Profiles.example()
                        .sample(MS, Map.of(Sensor.THROTTLE_MASK, 1L, Sensor.PROCESS_COUNT, 1L))
                        .build()
                        .warnings())
                .isEmpty();
    }
}
