package io.warpgauge.forked;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static io.warpgauge.samples.Cuda.check;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.bytedeco.cuda.global.cudart.cuEventCreate;
import static org.bytedeco.cuda.global.cudart.cuEventRecord;
import static org.bytedeco.cuda.global.cudart.cuEventSynchronize;
import static org.bytedeco.cuda.global.cudart.cuMemAllocAsync;

import io.warpgauge.CounterRequest;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Repeats;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.samples.Cuda;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.telemetry.GpuTracker;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.bytedeco.cuda.cudart.CUevent_st;

/**
 * Uses every feature on known work while one function at a time fails. It makes checks that are true and checks that are
 * false, and prints each false one that passed and why any true one didn't. The word "none" is a round without a fault.
 */
public final class KnownChecks {
    private final Cuda cuda = new Cuda();
    private final CUevent_st event = new CUevent_st();

    private KnownChecks() {
        check(cuEventCreate(event, 0));
    }

    public static void main(String[] rounds) {
        System.setErr(System.out);
        KnownChecks checks = new KnownChecks();
        for (int i = 0; i < rounds.length; i++) {
            System.out.println("== " + rounds[i]);

            setFaults(rounds[i], 999);
            checks.round(i);
            setFaults(rounds[i], 0);
        }
    }

    private static void setFaults(String functions, int error) {
        Arrays.stream(functions.split("\\+", -1)).forEach(function -> {
            Simulator.set("tell." + function, 1);
            Simulator.set("fail." + function, error);
        });
    }

    private void round(int number) {
        attempt(() -> {
            try (GpuSession gpu = GpuSession.open()) {
                attempt(() -> trace(gpu));
                attempt(() -> count(gpu, number));
                attempt(() -> assertThat(gpu.repeat(
                                        Repeats.defaults().withCount(2, 2).flushingL2(),
                                        () -> Simulator.launch("k", 1000, 1))
                                .profile())
                        .hasLaunchCount(2));
            }
        });
        attempt(KnownChecks::track);
    }

    /** The work is still running when the code ends, so only a sound edge gets it all. */
    private void trace(GpuSession gpu) {
        GpuProfile profile = gpu.measure(() -> {
            check(cuEventRecord(event, null));
            check(cuEventSynchronize(event));
            check(cuMemAllocAsync(new long[1], 256, null));
            Simulator.launch("k", 2_000_000, 5);
        });
        attempt(() -> assertThat(profile)
                .hasLaunchCount(5)
                .hasSynchronizationCountAtMost(1)
                .hasLeakedBytesAtMost(256)
                .hasKernelTimeBelow(Duration.ofNanos(10_000_001))
                .kernel("k")
                .hasTheoreticalOccupancyAtLeast(100));
        refute("no work", () -> assertThat(profile).hasNoGpuWork());
        refute("fewer launches", () -> assertThat(profile).hasLaunchCountAtMost(4));
        refute("less time", () -> assertThat(profile).hasKernelTimeBelow(Duration.ofMillis(10)));
        refute("a shorter median", () -> assertThat(profile).kernel("k").hasMedianTimeBelow(Duration.ofMillis(2)));
        refute("no waits", () -> assertThat(profile).hasNoSynchronizations());
        refute("no leaks", () -> assertThat(profile).hasNoLeaks());
    }

    /** Rounds ask for different metrics in turn, since a set that has been scheduled is kept. */
    private void count(GpuSession gpu, int number) {
        cuda.makeCurrent();
        Simulator.playCounters("k\tdram__bytes.sum\t3072\n");
        CounterRequest request = number % 2 == 0
                ? CounterRequest.region()
                : CounterRequest.region().only(Metric.DRAM_BYTES.id());
        GpuProfile profile = gpu.measureCounters(request, () -> Simulator.launch("k", 1000, 1));
        attempt(() -> assertThat(profile).counters().hasDramBytesAtMost(1 << 20));
        refute("no traffic", () -> assertThat(profile).counters().hasDramBytesAtMost(0));
    }

    private static void track() {
        try (GpuTracker tracker = GpuTracker.open()) {
            tracker.problems().forEach(System.out::println);
            tracker.sampleNow(0);
            attempt(() -> assertThat(tracker.statistics(0)).hasPeakMemoryPercentAtMost(100));
            refute("cold", () -> assertThat(tracker.statistics(0)).hasPeakTemperatureAtMost(1));
            refute("no power", () -> assertThat(tracker.statistics(0)).hasPeakPowerAtMost(1));
        }
    }

    private static void attempt(Runnable action) {
        Optional.ofNullable(catchThrowable(action::run))
                .ifPresent(thrown -> System.out.println("UNCONFIRMED " + thrown));
    }

    private static void refute(String claim, Runnable check) {
        if (catchThrowable(check::run) == null) {
            System.out.println("FALSE PASS: " + claim);
        }
    }
}
