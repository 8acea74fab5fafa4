package io.warpgauge.assertj;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static io.warpgauge.telemetry.Sensor.ENERGY_MILLIJOULES;
import static io.warpgauge.telemetry.Sensor.POWER_MILLIWATTS;
import static io.warpgauge.telemetry.Sensor.PROCESS_COUNT;
import static io.warpgauge.telemetry.Sensor.TEMPERATURE_CELSIUS;
import static io.warpgauge.telemetry.Sensor.THROTTLE_MASK;
import static io.warpgauge.telemetry.Sensor.TOTAL_MEMORY_BYTES;
import static io.warpgauge.telemetry.Sensor.USED_MEMORY_BYTES;
import static io.warpgauge.telemetry.Sensor.UTILIZATION_PERCENT;
import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.telemetry.SensorStats;
import io.warpgauge.testing.Profiles;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.TestAbortedException;

class SensorAndCounterAssertionsTest {
    private static final double PAST = 0.01;

    /** A check that passes at its limit, and fails this far past it. */
    record Limit(BiConsumer<GpuProfileAssert, Double> check, double at, double past, String message) {
        @Override
        public String toString() {
            return message;
        }
    }

    private static Profiles example() {
        return Profiles.window(2000 * MS)
                .kernel("k", 0, MS, Profiles.SHAPE.withGrid(30, 1, 1))
                .counters(Map.of(
                        Metric.SM_ACTIVE.id(),
                        90.0,
                        Metric.THREADS_PER_INSTRUCTION.id(),
                        16.0,
                        Metric.WARPS_ACTIVE.id(),
                        60.0,
                        Metric.L2_HITS.id(),
                        25.0,
                        Metric.DRAM_BYTES.id(),
                        4000.0))
                .allocate(1, 200, 1)
                .allocate(2, 56, 2)
                .free(1, 3)
                .allocate(1, 100, 4)
                .sample(
                        1000 * MS,
                        Map.of(
                                UTILIZATION_PERCENT,
                                60L,
                                POWER_MILLIWATTS,
                                100_000L,
                                TEMPERATURE_CELSIUS,
                                50L,
                                USED_MEMORY_BYTES,
                                1000L,
                                TOTAL_MEMORY_BYTES,
                                8000L,
                                ENERGY_MILLIJOULES,
                                0L,
                                THROTTLE_MASK,
                                1L))
                .sample(
                        2000 * MS,
                        Map.of(
                                UTILIZATION_PERCENT,
                                80L,
                                POWER_MILLIWATTS,
                                300_000L,
                                TEMPERATURE_CELSIUS,
                                70L,
                                USED_MEMORY_BYTES,
                                2000L,
                                ENERGY_MILLIJOULES,
                                200_000L));
    }

    static Stream<Limit> limits() {
        return Stream.of(
                new Limit(
                        (p, x) -> p.sensors().hasMeanUtilizationAtLeast(x),
                        70,
                        PAST,
                        "mean utilisation on device 0 to be at least 70.01%, but it was 70%"),
                new Limit(
                        (p, x) -> p.sensors().hasMeanUtilizationAtMost(x),
                        70,
                        -PAST,
                        "mean utilisation on device 0 to be at most 69.99%, but it was 70%"),
                new Limit(
                        (p, x) -> p.sensors().hasPeakMemoryBytesAtMost(x.longValue()),
                        2000,
                        -1,
                        "peak used memory on device 0 to be at most 1,999 bytes, but it was 2,000 bytes"),
                new Limit(
                        (p, x) -> p.sensors().hasPeakMemoryPercentAtMost(x),
                        25,
                        -PAST,
                        "peak used memory on device 0 to be at most 24.99%, but it was 25%"),
                new Limit(
                        (p, x) -> p.sensors().hasMeanPowerAtMost(x),
                        200,
                        -0.1,
                        "mean power on device 0 to be at most 199.9 W, but it was 200 W"),
                new Limit(
                        (p, x) -> p.device(0).sensors().hasPeakPowerAtMost(x),
                        300,
                        -0.1,
                        "peak power on device 0 to be at most 299.9 W, but it was 300 W"),
                new Limit(
                        (p, x) -> p.sensors().hasEnergyAtMost(x),
                        400,
                        -0.1,
                        "energy on device 0 to be at most 399.9 J, but it was 400 J"),
                new Limit(
                        (p, x) -> p.sensors().hasPeakTemperatureAtMost(x),
                        70,
                        -PAST,
                        "peak temperature on device 0 to be at most 69.99 C, but it was 70 C"),
                new Limit(
                        (p, x) -> p.hasPeakAllocatedBytesAtMost(x.longValue()),
                        256,
                        -1,
                        "peak allocated memory to be at most 255 bytes, but it was 256 bytes"),
                new Limit(
                        (p, x) -> p.counters().hasSmEfficiencyAtLeast(x),
                        90,
                        PAST,
                        "the SM efficiency to be at least 90.01%, but it was 90%"),
                new Limit(
                        (p, x) -> p.kernel("k").counters().hasWarpEfficiencyAtLeast(x),
                        50,
                        PAST,
                        "the warp efficiency of kernel k to be at least 50.01%, but it was 50%"),
                new Limit(
                        (p, x) -> p.counters().hasAchievedOccupancyAtLeast(x),
                        60,
                        PAST,
                        "the achieved occupancy to be at least 60.01%, but it was 60%"),
                new Limit(
                        (p, x) -> p.counters().hasL2HitRateAtLeast(x),
                        25,
                        PAST,
                        "the L2 hit rate to be at least 25.01%, but it was 25%"),
                new Limit(
                        (p, x) -> p.counters().hasDramBytesAtMost(x.longValue()),
                        4000,
                        -1,
                        "the DRAM traffic to be at most 3,999 bytes, but it was 4,000 bytes"),
                new Limit(
                        (p, x) -> p.counters().hasMetricAtLeast("dram__bytes.sum", x),
                        4000,
                        1,
                        "dram__bytes.sum to be at least 4001, but it was 4000"),
                new Limit(
                        (p, x) -> p.counters().hasMetricAtMost("dram__bytes.sum", x),
                        4000,
                        -1,
                        "dram__bytes.sum to be at most 3999, but it was 4000"),
                new Limit(
                        (p, x) -> p.kernel("k").hasWavesPerSmAtLeast(x),
                        0.5,
                        PAST,
                        "the waves per SM of kernel k to be at least 0.51, but it was 0.5"),
                new Limit(
                        (p, x) -> p.kernel("k").hasEstimatedOccupancyAtLeast(x),
                        37.5,
                        PAST,
                        "the estimated achieved occupancy of kernel k to be at least 37.51%, but it was 37.5% (an estimate from the grid's size: 0.5 waves per SM)"));
    }

