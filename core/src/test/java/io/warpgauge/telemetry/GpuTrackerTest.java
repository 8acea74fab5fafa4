package io.warpgauge.telemetry;

import static io.warpgauge.telemetry.ScriptedDevice.ORIGIN;
import static io.warpgauge.telemetry.ScriptedDevice.await;
import static io.warpgauge.telemetry.Sensor.ALLOCATION_COUNT;
import static io.warpgauge.telemetry.Sensor.ENERGY_MILLIJOULES;
import static io.warpgauge.telemetry.Sensor.FAN_PERCENT;
import static io.warpgauge.telemetry.Sensor.FREE_COUNT;
import static io.warpgauge.telemetry.Sensor.POWER_MILLIWATTS;
import static io.warpgauge.telemetry.Sensor.TEMPERATURE_CELSIUS;
import static io.warpgauge.telemetry.Sensor.THROTTLE_MASK;
import static io.warpgauge.telemetry.Sensor.TOTAL_MEMORY_BYTES;
import static io.warpgauge.telemetry.Sensor.USED_MEMORY_BYTES;
import static io.warpgauge.telemetry.Sensor.UTILIZATION_PERCENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GpuTrackerTest {
    private final ScriptedDevice device = new ScriptedDevice();
    private final GpuTracker tracker = device.tracker();

    @AfterEach
    void close() {
        tracker.close();
    }

    @Test
    void statisticsOfKnownReadings() {
        long[][] rows = {
            {0, 1000, 40, 100_000, 5000, 7, 1},
            {4, 3000, 50, 200_000, 5150, 9, 1},
            {5, 2000, 60, 300_000, 5400, 12, 4},
            {91, 2000, 70, 400_000, 5750, 12, 6}
        };
        for (long[] row : rows) {
            device.readings.putAll(Map.of(
                    USED_MEMORY_BYTES,
                    row[1],
                    TOTAL_MEMORY_BYTES,
                    8000L,
                    TEMPERATURE_CELSIUS,
                    row[2],
                    POWER_MILLIWATTS,
                    row[3],
                    ENERGY_MILLIJOULES,
                    row[4] * 1000,
                    ALLOCATION_COUNT,
                    row[5],
                    FREE_COUNT,
                    row[6],
                    THROTTLE_MASK,
                    row[0] == 5 ? 0x24L : 1));
            device.second(tracker, row[0]);
        }
        SensorStats stats = tracker.statistics(0);
        device.second(tracker, 100);

        assertThat(Stream.of(
                                stats.meanUtilizationPercent(),
                                stats.minUtilizationPercent(),
                                stats.maxUtilizationPercent(),
                                stats.idlePercent(),
                                stats.idlePercent(5.5),
                                stats.idleTime(),
                                stats.idleTime(100),
                                stats.peakMemoryBytes(),
                                stats.meanMemoryBytes(),
                                stats.peakMemoryPercent(),
                                stats.meanMemoryPercent(),
                                stats.meanTemperatureCelsius(),
                                stats.peakTemperatureCelsius(),
                                stats.meanPowerWatts(),
                                stats.peakPowerWatts(),
                                stats.energyJoules(),
                                stats.allocationCount(),
                                stats.freeCount(),
                                stats.throttleReasons())
                        .map(String::valueOf)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(
                        "25.0 0 91 50.0 75.0 PT1S PT3S 3000 2000.0 37.5 25.0 55.0 70 250.0 400.0 750.0 5 5 [POWER_CAP, SOFTWARE_THERMAL]");
    }

    @Test
    void whatWasNotReadIsAbsentAndNeverZero() {
        assertThat(tracker.statistics(0).meanUtilizationPercent().reason()).isEqualTo("no sample was taken");
        device.readings.put(ENERGY_MILLIJOULES, 5L);
        device.second(tracker, 1);
        assertThat(tracker.statistics(0).energyJoules().reason())
                .isEqualTo("it needs two readings of energyMillijoules");
        device.second(tracker, 1);

        SensorStats stats = tracker.statistics(0);
        assertThat(stats.energyJoules().reason()).contains("did not advance");
        assertThat(stats.peakPowerWatts().reason()).isEqualTo("there is no reading of powerMilliwatts");
        assertThat(stats.allocationCount().reason()).contains("countAllocations");
        assertThat(stats.throttleReasons().isPresent()).isFalse();
    }

    @Test
    void timeAndEnergyWhileStoppedAreLeftOut() {
        tracker.setInterval(Duration.ofDays(1));
        for (long joules : List.of(0L, 1000L)) {
            device.now = device.now.plusSeconds(500);
            device.readings.put(ENERGY_MILLIJOULES, 1000 * joules);
            long before = tracker.statistics(0).sampleCount();
            tracker.start();
            await(() -> tracker.statistics(0).sampleCount() > before);
            device.readings.put(ENERGY_MILLIJOULES, 1000 * (joules + 3));
            device.second(tracker, 0);
            tracker.stop();
        }

        assertThat(tracker.statistics(0).energyJoules().get()).isEqualTo(6);
        assertThat(tracker.statistics(0).idleTime().get()).hasSeconds(2);
    }

    @Test
    void startingStoppingAndDisabling() {
        assertThat(tracker.interval()).hasSeconds(1);
        assertThat(tracker.isTracking()).isFalse();
        tracker.setInterval(Duration.ofMillis(1));
        tracker.start(0);
        await(() -> tracker.samples(0).size() > 3);
        assertThat(List.of(tracker.isTracking(), tracker.isTracking(0), tracker.isEnabled()))
                .containsOnly(true);

        tracker.setEnabled(false);
        int count = tracker.samples(0).size();
        LockSupport.parkNanos(30_000_000);
        assertThat(tracker.sampleNow(0).reason()).isEqualTo("the tracker is disabled");
        assertThat(tracker.samples(0)).hasSize(count);
        assertThat(List.of(tracker.isTracking(), tracker.isTracking(0), tracker.isEnabled()))
                .containsOnly(false);

        tracker.setEnabled(true);
        await(() -> tracker.samples(0).size() > count);
        tracker.close();
        assertThat(List.of(tracker.isTracking(), !device.closed)).containsOnly(false);
        assertThat(tracker.statistics(0).sampleCount())
                .isEqualTo(tracker.samples(0).size());
        assertThatThrownBy(tracker::start).hasMessage("The GpuTracker is closed");
    }

    @Test
    void aSensorCanBeSwitchedOff() {
        device.readings.putAll(Map.of(TEMPERATURE_CELSIUS, 40L, POWER_MILLIWATTS, 1L));
        tracker.setEnabled(POWER_MILLIWATTS, false);
        GpuSample sample = device.second(tracker, 1);
        tracker.setEnabled(POWER_MILLIWATTS, true);

        assertThat(sample.get(POWER_MILLIWATTS).isPresent()).isFalse();
        assertThat(sample.get(TEMPERATURE_CELSIUS).get()).isEqualTo(40);
        assertThat(device.second(tracker, 1).get(POWER_MILLIWATTS).get()).isEqualTo(1);
    }

    @Test
    void badInputIsNamed() {
        assertThatThrownBy(() -> GpuSample.builder(ORIGIN, 0).set(UTILIZATION_PERCENT, 101))
                .hasMessage("utilizationPercent must be from 0 to 100, but was 101");
        assertThatThrownBy(() -> GpuSample.builder(ORIGIN, 0).set(FAN_PERCENT, -1))
                .hasMessage("fanPercent must be from 0 to 200, but was -1");
        assertThatThrownBy(() -> tracker.setInterval(Duration.ZERO)).hasMessageContaining("at least 1 ms");
        assertThatThrownBy(() -> tracker.start(1))
                .hasMessage("There is no device 1. The tracker has [device 0 (Scripted)].");
        assertThatThrownBy(() -> tracker.samples(0, ORIGIN, ORIGIN.minusSeconds(1)))
                .hasMessageContaining("before its start");
        assertThatThrownBy(() -> tracker.step("s").processed(Double.NaN)).isInstanceOf(IllegalArgumentException.class);
        device.readings.put(UTILIZATION_PERCENT, 250L);
        assertThat(tracker.sampleNow(0).reason()).contains("but was 250");
        assertThat(tracker.isAvailable(0)).isFalse();
    }

    @Test
    void withoutADeviceEverythingRunsAndFiguresAreAbsentWithTheCause() {
        try (GpuTracker none = GpuTracker.open(() -> {
                    throw new IOException("no driver");
                });
                GpuStep step = none.step("s")) {
            none.start();
            assertThat(none.isTracking()).isFalse();
            assertThat(List.of(
                            none.statistics(0).energyJoules(),
                            none.statistics(0, step).idlePercent(),
                            none.sampleNow(0)))
                    .allMatch(figure -> figure.reason().equals("no GPU was found: no driver"));
        }
    }

    @Test
    void aThirdPartysBackEndIsFoundAndABrokenOneCostsOnlyItself(@TempDir Path folder) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("META-INF/services")).resolve(TelemetryBackend.class.getName()),
                "no.Such\n" + Plugin.class.getName());
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try (java.net.URLClassLoader loader =
                new java.net.URLClassLoader(new URL[] {folder.toUri().toURL()}, own)) {
            Thread.currentThread().setContextClassLoader(loader);
            try (GpuTracker found = GpuTracker.open()) {
                assertThat(found.devices().toString()).isEqualTo("[device 0 (Scripted), device 1 (Scripted)]");
                assertThat(found.sampleNow(1).get().deviceId()).isEqualTo(1);
                assertThat(found.problems()).singleElement().asString().contains("no.Such");
                found.start(1);
                assertThat(List.of(found.isTracking(0), found.isTracking(1))).containsExactly(false, true);
            }
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    public static class Plugin implements TelemetryBackend {
        @Override
        public List<DeviceSensors> open() {
            return List.of(new ScriptedDevice(), new ScriptedDevice());
        }
    }

    @Test
    void listenersThatThrowOrBlockAndAFailingDeviceDoNotStopTheSampling() {
        CompletableFuture<Void> unblocked = new CompletableFuture<>();
        AtomicInteger thrown = new AtomicInteger();
        AtomicInteger late = new AtomicInteger();
        List<GpuSample> received = new CopyOnWriteArrayList<>();
        tracker.addListener(sample -> {
            throw new AssertionError("failure " + thrown.incrementAndGet());
        });
        tracker.addListener(sample -> {
            unblocked.join();
            late.incrementAndGet();
        });
        tracker.addListener(received::add);
        device.onRead = () -> {
            if (device.reads.get() % 2 == 0) {
                throw new IllegalStateException("every other reading fails");
            }
        };
        tracker.setInterval(Duration.ofMillis(1));
        tracker.start();
        await(() -> received.size() > 5 && thrown.get() > 5);
        tracker.stop();
        device.onRead = () -> {};
        for (int i = 0; i < 5000; i++) {
            device.second(tracker, 1);
            int sent = (int) tracker.statistics(0).sampleCount();
            await(() -> sent - received.size() < 1000);
        }
        unblocked.complete(null);
        tracker.close();

        assertThat(received).isEqualTo(tracker.samples(0));
        assertThat(late).as("the one in hand, and a full queue").hasValue(1 + 4096);
    }

    @Test
    void memoryIsBoundedAndTheStatisticsStillCoverEverything() {
        tracker.setStore(SampleStore.inMemory(10));
        for (int i = 0; i < 200_000; i++) {
            tracker.step("s").close();
            device.second(tracker, i == 0 ? 100 : 10);
        }

        assertThat(tracker.samples(0)).hasSize(10);
        assertThat(tracker.steps())
                .hasSize(50_000)
                .last()
                .extracting(GpuStep::number)
                .isEqualTo(199_999L);
        assertThat(tracker.statistics(0).maxUtilizationPercent().get()).isEqualTo(100);
    }

    @Test
    void stepsSelectSamplesAndFlagBusyButSlowStretches() {
        // Throughput and utilisation: fine, slow and busy, fine, slow and starved.
        for (int[] phase : new int[][] {{1000, 95}, {100, 98}, {1000, 95}, {100, 10}}) {
            for (int i = 0; i < 3; i++) {
                try (GpuStep step = tracker.step("batch")) {
                    device.second(tracker, phase[1]);
                    device.second(tracker, phase[1]);
                    step.processed(2.0 * phase[0]);
                    device.now = device.now.plusNanos(1);
                }
            }
        }
        GpuStep fourth = tracker.steps().get(3);

        assertThat(tracker.samples(0, fourth))
                .extracting(sample -> sample.get(UTILIZATION_PERCENT).get())
                .containsExactly(98L, 98L);
        assertThat(tracker.samples(0, ORIGIN.plusSeconds(1), ORIGIN.plusSeconds(2)))
                .hasSize(2);
        assertThat(tracker.statistics(0, fourth).meanUtilizationPercent().get()).isEqualTo(98);
        assertThat(tracker.lowThroughputStretches(0).toString())
                .isEqualTo("[3 steps from step 3 (batch): utilisation 98%, but throughput 100 a second]");
        assertThat(tracker.lowThroughputStretches(0, 5, 101)).hasSize(2);
        assertThat(tracker.lowThroughputStretches(0, 99, 101)).isEmpty();
        assertThat(tracker.statistics(0, ORIGIN.plusMillis(500), ORIGIN.plusMillis(1400))
                        .meanUtilizationPercent()
                        .reason())
                .contains("shorter than the sensors' period");
    }
}
