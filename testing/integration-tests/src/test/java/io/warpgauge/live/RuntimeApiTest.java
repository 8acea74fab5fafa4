package io.warpgauge.live;

import static io.warpgauge.samples.Cuda.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.bytedeco.cuda.global.cudart.cudaDeviceReset;
import static org.bytedeco.cuda.global.cudart.cudaErrorInvalidDevice;
import static org.bytedeco.cuda.global.cudart.cudaEventCreate;
import static org.bytedeco.cuda.global.cudart.cudaEventDestroy;
import static org.bytedeco.cuda.global.cudart.cudaEventRecord;
import static org.bytedeco.cuda.global.cudart.cudaEventSynchronize;
import static org.bytedeco.cuda.global.cudart.cudaFree;
import static org.bytedeco.cuda.global.cudart.cudaFreeAsync;
import static org.bytedeco.cuda.global.cudart.cudaFreeHost;
import static org.bytedeco.cuda.global.cudart.cudaGetDeviceProperties;
import static org.bytedeco.cuda.global.cudart.cudaGetLastError;
import static org.bytedeco.cuda.global.cudart.cudaGraphDestroy;
import static org.bytedeco.cuda.global.cudart.cudaGraphExecDestroy;
import static org.bytedeco.cuda.global.cudart.cudaGraphInstantiate;
import static org.bytedeco.cuda.global.cudart.cudaGraphLaunch;
import static org.bytedeco.cuda.global.cudart.cudaLaunchKernel;
import static org.bytedeco.cuda.global.cudart.cudaMalloc;
import static org.bytedeco.cuda.global.cudart.cudaMallocAsync;
import static org.bytedeco.cuda.global.cudart.cudaMallocHost;
import static org.bytedeco.cuda.global.cudart.cudaMallocManaged;
import static org.bytedeco.cuda.global.cudart.cudaMemAttachGlobal;
import static org.bytedeco.cuda.global.cudart.cudaMemcpy;
import static org.bytedeco.cuda.global.cudart.cudaMemcpyAsync;
import static org.bytedeco.cuda.global.cudart.cudaMemcpyDefault;
import static org.bytedeco.cuda.global.cudart.cudaMemcpyDeviceToDevice;
import static org.bytedeco.cuda.global.cudart.cudaMemcpyHostToDevice;
import static org.bytedeco.cuda.global.cudart.cudaMemset;
import static org.bytedeco.cuda.global.cudart.cudaMemsetAsync;
import static org.bytedeco.cuda.global.cudart.cudaSetDevice;
import static org.bytedeco.cuda.global.cudart.cudaStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cudaStreamCaptureModeGlobal;
import static org.bytedeco.cuda.global.cudart.cudaStreamCreate;
import static org.bytedeco.cuda.global.cudart.cudaStreamCreateWithFlags;
import static org.bytedeco.cuda.global.cudart.cudaStreamDestroy;
import static org.bytedeco.cuda.global.cudart.cudaStreamEndCapture;
import static org.bytedeco.cuda.global.cudart.cudaStreamNonBlocking;
import static org.bytedeco.cuda.global.cudart.cudaStreamSynchronize;
import static org.bytedeco.cuda.global.cudart.cudaStreamWaitEvent;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.CopyEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.event.MemsetEvent;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import java.time.Duration;
import org.bytedeco.cuda.cudart.CUevent_st;
import org.bytedeco.cuda.cudart.CUgraphExec_st;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.cuda.cudart.cudaDeviceProp;
import org.bytedeco.cuda.cudart.dim3;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Programs that call the runtime, whose calls to the driver have no records of their own. */
@GpuProfiled
class RuntimeApiTest {
    private static final Duration SPIN = Duration.ofMillis(200);

    private Cuda cuda;
    private CUstream_st first;
    private CUstream_st second;

    @BeforeEach
    void open() {
        cuda = new Cuda();
        first = new CUstream_st();
        second = new CUstream_st();
        check(cudaStreamCreate(first));
        check(cudaStreamCreateWithFlags(second, cudaStreamNonBlocking));
    }

    @AfterEach
    void close() {
        cuda.makeCurrent();
        check(cudaStreamDestroy(first));
        check(cudaStreamDestroy(second));
        cuda.close();
    }

    @Test
    void aLaunchIsOneCallWithItsKernelsId(GpuSession gpu) {
        Runnable launch = spin(3, 1000, first);

        GpuProfile profile = gpu.measure(launch::run);

        KernelEvent kernel = profile.events(KernelEvent.class).get(0);
        assertThat(profile.launchCount().get()).isEqualTo(1);
        assertThat(profile.events(ApiCallEvent.class))
                .extracting(ApiCallEvent::name, ApiCallEvent::correlationId)
                .containsExactly(tuple("cudaLaunchKernel", kernel.correlationId()));
    }

