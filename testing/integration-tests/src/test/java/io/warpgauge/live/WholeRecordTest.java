package io.warpgauge.live;

import static io.warpgauge.CopyDirection.DEVICE_TO_DEVICE;
import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static io.warpgauge.samples.Cuda.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bytedeco.cuda.global.cudart.CU_MEM_ATTACH_GLOBAL;
import static org.bytedeco.cuda.global.cudart.cuCtxGetCurrent;
import static org.bytedeco.cuda.global.cudart.cuGraphConditionalHandleCreate;
import static org.bytedeco.cuda.global.cudart.cuGraphInstantiate;
import static org.bytedeco.cuda.global.cudart.cuGraphLaunch;
import static org.bytedeco.cuda.global.cudart.cuMemAllocAsync;
import static org.bytedeco.cuda.global.cudart.cuMemAllocManaged;
import static org.bytedeco.cuda.global.cudart.cuMemFree;
import static org.bytedeco.cuda.global.cudart.cuMemFreeAsync;
import static org.bytedeco.cuda.global.cudart.cuMemcpyDtoDAsync;
import static org.bytedeco.cuda.global.cudart.cuStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamCreate;
import static org.bytedeco.cuda.global.cudart.cuStreamEndCapture;
import static org.bytedeco.cuda.global.cudart.cudaGetDevice;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.RangeEvent;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.simulator.Simulator;
import java.util.stream.Stream;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUgraphExec_st;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Work that CUPTI records in part, or as something else, must never let a check pass. */
class WholeRecordTest {
    private final Cuda cuda = new Cuda();
    private final GpuSession gpu = GpuSession.open();

    @AfterEach
    void close() {
        Stream.of("lose", "noPoolRecords", "fail.cuLaunchKernel").forEach(knob -> Simulator.set(knob, 0));
        gpu.close();
        cuda.close();
    }