    @ParameterizedTest
    @MethodSource("limits")
    void passesAtItsLimitAndFailsJustPastIt(Limit limit) {
        assertThat(outcome(limit, example(), limit.at())).isNull();
        assertThat(outcome(limit, example(), limit.at() + limit.past()))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("Expected " + limit.message() + ".\n  device 0 (Made-up GPU)");
    }

    @ParameterizedTest
    @MethodSource("limits")
    void neverPassesForWantOfData(Limit limit) {
        Profiles noGpu = Profiles.window(0).lacking(Capability.DEVICE_WORK, "no driver");

        assertThat(outcome(limit, noGpu, limit.at()))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageEndingWith("no driver");
        assertThat(outcome(limit, example(), -1)).isInstanceOf(IllegalArgumentException.class);
        assertThat(outcome(limit, noGpu.required(), limit.at())).isInstanceOf(AssertionError.class);
        assertThat(outcome(limit, Profiles.window(2000 * MS), limit.at()))
                .hasMessageContaining("no device work was recorded");
        assertThat(outcome(
                        limit,
                        Profiles.window(MS).kernel("k", 0, 1, null).lacking(Capability.ALLOCATIONS, "lean"),
                        limit.at()))
                .isInstanceOf(TestAbortedException.class);
    }

    @Test
    void throttlingFailsAnyWindowAndIsNotedInTimingFailures() {
        GpuProfile throttled = Profiles.example()
                .sample(MS, Map.of(THROTTLE_MASK, 4L, PROCESS_COUNT, 2L))
                .build();

        assertThat(example().build()).sensors().wasNotThrottled();
        assertThatThrownBy(() -> assertThat(throttled).sensors().wasNotThrottled())
                .hasMessageStartingWith("Expected no throttling on device 0, but there was: power cap.");
        assertThatThrownBy(() -> assertThat(throttled).kernel("saxpy").hasMedianTimeBelow(Duration.ofMillis(1)))
                .hasMessageContainingAll("was throttled (power cap)", "1 other process was using device 0");
        assertThatThrownBy(() -> assertThat(Profiles.example()
                                .sample(MS, Map.of(THROTTLE_MASK, 0L))
                                .build())
                        .sensors()
                        .wasNotThrottled())
                .isInstanceOf(TestAbortedException.class);
    }

    @Test
    void statisticsCanBeCheckedByThemselves() {
        SensorStats stats = example().build().sensors(0);

        assertThat(stats).hasMeanPowerAtMost(200).wasNotThrottled();
        assertThatThrownBy(() -> GpuSoftAssertions.assertGpuSoftly(softly ->
                        softly.assertThat(stats).as("run").hasMeanPowerAtMost(1).hasEnergyAtMost(1)))
                .hasMessageContainingAll("(2 failures)", "[run] Expected mean power", "Power: peak 300 W, mean 200 W");
    }

    @Test
    void countersOfOnlySomeLaunchesOrOfAnIncompleteProfileDoNotPass() {
        assertThatThrownBy(() -> assertThat(example().kernel("k", 0, 1).build())
                        .counters()
                        .hasDramBytesAtMost(4000))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("only 1 of 2 launches");
        assertThatThrownBy(() -> assertThat(example().losing(1, "dropped").build())
                        .counters()
                        .hasDramBytesAtMost(4000))
                .isInstanceOf(AssertionError.class);
    }

    @ParameterizedTest
    @MethodSource("io.warpgauge.assertj.Checks#all")
    void underCountersNoCheckOnTimeIsMade(Checks.Check check) {
        Throwable outcome = catchThrowable(() -> check.passing()
                .accept(assertThat(Profiles.example()
                        .lacking(Capability.TIMING, "counters")
                        .build())));

        if (check.needs() == Checks.Needs.KERNEL_TIMES || check.message().contains("bandwidth")) {
            assertThat(outcome).isInstanceOf(TestAbortedException.class).hasMessageEndingWith("counters");
        } else {
            assertThat(outcome).isNull();
        }
    }

    private static Throwable outcome(Limit limit, Profiles profile, double value) {
        return catchThrowable(() -> limit.check().accept(assertThat(profile.build()), value));
    }
}
