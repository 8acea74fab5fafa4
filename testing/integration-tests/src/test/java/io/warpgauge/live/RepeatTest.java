package io.warpgauge.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.GpuWork;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.MemoryGauge;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.Repeats;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.DeviceEvent;
import io.warpgauge.event.RangeEvent;
import io.warpgauge.simulator.Simulator;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    void eachRepeatOfABatchHasItsOwnRecords() {
        RepeatedProfile repeated = gpu.repeat(
                Repeats.defaults().withCount(101, 101),
                () -> gpu.range("step", () -> {
                    Simulator.launch("k", 10_000, 2);
                    Simulator.synchronize();
                    Simulator.launch("n" + calls++, 10, 1);
                }));
        int first = 1 + repeated.warmUpCount();

        assertThat(repeated.profile().kernels())
                .extracting(KernelStats::name)
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Stream.of("k"),
                                IntStream.range(first, first + 101).mapToObj(call -> "n" + call))
                        .toList());
        assertThat(repeated.medianTime().get()).hasNanos(20_010);
        assertThat(repeated.profile().synchronizationCount().get()).isEqualTo(101);
        assertThat(repeated.typical().range("step").launchCount().get()).isEqualTo(3);
        assertThat(repeated.typical().events(RangeEvent.class)).hasSize(1);
        assertThat(repeated.typical().events(ApiCallEvent.class)).hasSize(4);
    }

    /** The gauge is read between repeats, so its time is the harness's, and is far more than all else. */
    @Test
    void noTimeOfTheHarnessIsInAWindowOrAnIdleCause() {
        Thread test = Thread.currentThread();
        AtomicLong harnessNanos = new AtomicLong();
        long start = System.nanoTime();
        MemoryGauge gauge = MemoryGauge.register("slow", () -> {
            if (Thread.currentThread() == test && calls > 0 && calls < 17) {
                long from = System.nanoTime();
                LockSupport.parkNanos(20_000_000);
                harnessNanos.addAndGet(System.nanoTime() - from);
            }
            return 0;
        });
        GpuProfile before = gpu.profile();
        RepeatedProfile repeated = gpu.repeat(() -> {
            calls++;
            Simulator.launch("k", 10_000, 1);
        });
        gauge.close();
        GpuProfile whole = gpu.profile();
        Duration rest = Duration.ofNanos(System.nanoTime() - start - harnessNanos.get());

        assertThat(harnessNanos).hasValueGreaterThan(200_000_000);
        assertThat(repeated.profile().window().get()).isLessThan(rest);
        assertThat(whole.window().get().minus(before.window().get())).isLessThan(rest);
        assertThat(GpuAnalysis.of(repeated.profile()).idleCauses(0).get().idleTime())
                .isEqualTo(repeated.profile()
                        .window()
                        .get()
                        .minus(repeated.profile().busyTime(0).get()));
    }

    @Test
    void aLossInABatchIsInTheProfileOfItsRepeats() {
        RepeatedProfile repeated = gpu.repeat(() -> {
            Simulator.set("lose", calls++ == 12 ? 1 : 0);
            Simulator.launch("k", 10_000, 1);
        });

        assertThat(repeated.profile().warnings()).singleElement().asString().startsWith("1 record was lost");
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
