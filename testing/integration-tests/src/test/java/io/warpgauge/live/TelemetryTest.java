package io.warpgauge.live;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.warpgauge.Bandwidth;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.MemoryGauge;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.GpuTracker;
import io.warpgauge.telemetry.Sensor;
import io.warpgauge.telemetry.SensorStats;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The tracker, and a session's sensors and gauges, through the simulator's NVML. */
class TelemetryTest {
    private final Cuda cuda = new Cuda();

    @AfterEach
    void close() {
        Simulator.playSensorLog("");
        Stream.of("throttle", "fail.nvmlDeviceGetFanSpeed", "fail.nvmlDeviceGetPowerUsage")
                .forEach(knob -> Simulator.set(knob, 0));
        cuda.close();
    }

    @Test
    void aRealLogGivesItsPublishedFigures() throws IOException {
        Simulator.playSensorLog(Files.readString(Inputs.recording("telemetry/v100s_nvidia_smi_1hz.csv")));
        try (GpuTracker tracker = GpuTracker.open()) {
            IntStream.range(0, 107).forEach(row -> tracker.sampleNow(0));
            SensorStats stats = tracker.statistics(0);

            assertThat(stats.sampleCount()).isEqualTo(107);
            assertThat(stats.meanUtilizationPercent().get()).isCloseTo(3.6729, within(0.00005));
            assertThat(List.of(
                            stats.minUtilizationPercent().get(),
                            stats.maxUtilizationPercent().get(),
                            stats.peakMemoryBytes().get(),
                            stats.peakTemperatureCelsius().get()))
                    .containsExactly(0L, 19L, 1094L << 20, 29L);
            assertThat(stats.idlePercent().get()).isEqualTo(100.0 * 71 / 107);
            assertThat(stats.meanPowerWatts().isPresent())
                    .as("the log has no power")
                    .isFalse();
        }
    }

    @Test
    void everySensorIsReadAndEachCanBeAbsent() {
        try (GpuTracker tracker = GpuTracker.open()) {
            assertThat(tracker.countAllocations()).isTrue();
            assertThat(Sensor.values())
                    .allMatch(sensor -> tracker.sampleNow(1).get().get(sensor).isPresent());
            Simulator.set("fail.nvmlDeviceGetFanSpeed", 3);
            GpuSample sample = tracker.sampleNow(1).get();
            assertThat(Sensor.values())
                    .filteredOn(sensor -> !sample.get(sensor).isPresent())
                    .containsExactly(Sensor.FAN_PERCENT);
            assertThat(sample.get(Sensor.FREE_MEMORY_BYTES).get()
                            + sample.get(Sensor.USED_MEMORY_BYTES).get())
                    .isEqualTo(16L << 30);

            Simulator.set("fail.nvmlDeviceGetPowerUsage", 15);
            assertThat(tracker.isAvailable(1)).isFalse();
            assertThat(tracker.sampleNow(1).reason()).contains("fallen off the bus");
            tracker.setEnabled(Sensor.POWER_MILLIWATTS, false);
            assertThat(tracker.isAvailable(1))
                    .as("a sensor that is off isn't read")
                    .isTrue();
        }
    }

    @Test
    void allocationsAndFreesAreCountedOnTheirDevice() {
        try (GpuTracker tracker = GpuTracker.open()) {
            tracker.countAllocations();
            List.of(0, 1).forEach(tracker::sampleNow);
            new DeviceArray(1).close();
            DeviceArray kept = new DeviceArray(1);
            Cuda.check(org.bytedeco.cuda.global.cudart.cuMemFree(0));
            List.of(0, 1).forEach(tracker::sampleNow);
            kept.close();

            assertThat(Stream.of(0, 1)
                            .map(tracker::statistics)
                            .map(stats -> stats.allocationCount() + "/" + stats.freeCount()))
                    .containsExactly("2/1", "0/0");
        }
    }

