package io.warpgauge.live;

import static io.warpgauge.samples.Cuda.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bytedeco.cuda.global.cudart.cuCtxDestroy;
import static org.bytedeco.cuda.global.cudart.cuCtxSetCurrent;
import static org.bytedeco.cuda.global.cudart.cuStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamCreate;
import static org.bytedeco.cuda.global.cudart.cuStreamDestroy;
import static org.bytedeco.cuda.global.cudart.cuStreamEndCapture;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.harness.BusyThread;
import io.warpgauge.samples.Cuda;
import io.warpgauge.simulator.Simulator;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A window's edges, against each way in which CUPTI and the driver are awkward. */
class WindowTest {
    private final Cuda cuda = new Cuda();
    private final GpuSession gpu = GpuSession.open();

    @AfterEach
    void close() {
        Stream.of("withhold", "muteCallbacks", "clockJump", "fail.cuptiGetTimestamp", "fail.cuCtxSynchronize")
                .forEach(knob -> Simulator.set(knob, 0));
        gpu.close();
        cuda.close();
    }

    @Test
    void itWaitsForWorkInFlightAndKeepsEarlierWorkOut() {
        Simulator.launch("earlier", 30_000_000, 1);
        GpuProfile profile = gpu.measure(() -> Simulator.launch("inside", 20_000_000, 2));

        assertThat(profile.kernels()).extracting(KernelStats::name).containsExactly("inside");
        assertThat(profile.kernelTime().get()).hasMillis(40);
        assertThat(profile.window().get()).isGreaterThan(Duration.ofMillis(40));
        assertThat(profile.isComplete()).isTrue();
        assertThat(gpu.profile().launchCount().get()).isEqualTo(3);
    }

    @Test
    void workFromManyThreadsThatFillsManyBuffersIsAllCounted() {
        GpuProfile profile = gpu.measure(() -> IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> Simulator.launch("k", 100, 10_000), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join));