    @Test
    void copiesAndMemsetsHaveTheirSizes(GpuSession gpu) {
        Pointer device = new Pointer();
        Pointer pinned = new Pointer();
        check(cudaMalloc(device, 1000));
        check(cudaMallocHost(pinned, 1000));

        GpuProfile profile = gpu.measure(() -> {
            check(cudaMemcpy(device, new BytePointer(100), 100, cudaMemcpyHostToDevice));
            check(cudaMemcpyAsync(pinned, device, 200, cudaMemcpyDefault, first));
            check(cudaMemcpyAsync(device, device, 300, cudaMemcpyDeviceToDevice, first));
            check(cudaMemset(device, 0, 400));
            check(cudaMemsetAsync(device, 0, 500, first));
        });
        check(cudaFree(device));
        check(cudaFreeHost(pinned));

        assertThat(profile.events(CopyEvent.class))
                .extracting(CopyEvent::direction, copy -> copy.bytes().get())
                .containsExactly(
                        tuple(CopyDirection.HOST_TO_DEVICE, 100L),
                        tuple(CopyDirection.DEVICE_TO_HOST, 200L),
                        tuple(CopyDirection.DEVICE_TO_DEVICE, 300L));
        assertThat(profile.events(MemsetEvent.class))
                .extracting(memset -> memset.bytes().get())
                .containsExactly(400L, 500L);
    }

    @Test
    void streamOrderedAndManagedAllocationsCount(GpuSession gpu) {
        Pointer ordered = new Pointer();
        Pointer managed = new Pointer();

        GpuProfile allocating = gpu.measure(() -> {
            check(cudaMallocAsync(ordered, 4096, first));
            check(cudaMallocManaged(managed, 1024, cudaMemAttachGlobal));
            check(cudaFree(managed));
        });
        check(cudaFreeAsync(ordered, first));

        assertThat(allocating.allocationCount().get()).isEqualTo(2);
        assertThat(allocating.leakedBytes().get()).isEqualTo(4096);
    }

    @Test
    void aGraphsKernelsCountWhenItIsLaunched(GpuSession gpu) {
        CUgraph_st graph = new CUgraph_st();
        CUgraphExec_st executable = new CUgraphExec_st();
        Runnable launch = spin(1, 1000, first);

        GpuProfile profile = gpu.measure(() -> {
            check(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
            launch.run();
            launch.run();
            check(cudaStreamEndCapture(first, graph));
            check(cudaGraphInstantiate(executable, graph, 0));
            for (int i = 0; i < 3; i++) {
                check(cudaGraphLaunch(executable, first));
            }
        });
        check(cudaGraphExecDestroy(executable));
        check(cudaGraphDestroy(graph));

        assertThat(profile.launchCount().get()).isEqualTo(6);
        assertThat(profile.graphLaunchCount().get()).isEqualTo(3);
        assertThat(profile.isComplete()).isTrue();
    }

    @Test
    void aStreamsQueueLeavesRoomForAnotherStream(GpuSession gpu) {
        Runnable queued = spin(1, SPIN.toNanos() / 50, first);
        Runnable beside = spin(39, SPIN.toNanos(), second);

        GpuProfile profile = gpu.measure(() -> {
            for (int i = 0; i < 50; i++) {
                queued.run();
            }
            beside.run();
        });

        assertThat(profile.kernelTime().get()).isEqualTo(SPIN.multipliedBy(2));
        assertThat(profile.busyTime(0).get()).isLessThan(SPIN.multipliedBy(19).dividedBy(10));
    }

    @Test
    void kernelsThatDontFitTogetherTakeTurns(GpuSession gpu) {
        Runnable small = spin(1, 20_000_000, first);
        Runnable large = spin(40, 20_000_000, second);

        GpuProfile profile = gpu.measure(() -> {
            small.run();
            large.run();
        });

        assertThat(profile.busyTime(0).get()).hasMillis(40);
    }

    @Test
    void anEventOrdersTwoStreams(GpuSession gpu) {
        CUevent_st event = new CUevent_st();
        check(cudaEventCreate(event));
        Runnable producer = spin(1, 20_000_000, first);
        Runnable consumer = spin(1, 20_000_000, second);

        GpuProfile profile = gpu.measure(() -> {
            producer.run();
            check(cudaEventRecord(event, first));
            check(cudaStreamWaitEvent(second, event, 0));
            consumer.run();
            check(cudaEventSynchronize(event));
            check(cudaStreamSynchronize(second));
        });
        check(cudaEventDestroy(event));

        assertThat(profile.busyTime(0).get()).hasMillis(40);
        assertThat(profile.synchronizationCount().get()).isEqualTo(2);
    }

    @Test
    void workGoesToTheThreadsDevice(GpuSession gpu) {
        cudaDeviceProp properties = new cudaDeviceProp();
        Pointer memory = new Pointer();
        check(cudaGetDeviceProperties(properties, 1));
        assertThat(properties.multiProcessorCount()).isEqualTo(40);
        assertThat(cudaSetDevice(2)).isEqualTo(cudaErrorInvalidDevice);
        assertThat(cudaGetLastError()).isEqualTo(cudaErrorInvalidDevice);
        check(cudaGetLastError());

        GpuProfile profile = gpu.measure(() -> {
            check(cudaSetDevice(1));
            check(cudaMalloc(memory, 64));
            check(cudaMemset(memory, 0, 64));
        });
        check(cudaDeviceReset());

        assertThat(profile.events(MemsetEvent.class))
                .extracting(MemsetEvent::deviceId)
                .containsExactly(1);
    }

    private Runnable spin(int blocks, long nanos, CUstream_st stream) {
        Pointer kernel = cuda.kernel("spin").function();
        LongPointer duration = new LongPointer(1).put(nanos);
        return () -> check(cudaLaunchKernel(
                kernel,
                new dim3(blocks, 1, 1),
                new dim3(1, 1, 1),
                new PointerPointer<>(new Pointer[] {duration}),
                0,
                stream));
    }
}
