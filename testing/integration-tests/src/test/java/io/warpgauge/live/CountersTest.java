package io.warpgauge.live;

import static io.warpgauge.samples.Cuda.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bytedeco.cuda.global.cudart.cuCtxDestroy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warpgauge.CounterRequest;
import io.warpgauge.CounterStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Measured;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.harness.Played;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import io.warpgauge.samples.Pipeline;
import io.warpgauge.samples.Saxpy;
import io.warpgauge.samples.SaxpyGraph;
import io.warpgauge.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The range profiler's sequence on the simulator, which ends the process for a call out of order. */
class CountersTest {
    private static final boolean OLD_CUPTI = System.getenv("GPUSIM").contains("cuda=12");

    private final Cuda cuda = new Cuda();
    private final GpuSession gpu = GpuSession.open();
    private final AtomicInteger runs = new AtomicInteger();
    private final Kernel halfWarps = cuda.kernel("half_warp").over(16 * 10, 16);
    private final Kernel copy = cuda.kernel("stream_copy").over(1 << 20, 256);

    @BeforeEach
    void warmUp(TestInfo test) {
        assumeTrue(OLD_CUPTI == test.getDisplayName().startsWith("anOldCupti"), "for the other CUPTI");
        new Played()
                .kernel("half_warp", Played.UNCOALESCED)
                .kernel("stream_copy", Played.COALESCED)
                .kernel("saxpy", Played.COALESCED)
                .kernel("k", Played.COALESCED)
                .play();
        copy.launch();
    }

    @AfterEach
    void close() {
        Stream.of("timesUnderCounters", "noDramCounter", "drop").forEach(knob -> Simulator.set(knob, 0));
        Simulator.playCounters("");
        gpu.close();
        cuda.close();
    }

    private void work() {
        runs.incrementAndGet();
        halfWarps.launch();
        copy.launch();
        copy.launch();
    }

    @Test
    void anOldCuptiGivesTheCauseAndTheCure() {
        GpuProfile profile = gpu.measureCounters(this::work);

        assertThat(profile.counters().dramBytes().reason())
                .contains("too old for hardware counters", "CUDA 12.6 Update 2 or later");
        assertThat(profile.launchCount().get()).isEqualTo(3);
    }