    @Test
    @GpuProfiled
    void aLongWindowHasSensorFiguresAndATrackerInATestIsQuicker(GpuSession gpu) {
        GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 100_000_000, 13));

        assertThat(profile)
                .sensors()
                .hasMeanUtilizationAtLeast(85)
                .hasMeanPowerAtMost(250)
                .hasPeakTemperatureAtMost(65)
                .wasNotThrottled();
        assertThat(profile.sensors(0).energyJoules().get())
                .as("250 W for 1.3 s")
                .isBetween(290.0, 360.0);
        try (GpuTracker tracker = GpuTracker.open()) {
            assertThat(tracker.interval()).hasMillis(100);
        }
    }

    @Test
    void evenAShortMeasurementNotesThrottlingAndOtherProcesses() throws InterruptedException {
        setOtherProcesses(1);
        try (GpuSession gpu = GpuSession.open()) {
            Simulator.set("throttle", 0x20);
            GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 1000, 1));

            assertThatThrownBy(() -> assertThat(profile).hasKernelTimeBelow(Duration.ofNanos(1)))
                    .hasMessageContainingAll("throttled (software thermal)", "1 other process was using device 0");
        } finally {
            setOtherProcesses(0);
        }
    }

    /** A list of processes stands for a second. */
    private static void setOtherProcesses(int count) throws InterruptedException {
        Simulator.set("otherProcesses", count);
        Thread.sleep(1010);
    }

    @Test
    void aGaugeShowsLeaksAndPeaksInsideAPool() {
        AtomicLong pool = new AtomicLong(5000);
        try (GpuSession gpu = GpuSession.open();
                MemoryGauge gauge = MemoryGauge.register("rmm", pool::get)) {
            GpuProfile profile = gpu.measure(() -> {
                Simulator.launch("k", 1000, 1);
                gpu.range("balanced", () -> {
                    pool.addAndGet(900);
                    gauge.read();
                    pool.addAndGet(-900);
                });
                gpu.range("leaky", () -> pool.addAndGet(64));
            });

            assertThat(Stream.of(profile, profile.range("balanced"), profile.range("leaky"), gpu.measure(() -> {}))
                            .map(part -> part.leakedBytes().get()))
                    .containsExactly(64L, 0L, 64L, 0L);
            assertThat(profile.peakAllocatedBytes().get()).isEqualTo(900);
            assertThatThrownBy(() -> assertThat(profile).hasNoLeaks())
                    .hasMessageContaining("Pool \"rmm\": 64 bytes not returned");
            assertThatThrownBy(() -> MemoryGauge.register("rmm", pool::get)).hasMessageContaining("already registered");
        }
    }

    @Test
    void aPoolThatGrowsIsNoLeakButAnAllocationAroundItIs() {
        AtomicLong reserved = new AtomicLong();
        List<DeviceArray> arrays = new ArrayList<>();
        try (GpuSession gpu = GpuSession.open();
                MemoryGauge gauge = MemoryGauge.register("arena", () -> 0, reserved::get)) {
            GpuProfile profile = gpu.measure(() -> {
                arrays.add(new DeviceArray(1000));
                reserved.addAndGet(4000);
                gauge.read();
                arrays.add(new DeviceArray(2));
            });

            assertThat(profile.leakedBytes().get()).isEqualTo(8);
            reserved.set(-1);
            assertThat(gpu.measure(() -> {}).leakedBytes().reason())
                    .isEqualTo("the memory gauge \"arena\" threw, or gave a negative number");
        }
        arrays.forEach(DeviceArray::close);
    }

    @Test
    void declarationsReachEveryLaterProfile() {
        try (GpuSession gpu = GpuSession.open()) {
            gpu.declareBuffer("x", 1);
            gpu.declareBuffer("x", 2);
            gpu.declareTraffic("k", 3000, 1000);
            GpuProfile profile = gpu.measure(() -> gpu.range("r", () -> Simulator.launch("void ns::k<int>()", 1000, 2)))
                    .range("r");

            assertThat(profile.buffers()).isEqualTo(Map.of("x", 2L));
            assertThat(profile).kernel("k").hasBandwidthAtLeast(Bandwidth.gigabytesPerSecond(4));
            assertThatThrownBy(() ->
                            assertThat(profile).kernel("k").hasBandwidthAtLeast(Bandwidth.gigabytesPerSecond(4.1)))
                    .isInstanceOf(AssertionError.class);
        }
    }
}
