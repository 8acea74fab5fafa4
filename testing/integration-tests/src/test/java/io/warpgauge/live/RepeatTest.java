package io.warpgauge.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.GpuWork;
import io.warpgauge.Measured;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.Repeats;
import io.warpgauge.event.DeviceEvent;
import io.warpgauge.simulator.Simulator;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RepeatTest {
    private final GpuSession gpu = GpuSession.open();
    private int calls;

    @AfterEach
    void close() {
        Simulator.set("throttle", 0);
        gpu.close();
    }

    @Test
    void itWarmsUpUntilSteadyAndKeepsTheFirstCallApart() {
        RepeatedProfile repeated = gpu.repeat(() -> Simulator.launch("k", Math.max(1, 8 - calls++) * 50_000L, 1));

        assertThat(repeated.firstCall().kernelTime().get()).isEqualTo(Duration.ofNanos(400_000));
        assertThat(repeated.warmUpCount()).isEqualTo(11);
        assertThat(repeated.count()).isEqualTo(10);
        assertThat(repeated.profile().kernel("k").maxTime())
                .isEqualTo(repeated.medianTime())
                .isEqualTo(Measured.of(Duration.ofNanos(50_000)));
        assertThat(repeated.typical().launchCount().get()).isEqualTo(1);
        assertThat(repeated.wasSteady() && repeated.isPrecise()).isTrue();
    }

    @Test
    void noiseTakesMoreRepeatsUpToALimit() {
        Random random = new Random(1);
        GpuWork<RuntimeException> noisy = () -> Simulator.launch("k", 40_000 + random.nextInt(20_000), 1);
        Repeats patient = Repeats.defaults().withTimeLimit(Duration.ofMinutes(5));

        RepeatedProfile precise = gpu.repeat(patient.withPrecisionPercent(4), noisy);
        assertThat(precise.count()).isGreaterThan(10);
        assertThat(precise.precisionPercent().get()).isLessThanOrEqualTo(4);
        assertThat(gpu.repeat(patient.withCount(10, 20), noisy)).matches(cut -> cut.count() == 20 && !cut.isPrecise());
        assertThat(gpu.repeat(patient.withTimeLimit(Duration.ZERO), noisy))
                .matches(cut -> cut.count() == 10 && !cut.wasSteady());
    }

    @Test
    void throttledRepeatsAreSetAsideUpToTheBound() {
        Simulator.set("throttle", 0x40);

        RepeatedProfile repeated =
                gpu.repeat(Repeats.defaults().withThrottleRetries(4), () -> Simulator.launch("k", 10_000, 1));

        assertThat(repeated.throttledCount()).isEqualTo(4);
        assertThat(repeated.profile().warnings()).anyMatch(warning -> warning.contains("throttled"));
    }

    @Test
    void flushingL2IsInNoCount() {
        gpu.repeat(Repeats.defaults().flushingL2(), () -> {
            calls++;
            Simulator.launch("k", 10_000, 1);
        });

        GpuProfile whole = gpu.profile();
        assertThat(whole.events(DeviceEvent.class)).hasSize(calls);
        assertThat(List.of(
                        whole.allocationCount().get(),
                        whole.synchronizationCount().get(),
                        whole.leakedBytes().get()))
                .containsOnly(0L);
    }

    @Test
    void aFlushThatFailsIsAnError() {
        Simulator.set("fail.cuMemsetD8_v2", 1);
        try {
            assertThatThrownBy(
                            () -> gpu.repeat(Repeats.defaults().flushingL2(), () -> Simulator.launch("k", 10_000, 1)))
                    .hasMessageContaining("L2 can't be flushed");
        } finally {
            Simulator.set("fail.cuMemsetD8_v2", 0);
        }
    }
}
