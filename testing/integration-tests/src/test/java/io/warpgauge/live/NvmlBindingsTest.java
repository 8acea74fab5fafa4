package io.warpgauge.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.internal.cuda.Driver;
import io.warpgauge.internal.cuda.nvml.Nvml;
import io.warpgauge.internal.cuda.nvml.NvmlSensors;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NvmlBindingsTest {
    @AfterEach
    void reset() {
        Stream.of("throttle", "mig", "reservedMebibytes").forEach(knob -> Simulator.set(knob, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void bothGiveEveryReadingAlike(int mig) throws Exception {
        Simulator.set("throttle", 0x41);
        Simulator.set("mig", mig);
        List<DeviceFacts> devices = Driver.open().devices();
        NvmlSensors presets =
                Nvml.throughPresets(Settings.current(), devices).orElseThrow().get(1);
        NvmlSensors own = Nvml.throughOwnLibrary(devices).get(1);

        Map<Sensor, Long> before;
        Map<Sensor, Long> between;
        Map<Sensor, Long> after;
        long[] energy = new long[3];
        // Readings follow the last second's kernels, which may be an earlier test's.
        do {
            before = read(presets);
            between = read(own);
            after = read(presets);
            energy[0] = before.remove(Sensor.ENERGY_MILLIJOULES);
            energy[1] = between.remove(Sensor.ENERGY_MILLIJOULES);
            energy[2] = after.remove(Sensor.ENERGY_MILLIJOULES);
        } while (!before.equals(after));

        assertThat(between).isEqualTo(before).hasSize(12 - mig).containsEntry(Sensor.THROTTLE_MASK, 0x41L);
        assertThat(energy).isSorted();
    }

    private static Map<Sensor, Long> read(NvmlSensors sensors) throws IOException {
        GpuSample.Builder builder = GpuSample.builder(Instant.EPOCH, 1);
        sensors.read(builder, sensor -> true);
        GpuSample sample = builder.build();
        return Arrays.stream(Sensor.values())
                .filter(sensor -> sample.get(sensor).isPresent())
                .collect(Collectors.toMap(
                        sensor -> sensor, sensor -> sample.get(sensor).get()));
    }

    @Test
    void processesAreListedAtMostOnceASecondAndNotForAMeasurement() {
        long start = System.nanoTime();
        long before = Simulator.get("processListings");
        for (int i = 0; i < 20; i++) {
            try (GpuSession gpu = GpuSession.open()) {
                GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 1000, 1));
                assertThat(profile.sensors(0).peakProcessCount().isPresent()).isTrue();
            }
        }
        long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();

        assertThat(Simulator.get("processListings") - before)
                .as("on two devices")
                .isLessThanOrEqualTo(2 * (seconds + 2));
    }

    @Test
    void memoryThatTheDriverReservesIsNotUsed() throws Exception {
        List<DeviceFacts> devices = Driver.open().devices();
        for (NvmlSensors sensors : List.of(
                Nvml.throughPresets(Settings.current(), devices).orElseThrow().get(1),
                Nvml.throughOwnLibrary(devices).get(1))) {
            Simulator.set("reservedMebibytes", 0);
            Map<Sensor, Long> before = read(sensors);
            Simulator.set("reservedMebibytes", 400);

            assertThat(read(sensors))
                    .containsEntry(Sensor.USED_MEMORY_BYTES, before.get(Sensor.USED_MEMORY_BYTES))
                    .containsEntry(Sensor.FREE_MEMORY_BYTES, before.get(Sensor.FREE_MEMORY_BYTES) - (400 << 20));
        }
    }
}