    @Test
    void eachKernelGetsItsOwnValuesFromOneRun(@TempDir Path folder) throws IOException {
        gpu.measureCounters(CounterRequest.perKernel().with("lts__t_sectors.sum"), this::work)
                .write(folder.resolve("p.json"));
        GpuProfile profile = GpuProfile.read(folder.resolve("p.json"));
        CounterStats half = profile.kernel("half_warp").counters();
        CounterStats copies = profile.kernel("stream_copy").counters();

        assertThat(runs).hasValue(1);
        CounterStats ofHalf = Played.sample(Played.UNCOALESCED);
        CounterStats ofCopy = Played.sample(Played.COALESCED);
        assertThat(List.of(half.warpEfficiencyPercent(), half.smEfficiencyPercent(), half.metric("lts__t_sectors.sum")))
                .allMatch(Measured::isPresent)
                .containsExactly(
                        ofHalf.warpEfficiencyPercent(),
                        ofHalf.smEfficiencyPercent(),
                        ofHalf.metric("lts__t_sectors.sum"));
        assertThat(copies.dramBytes().get()).isEqualTo(2 * ofCopy.dramBytes().get());
        double halfNanos = Played.value(Played.UNCOALESCED, Metric.DURATION);
        double copyNanos = 2 * Played.value(Played.COALESCED, Metric.DURATION);
        assertThat(profile.counters().achievedOccupancyPercent().get())
                .as("weighted by time")
                .isCloseTo(
                        (halfNanos * ofHalf.achievedOccupancyPercent().get()
                                        + copyNanos
                                                * ofCopy.achievedOccupancyPercent()
                                                        .get())
                                / (halfNanos + copyNanos),
                        within(1e-6));
        assertThat(profile.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void countedWorkHasNoTimesAndLaterWorkHas(int timesUnderCounters) {
        Simulator.set("timesUnderCounters", timesUnderCounters);
        GpuProfile region = gpu.measureCounters(this::work);

        assertThat(region.counters().launchCount()).isEqualTo(3);
        assertThat(region.synchronizationCount().get()).isZero();
        assertThat(region.events(ApiCallEvent.class))
                .extracting(ApiCallEvent::name)
                .containsOnly("cuLaunchKernel");
        assertThat(region.kernel("half_warp").counters().dramBytes().reason()).contains("CounterRequest.perKernel");
        assertThat(List.of(
                        region.kernelTime(),
                        region.idlePercent(),
                        region.kernel("half_warp").medianTime(),
                        region.kernel("half_warp").bandwidth(1),
                        gpu.profile().kernelTime()))
                .allMatch(figure -> figure.reason().startsWith("times aren't measured"));
        assertThat(gpu.measure(this::work).kernelTime().isPresent()).isTrue();
    }

    @Test
    void aBadRequestIsAnErrorBeforeTheWorkRuns() {
        assertThatThrownBy(() -> gpu.measureCounters(CounterRequest.region().with("dram__bytes"), this::work))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("no metric named dram__bytes.");
        assertThatThrownBy(() ->
                        gpu.measureCounters(CounterRequest.region().only("lts__t_sector_hit_rate.pct"), this::work))
                .hasMessageContaining("need 2 passes");
        assertThatThrownBy(() -> gpu.measureCounters(() -> gpu.measureCounters(this::work)))
                .hasMessageContaining("inside measureCounters");
        assertThatThrownBy(() -> CounterRequest.region().with("a,b")).isInstanceOf(IllegalArgumentException.class);

        assertThat(runs).hasValue(0);
        assertThat(gpu.measureCounters(this::work).counters().dramBytes().isPresent())
                .as("nothing was left running")
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "cuptiRangeProfilerEnable, 35, CAP_SYS_ADMIN", "cuptiRangeProfilerStart, 26, dcgmi profile --pause",
                "cuptiRangeProfilerGetCounterDataSize, 999, error 999",
        "cuptiRangeProfilerCounterDataImageInitialize, 999, error 999", "cuptiRangeProfilerSetConfig, 999, error 999",
                "cuptiRangeProfilerPushRange, 999, error 999",
        "cuptiRangeProfilerPopRange, 999, error 999", "cuptiRangeProfilerStop, 999, error 999",
                "cuptiRangeProfilerDecodeData, 999, error 999",
        "cuptiRangeProfilerGetCounterDataInfo, 999, error 999",
                "cuptiProfilerHostEvaluateToGpuValues, 15, libnvperf_host.so"
    })
    void aRefusalGivesTheCauseAndTheCureAndLeavesNothingRunning(String function, int status, String cure) {
        Simulator.set("fail." + function, status);
        GpuProfile refused = gpu.measureCounters(this::work);
        Simulator.set("fail." + function, 0);

        assertThat(runs).hasValue(1);
        assertThat(refused.counters().dramBytes().reason()).contains(function, cure);
        assertThat(gpu.measureCounters(this::work).counters().dramBytes().get()).isPositive();
    }

    @Test
    void aChipWithoutOneOfTheFiveGivesTheOthers() {
        Simulator.set("noDramCounter", 1);
        CounterStats counters = gpu.measureCounters(
                        CounterRequest.region().only(Metric.WARPS_ACTIVE.id(), Metric.DRAM_BYTES.id()), this::work)
                .counters();

        assertThat(counters.achievedOccupancyPercent().get()).isBetween(50.0, 100.0);
        assertThat(counters.dramBytes().reason()).isEqualTo("the GPU gave no value for dram__bytes.sum");
    }

    @Test
    void whatCannotBeMatchedWithCertaintyIsAbsent() {
        try (Cuda second = new Cuda(1);
                Saxpy saxpy = new Saxpy(second, 16);
                SaxpyGraph graph = new SaxpyGraph(saxpy, 2);
                Pipeline streams = new Pipeline(second, 2, 16)) {
            assertThat(reason(CounterRequest.perKernel(), graph::launch)).contains("don't cover graphs");
            assertThat(reason(CounterRequest.region(), graph::launch)).isEmpty();
            assertThat(reason(CounterRequest.perKernel(), streams::run)).isEmpty();
            assertThat(reason(CounterRequest.perKernel(), () -> {
                        streams.run();
                        CompletableFuture.runAsync(() -> {
                                    second.makeCurrent();
                                    saxpy.launch(1);
                                })
                                .join();
                    }))
                    .contains("several streams");
            assertThat(reason(CounterRequest.perKernel(2), () -> saxpy.launch(3)))
                    .contains("1 range was dropped");
            assertThat(reason(CounterRequest.region(), () -> {})).contains("no kernel ran");
            assertThat(reason(CounterRequest.perKernel(), () -> {
                        Simulator.set("drop", 1);
                        saxpy.launch(3);
                    }))
                    .contains("can't be matched");
            assertThat(reason(CounterRequest.region(), () -> {
                        saxpy.launch(1);
                        cuda.makeCurrent();
                        work();
                    }))
                    .contains("kernels ran in another");
            second.makeCurrent();
        }
    }

    @Test
    void countingEndsBeforeItsContextDoes() {
        CUctx_st own = Cuda.createContext();
        Simulator.launch("k", 1000, 1);

        assertThat(reason(CounterRequest.region(), () -> {
                    Simulator.launch("k", 1000, 1);
                    check(cuCtxDestroy(own));
                }))
                .isEmpty();
        work();
        assertThat(reason(CounterRequest.region(), () -> {
                    work();
                    new Cuda().close();
                    cuda.makeCurrent();
                    work();
                }))
                .contains("a context was released");
    }

    private String reason(CounterRequest request, Runnable work) {
        return gpu.measureCounters(request, work::run).counters().dramBytes().reason();
    }
}