        assertThat(profile.launchCount().get()).isEqualTo(40_000);
        assertThat(profile.busyTime(0).get()).hasMillis(4);
        assertThat(profile.warnings()).isEmpty();
    }

    @Test
    void everyDeviceAndContextIsWaitedFor() {
        CUctx_st own = Cuda.createContext();
        try (Cuda second = new Cuda(1)) {
            GpuProfile profile = gpu.measure(() -> {
                second.makeCurrent();
                Simulator.launch("second", 30_000_000, 1);
                check(cuCtxSetCurrent(own));
                Simulator.launch("own", 20_000_000, 1);
            });

            assertThat(profile.devices())
                    .extracting(device -> profile.busyTime(device.id()).get().toMillis())
                    .containsExactly(20L, 30L);
            assertThat(profile.isComplete()).isTrue();
        }
        check(cuCtxDestroy(own));
    }

    @Test
    void aContextDestroyedInsideTheWindowIsNotTouchedAgain() {
        GpuProfile profile = gpu.measure(() -> {
            CUctx_st own = Cuda.createContext();
            Simulator.launch("k", 1000, 3);
            check(cuCtxDestroy(own));
        });

        assertThat(profile.launchCount().get()).isEqualTo(3);
        assertThat(profile.isComplete()).isTrue();
    }

    /** The simulator ends the process if a context is destroyed, or a capture begun, while it is being synchronised. */
    @Test
    void destroyingAndCapturingWaitForAnEdgeInProgress() {
        AtomicInteger rounds = new AtomicInteger();
        CompletableFuture<Void> churn = CompletableFuture.runAsync(() -> {
            for (; rounds.get() < 60; rounds.incrementAndGet()) {
                CUctx_st own = Cuda.createContext();
                CUstream_st stream = new CUstream_st();
                check(cuStreamCreate(stream, 0));
                Simulator.launch("k", 3_000_000, 1);
                LockSupport.parkNanos(500_000);
                if (rounds.get() % 2 == 0) {
                    check(cuStreamBeginCapture(stream, 0));
                    check(cuStreamEndCapture(stream, new CUgraph_st()));
                }
                check(cuCtxDestroy(own));
            }
        });
        while (!churn.isDone()) {
            gpu.measure(() -> {});
        }
        churn.join();

        assertThat(gpu.profile().launchCount().get()).isEqualTo(60);
    }

    @Test
    void aCapturingContextIsSkippedAndTheProfileSaysSo() {
        CUstream_st stream = new CUstream_st();
        check(cuStreamCreate(stream, 0));
        GpuProfile during = gpu.measure(() -> check(cuStreamBeginCapture(stream, 0)));
        check(cuStreamEndCapture(stream, new CUgraph_st()));

        assertThat(during.warnings()).singleElement().asString().contains("was capturing a graph");
        assertThat(gpu.measure(() -> {}).warnings()).isEmpty();
    }

    @Test
    void aFailedCaptureOrADestroyedStreamLeavesNoCaptureOpen() {
        CUstream_st stream = new CUstream_st();
        check(cuStreamCreate(stream, 0));
        check(cuStreamBeginCapture(stream, 0));
        assertThat(cuStreamBeginCapture(stream, 0)).isNotZero();
        check(cuStreamDestroy(stream));

        assertThat(gpu.profile().warnings()).isEmpty();
    }

    @Test
    void workInAContextThatWasNeverSeenMakesTheProfileIncomplete() {
        Simulator.set("muteCallbacks", 1);
        CUctx_st unseen = Cuda.createContext();
        GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 1000, 1));
        check(cuCtxDestroy(unseen));

        assertThat(profile.warnings()).anyMatch(warning -> warning.contains("did work but could not be synchronised"));
    }

    @Test
    void withheldBuffersAreForcedOutAsALastResortAndNeverUsedAgain() {
        GpuProfile forced = gpu.measure(() -> {
            Simulator.set("withhold", 1);
            Simulator.launch("k", 1000, 6000);
        });
        Simulator.set("withhold", 0);

        assertThat(forced.kernelTime().get()).hasMillis(6);
        assertThat(forced.warnings()).singleElement().asString().contains("records may be missing", "forced out");
        // The simulator ends the process if it is given a forced buffer.
        assertThat(gpu.measure(() -> Simulator.launch("k", 10, 50_000)).warnings())
                .isEmpty();
    }

    /** Its kernels are so long that it would take half a minute to fill the buffer that it keeps unfinished. */
    @Test
    void aThreadThatAlwaysHasWorkInFlightCostsNoRecord() {
        BusyThread other = new BusyThread(() -> {
            Simulator.launch("other", 5_000_000, 1);
            LockSupport.parkNanos(4_000_000);
        });
        for (int i = 0; i < 5; i++) {
            GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 1000, 3));
            assertThat(profile.warnings()).isEmpty();
            assertThat(profile.events(KernelEvent.class))
                    .filteredOn(kernel -> kernel.name().equals("k"))
                    .hasSize(3);
            assertThat(profile.synchronizationCount().get())
                    .as("the edges' own")
                    .isZero();
        }
        other.close();

        assertThat(gpu.profile().launchCount().get()).isEqualTo(15 + other.calls());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "drop|2|2 records were lost: CUPTI dropped them",
                "zeroTimes|2|2 records are unfinished, with no duration",
                "reverseTimes|1|1 record is unfinished, with no duration",
                "truncate|1|1 record was lost: a buffer ended inside a record",
                "badKind|1|records may be missing: CUPTI could not read the rest of a buffer"
            })
    void eachLossIsChargedToItsOwnWindowAndTheOneAroundIt(String knob, long count, String warning) {
        GpuProfile damaged = gpu.measure(() -> {
            Simulator.set(knob, count);
            Simulator.launch("k", 1000, 5);
        });

        assertThat(damaged.warnings()).singleElement().asString().startsWith(warning);
        assertThat(gpu.measure(() -> Simulator.launch("k", 1000, 5)).isComplete())
                .isTrue();
        assertThat(gpu.profile().isComplete()).isFalse();
    }

    @Test
    void aKernelsErrorMakesTheProfileIncomplete() {
        GpuProfile profile = gpu.measure(() -> Simulator.set("fail.cuCtxSynchronize", 700));

        assertThat(profile.warnings())
                .isNotEmpty()
                .allMatch(warning -> warning.contains("failed with CUDA_ERROR_ILLEGAL_ADDRESS (error 700)"));
    }

    @Test
    void aClockJumpIsStatedWithAMarginThatCoversIt() {
        GpuProfile jumped = gpu.measure(() -> Simulator.set("clockJump", 5_000_000_000L));
        long before = System.nanoTime();
        GpuProfile next = gpu.measure(() -> Simulator.launch("k", 1000, 1));

        assertThat(jumped.warnings())
                .singleElement()
                .asString()
                .startsWith("the system clock jumped by 5 s, so times may be off by up to 5");
        assertThat(next.warnings()).isEmpty();
        assertThat(next.events(KernelEvent.class).get(0).startNanos().get()).isBetween(before, System.nanoTime());
    }

    @Test
    void withoutCuptisClockTheWallClockStandsIn() {
        Simulator.set("fail.cuptiGetTimestamp", 999);
        GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 1000, 1));

        assertThat(profile.warnings())
                .singleElement()
                .asString()
                .contains("CUPTI's clock can't be read (error 999)", "times may be off by up to");
        assertThat(profile.kernelTime().get()).hasNanos(1000);
    }

    @Test
    void anInterruptedThreadStillGetsItsProfileAndStaysInterrupted() {
        GpuProfile profile = gpu.measure(() -> {
            Simulator.launch("k", 5_000_000, 1);
            Thread.currentThread().interrupt();
        });

        assertThat(Thread.interrupted()).isTrue();
        assertThat(profile.isComplete()).isTrue();
    }

    @Test
    void aSecondSessionOnThisThreadIsRefusedAndAClosedOneKeepsItsProfile() {
        Simulator.launch("k", 1000, 2);

        assertThatThrownBy(GpuSession::open).hasMessageStartingWith("A GpuSession is already open on this thread");
        gpu.close();
        assertThat(gpu.profile().launchCount().get()).isEqualTo(2);
    }
}