    @Test
    void kernelsThatVanishUncountedAreLostRecords() {
        Simulator.set("lose", 8);
        GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 1000, 20));

        assertThat(profile.warnings())
                .containsExactly("8 records were lost: CUPTI gave no kernel for launches that succeeded");
        assertThatThrownBy(() -> assertThat(profile).hasLaunchCountAtMost(15))
                .hasMessageContaining("the profile is incomplete");
        assertThat(gpu.measure(() -> Simulator.launch("k", 1000, 20)).warnings())
                .isEmpty();
    }

    @Test
    void aGraphsManyKernelsDoNotHideALostOne() {
        CUstream_st stream = stream();
        CUgraphExec_st graph = instantiate(capture(stream, () -> launchOn(stream, 5)));
        GpuProfile profile = gpu.measure(() -> {
            check(cuGraphLaunch(graph, stream));
            Simulator.set("lose", 1);
            Simulator.launch("k", 1000, 1);
        });

        assertThat(profile.warnings()).singleElement().asString().startsWith("1 record was lost");
    }

    @Test
    void capturedAndFailedLaunchesAreNoLosses() {
        CUstream_st stream = stream();
        GpuProfile profile = gpu.measure(() -> {
            capture(stream, () -> launchOn(stream, 3));
            Simulator.set("fail.cuLaunchKernel", 1);
            Simulator.launch("refused", 1000, 4);
            Simulator.set("fail.cuLaunchKernel", 0);
            launchOn(stream, 2);
        });

        assertThat(profile.warnings()).isEmpty();
        assertThat(profile).hasLaunchCount(2);
    }

    @Test
    void anNvtxRangeThatIsStillOpenOwnsItsWork() {
        GpuProfile open = gpu.measure(() -> {
            Simulator.nvtxPush("step");
            Simulator.launch("k", 1000, 1);
            Simulator.nvtxPop();
            Simulator.launch("between", 1000, 7);
            Simulator.nvtxPush("step");
            Simulator.launch("k", 1000, 100);
        });
        GpuProfile inside = gpu.measure(() -> Simulator.launch("k", 1000, 3));
        Simulator.nvtxPop();

        assertThat(open.range("step").launchCount().get()).isEqualTo(101);
        assertThat(inside.range("step").launchCount().get()).isEqualTo(3);
        assertThat(gpu.profile().range("step").launchCount().get()).isEqualTo(104);
        assertThat(gpu.measure(() -> {}).events(RangeEvent.class)).isEmpty();
    }

    @Test
    void aCopyNodeThatRunsAsAKernelIsACopyOfUnknownSize() {
        CUstream_st stream = stream();
        try (DeviceArray from = new DeviceArray(8);
                DeviceArray to = new DeviceArray(8)) {
            CUgraphExec_st graph = instantiate(capture(stream, () -> {
                launchOn(stream, 1);
                check(cuMemcpyDtoDAsync(to.address(), from.address(), 32, stream));
            }));
            GpuProfile profile = gpu.measure(() -> {
                check(cuGraphLaunch(graph, stream));
                Simulator.launch("memcpy128", 1000, 1);
            });

            assertThat(profile.kernels())
                    .as("outside a graph, the name is the user's")
                    .extracting(KernelStats::name)
                    .containsExactlyInAnyOrder("spin", "memcpy128");
            assertThat(profile.copies(DEVICE_TO_DEVICE).count().get()).isEqualTo(1);
            assertThat(profile.copies().bytes().reason()).isEqualTo("the recording gives no size for 1 copy");
            assertThatThrownBy(() -> assertThat(profile).hasNoCopies(DEVICE_TO_DEVICE))
                    .hasMessageContaining("but it was 1");
        }
    }

    @Test
    void checksOnCopiesSayThatTheyCannotSeeManagedMemoryMove() {
        long[] managed = new long[1];
        check(cuMemAllocManaged(managed, 1024, CU_MEM_ATTACH_GLOBAL));
        GpuProfile profile;
        try (DeviceArray array = new DeviceArray(1)) {
            profile = gpu.measure(() -> {
                array.upload(new float[1]);
                Simulator.launch("k", 1000, 1);
            });
        }
        check(cuMemFree(managed[0]));

        assertThatThrownBy(() -> assertThat(profile).hasNoCopies(DEVICE_TO_HOST))
                .hasMessageContainingAll("Could not check", "the pages that it moves aren't recorded");
        assertThatThrownBy(() -> assertThat(profile).hasNoCopies(HOST_TO_DEVICE))
                .hasMessageContaining("but it was 1");
        assertThat(profile).hasNoCopies(DEVICE_TO_DEVICE).hasLaunchCount(1);
        assertThat(gpu.measure(() -> Simulator.launch("k", 1000, 1))).hasNoCopies(DEVICE_TO_HOST);
    }

    @Test
    void anAllocationWithNoRecordLeavesLeaksUnchecked() {
        long[] address = new long[1];
        Simulator.set("noPoolRecords", 1);
        GpuProfile profile = gpu.measure(() -> {
            check(cuMemAllocAsync(address, 1024, null));
            Simulator.launch("k", 1000, 1);
        });
        check(cuMemFreeAsync(address[0], null));

        assertThatThrownBy(() -> assertThat(profile).hasNoLeaks())
                .hasMessageContainingAll("Could not check", "no record for a call that allocated");
        assertThat(gpu.measure(() -> Simulator.launch("k", 1000, 1))).hasNoLeaks();
    }

    @Test
    void aConditionalGraphIsCountedOrMakesOnlyItsOwnProfileIncomplete() {
        CUstream_st stream = stream();
        CUgraph_st body = capture(stream, () -> launchOn(stream, 2));
        check(cuGraphConditionalHandleCreate(new long[1], body, null, 0, 0));
        CUgraphExec_st conditional = instantiate(body);
        CUgraphExec_st plain = instantiate(capture(stream, () -> launchOn(stream, 2)));
        GpuProfile profile = gpu.measure(() -> check(cuGraphLaunch(conditional, stream)));

        if (Simulator.get("cuda") == 12) {
            assertThat(profile.warnings()).singleElement().asString().contains("conditional nodes", "CUPTI 12.8");
            assertThat(profile.isComplete()).isFalse();
        } else {
            assertThat(profile).hasLaunchCount(2);
        }
        assertThat(gpu.measure(() -> check(cuGraphLaunch(plain, stream)))).hasLaunchCount(2);
    }

    @Test
    void callsThatSayNothingHaveNoRecords() {
        GpuProfile profile = gpu.measure(() -> {
            check(cuCtxGetCurrent(new CUctx_st()));
            check(cudaGetDevice(new int[1]));
            Simulator.launch("k", 1000, 1);
        });

        assertThat(profile.events(ApiCallEvent.class))
                .extracting(ApiCallEvent::name)
                .containsExactly("cuLaunchKernel");
    }

    private void launchOn(CUstream_st stream, int count) {
        for (int i = 0; i < count; i++) {
            cuda.kernel("spin").with(1000).launchOn(stream);
        }
    }

    private static CUstream_st stream() {
        CUstream_st stream = new CUstream_st();
        check(cuStreamCreate(stream, 0));
        return stream;
    }

    private static CUgraph_st capture(CUstream_st stream, Runnable work) {
        CUgraph_st graph = new CUgraph_st();
        check(cuStreamBeginCapture(stream, 0));
        work.run();
        check(cuStreamEndCapture(stream, graph));
        return graph;
    }

    private static CUgraphExec_st instantiate(CUgraph_st graph) {
        CUgraphExec_st executable = new CUgraphExec_st();
        check(cuGraphInstantiate(executable, graph, 0));
        return executable;
    }
}
