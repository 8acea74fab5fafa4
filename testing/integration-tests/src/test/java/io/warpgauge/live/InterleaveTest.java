package io.warpgauge.live;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.GpuWork;
import io.warpgauge.Interleaved;
import io.warpgauge.KernelStats;
import io.warpgauge.RepeatedProfile;
import io.warpgauge.Repeats;
import io.warpgauge.assertj.GpuSoftAssertions;
import io.warpgauge.simulator.Simulator;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Two pieces of work in turns, set-up before repeats, and the assertions on both. */
class InterleaveTest {
    private final GpuSession gpu = GpuSession.open();
    private int calls;

    @AfterEach
    void close() {
        gpu.close();
    }

    private static GpuWork<RuntimeException> taking(long micros) {
        return () -> Simulator.launch("k", 1000 * micros, 1);
    }

    @Test
    void aClaimHoldsUpToTheMeasuredFactorAndNoFurther() {
        Interleaved both = gpu.interleave(taking(100), taking(200));

        assertThat(both).firstIsFaster().firstIsFasterBy(2).firstIsNoSlower();
        assertThatThrownBy(() -> assertThat(both).firstIsFasterBy(2.01))
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageStartingWith(
                        "Expected the first piece of work to be at least 2.01 times as fast as the second in busy time, but it was 2 times");
        assertThat(both.first().profile().kernel("k").maxTime().get()).hasNanos(100_000);
        assertThat(both.second().profile().kernel("k").minTime().get()).hasNanos(200_000);
    }

    @Test
    void equalWorkIsNoSlowerAndNoFaster() {
        Interleaved equal = gpu.interleave(taking(100), taking(100));

        assertThat(equal).firstIsNoSlower();
        assertThatThrownBy(() -> assertThat(equal).firstIsFaster()).isInstanceOf(AssertionFailedError.class);
        assertThat(gpu.interleave(taking(105), taking(100))).firstIsNoSlower();
        assertThatThrownBy(() ->
                        assertThat(gpu.interleave(taking(106), taking(100))).firstIsNoSlower())
                .isInstanceOf(AssertionFailedError.class);
    }

    @Test
    void aGpuThatKeepsSlowingFavoursNeither() {
        GpuWork<RuntimeException> drifting = () -> Simulator.launch("k", 50_000 + 2000L * calls++, 1);

        assertThat(gpu.interleave(Repeats.defaults().withTimeLimit(Duration.ZERO), drifting, drifting)
                        .speedup()
                        .get())
                .isEqualTo(1);
    }

    @Test
    void savingGpuTimeByStallingTheHostIsNotFaster() {
        Interleaved both = gpu.interleave(
                () -> {
                    taking(100).run();
                    LockSupport.parkNanos(30_000_000);
                },
                taking(200));

        assertThatThrownBy(() -> assertThat(both).firstIsFaster()).hasMessageContaining("in elapsed time it was only");
        assertThatThrownBy(() -> assertThat(both).inElapsedTime().firstIsNoSlower())
                .hasMessageContaining("second in elapsed time, but it was 0.");
    }

    @Test
    void aClaimThatTheNoiseLeavesOpenDoesNotPass() {
        Random random = new Random(1);
        GpuWork<RuntimeException> noisy = () -> Simulator.launch("k", 10_000 + random.nextInt(90_000), 1);
        Interleaved both =
                gpu.interleave(Repeats.defaults().withCount(6, 6).withTimeLimit(Duration.ZERO), noisy, noisy);

        assertThatThrownBy(() -> assertThat(both).firstIsNoSlower()).isInstanceOf(TestAbortedException.class);
        assertThatThrownBy(() -> assertThat(gpu.interleave(() -> {}, taking(1))).firstIsFaster())
                .hasMessageContaining("no device work was recorded");
    }

    @Test
    void setUpRunsBeforeEveryCallAndIsInNoRepeat() {
        AtomicInteger setUps = new AtomicInteger();
        RepeatedProfile repeated = gpu.repeat(
                Repeats.defaults().withSetUp(() -> {
                    setUps.incrementAndGet();
                    Simulator.launch("restore", 20_000_000, 1);
                }),
                () -> {
                    assertThat(setUps).hasValue(++calls);
                    taking(100).run();
                });

        assertThat(repeated.profile().kernels()).extracting(KernelStats::name).containsExactly("k");
        assertThat(repeated.firstCall().launchCount().get()).isEqualTo(1);
        assertThat(repeated)
                .hasMeanElapsedTimeBelow(Duration.ofMillis(20))
                .typical()
                .hasLaunchCount(1);
        assertThat(gpu.profile().launchCount().get()).isEqualTo(2L * calls);
    }

    @Test
    void aRepeatedResultHasLimitsAndAThroughput() {
        RepeatedProfile repeated = gpu.repeat(
                Repeats.defaults().withCount(12, 12),
                () -> taking(calls++ % 4 == 0 ? 500 : 100).run());
        double items = 1000 * 1e9 / repeated.meanElapsedTime().get().toNanos();

        assertThat(repeated).hasMedianTimeBelow(Duration.ofNanos(100_001)).hasMeanTimeBelow(Duration.ofNanos(200_001));
        assertThatThrownBy(() -> assertThat(repeated).hasMeanTimeBelow(Duration.ofNanos(200_000)))
                .hasMessageStartingWith(
                        "Expected the mean GPU time of a repeat to be below 200 us, but it was 200 us.");
        assertThat(repeated.processing(1000)).hasThroughputAtLeast(0.999 * items);
        assertThatThrownBy(() -> assertThat(repeated.processing(1000)).hasThroughputAtLeast(1.001 * items))
                .hasMessageContaining("items a second");
        assertThatThrownBy(() -> assertThat(repeated).hasThroughputAtLeast(1))
                .hasMessageContaining("Give them to processing");
        assertThatThrownBy(() -> GpuSoftAssertions.assertGpuSoftly(softly -> softly.assertThat(repeated)
                        .hasMedianTimeBelow(Duration.ZERO)
                        .typical()
                        .hasLaunchCount(9)))
                .hasMessageContaining("2 failures");
    }

    @Test
    void aProfileHasLimitsOnBusyAndElapsedTimeAndOnCalls() {
        GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 1000, 3));
        Duration elapsed = profile.window().get();

        assertThat(profile)
                .hasBusyTimeBelow(Duration.ofNanos(3001))
                .hasElapsedTimeBelow(elapsed.plusNanos(1))
                .hasApiCallCount("cuLaunchKernel", 3)
                .hasApiCallCountAtMost("cuLaunchKernel_ptsz", 3)
                .hasApiCallCount("cudaMalloc", 0);
        assertThatThrownBy(() -> assertThat(profile).hasBusyTimeBelow(Duration.ofNanos(3000)))
                .hasMessageContaining("but it was 3 us");
        assertThatThrownBy(() -> assertThat(profile).hasElapsedTimeBelow(elapsed))
                .hasMessageStartingWith("Expected elapsed time");
        assertThatThrownBy(() -> assertThat(profile).hasApiCallCountAtMost("cuLaunchKernel", 2))
                .hasMessageContaining("cuLaunchKernel: 3 calls");
        assertThatThrownBy(() -> assertThat(profile).hasApiCallCount("cudaMaloc", 0))
                .hasMessageContaining("knows no function named cudaMaloc");
        assertThatThrownBy(() -> assertThat(profile).hasApiCallCount("cudaGetDevice", 0))
                .hasMessageContaining("are not recorded");
    }
}
