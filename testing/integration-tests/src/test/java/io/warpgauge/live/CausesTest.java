package io.warpgauge.live;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static io.warpgauge.samples.Cuda.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bytedeco.cuda.global.cudart.CU_STREAM_NON_BLOCKING;
import static org.bytedeco.cuda.global.cudart.cuEventCreate;
import static org.bytedeco.cuda.global.cudart.cuEventRecord;
import static org.bytedeco.cuda.global.cudart.cuEventSynchronize;
import static org.bytedeco.cuda.global.cudart.cuStreamCreate;
import static org.bytedeco.cuda.global.cudart.cuStreamWaitEvent;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.analysis.IdleCause;
import io.warpgauge.analysis.LateSenders;
import io.warpgauge.replay.ReturnEvent;
import io.warpgauge.replay.TraceEvent;
import io.warpgauge.replay.WorkEvent;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import io.warpgauge.samples.MpiCsv;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.cuda.cudart.CUevent_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The analyses, on what a real JVM and the simulator did. */
class CausesTest {
    private final Cuda cuda = new Cuda();
    private final GpuSession gpu = GpuSession.open();

    @AfterEach
    void close() {
        gpu.close();
        cuda.close();
    }

    private GpuProfile around(Runnable pause) {
        return gpu.measure(() -> {
            Simulator.launch("before", 1000, 1);
            pause.run();
            Simulator.launch("after", 1000, 1);
        });
    }

    @Test
    void aRealGcPauseBetweenTwoLaunchesGetsTheBlame() {
        List<Object> live =
                Stream.<Object>generate(() -> new int[1]).limit(2_000_000).toList();
        GpuProfile profile = around(System::gc);

        assertThat(GpuAnalysis.of(profile).idleCauses(0).get().percent(IdleCause.JVM_PAUSE))
                .as("with %d live objects", live.size())
                .isGreaterThan(50);
        assertThatThrownBy(() -> assertThat(profile).hasIdlePercentBelow(20))
                .message()
                .containsPattern("Idle [\\d.]+% of the time: [\\d.]+% in \\d GC pause");
        assertThat(GpuAnalysis.of(around(() -> LockSupport.parkNanos(300_000_000)))
                        .idleCauses(0)
                        .get()
                        .percent(IdleCause.LATE_HOST))
                .as("a sleep is no pause")
                .isGreaterThan(50);
    }

    @Test
    void aSafepointThatIsNoGcIsSeenToo() throws InterruptedException {
        CompletableFuture<Void> done = new CompletableFuture<>();
        CountDownLatch deep = new CountDownLatch(150);
        IntStream.range(0, 150).forEach(i -> new Thread(() -> recurse(1000, deep, done)).start());
        deep.await();
        // Dumping these threads' stacks takes a safepoint of many milliseconds.
        GpuProfile profile = around(() -> IntStream.range(0, 3)
                .forEach(i ->
                        java.lang.management.ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)));
        done.complete(null);

        assertThat(GpuAnalysis.of(profile).idleCauses(0).get().toString()).contains("safepoint");
    }

    private static void recurse(int depth, CountDownLatch deep, CompletableFuture<Void> done) {
        if (depth > 0) {
            recurse(depth - 1, deep, done);
        } else {
            deep.countDown();
            done.join();
        }
    }

    @Test
    void waitsOnEventsAreLinkedToTheWorkBeforeTheirRecord() {
        CUstream_st producer = new CUstream_st();
        CUstream_st consumer = new CUstream_st();
        CUevent_st event = new CUevent_st();
        check(cuStreamCreate(producer, CU_STREAM_NON_BLOCKING));
        check(cuStreamCreate(consumer, CU_STREAM_NON_BLOCKING));
        check(cuEventCreate(event, 0));
        Kernel kernel = cuda.kernel("spin").with(1000);
        GpuProfile profile = gpu.measure(() -> {
            kernel.launchOn(producer);
            check(cuEventRecord(event, producer));
            kernel.launchOn(producer);
            check(cuStreamWaitEvent(consumer, event, 0));
            kernel.launchOn(consumer);
            check(cuEventSynchronize(event));
        });
        List<TraceEvent> events = GpuAnalysis.of(profile).trace().events();
        List<TraceEvent> work =
                events.stream().filter(WorkEvent.class::isInstance).toList();

        assertThat(work.get(2).causes()).contains(work.get(0)).doesNotContain(work.get(1));
        assertThat(events)
                .filteredOn(ReturnEvent.class::isInstance)
                .singleElement()
                .matches(returned -> returned.causes().contains(work.get(0)));
    }

    @Test
    void theMpiSampleFindsThePublishedLateSends() throws IOException {
        LateSenders late = LateSenders.of(MpiCsv.read(Inputs.recording("mpi/ping_pong.csv")));

        assertThat(late.lateSends()).hasSize(4);
        assertThat(late.totalWait().get().toNanos())
                .as("each of eight times is rounded")
                .isCloseTo(45_123, within(4L));
        assertThat(late.warnings()).isEmpty();
    }
}
