package io.warpgauge.live;

import static io.warpgauge.samples.Cuda.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.bytedeco.cuda.global.cudart.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
import static org.bytedeco.cuda.global.cudart.CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT;
import static org.bytedeco.cuda.global.cudart.CU_FUNC_CACHE_PREFER_EQUAL;
import static org.bytedeco.cuda.global.cudart.cuEventCreate;
import static org.bytedeco.cuda.global.cudart.cuEventQuery;
import static org.bytedeco.cuda.global.cudart.cuEventRecord;
import static org.bytedeco.cuda.global.cudart.cuEventSynchronize;
import static org.bytedeco.cuda.global.cudart.cuFuncSetAttribute;
import static org.bytedeco.cuda.global.cudart.cuFuncSetCacheConfig;
import static org.bytedeco.cuda.global.cudart.cuMemcpy;
import static org.bytedeco.cuda.global.cudart.cuMemcpyDtoD;
import static org.bytedeco.cuda.global.cudart.cuMemcpyDtoH;
import static org.bytedeco.cuda.global.cudart.cuMemcpyHtoD;
import static org.bytedeco.cuda.global.cudart.cuStreamQuery;
import static org.bytedeco.cuda.global.cudart.cuStreamSynchronize;
import static org.bytedeco.cuda.global.cudart.cuStreamWaitEvent;
import static org.bytedeco.cuda.global.cudart.cudaDeviceSynchronize;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.LaunchShape;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.CopyEvent;
import io.warpgauge.event.FirstUseEvent;
import io.warpgauge.event.GpuEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.event.MemsetEvent;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.event.SampleEvent;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.bytedeco.cuda.cudart.CUevent_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each kind of event, from a driver call to its typed view. */
@GpuProfiled
class EventsTest {
    private Cuda cuda;

    @BeforeEach
    void open() {
        cuda = new Cuda();
    }

    @AfterEach
    void close() {
        cuda.close();
    }

    @Test
    void aKernelHasItsShapeItsLaunchAndTimesOnTheJvmsClock(GpuSession gpu) {
        Kernel tiled = cuda.kernel("matmul_tiled").overSquare(64, 16).withSharedBytes(100 * 1024);
        check(cuFuncSetAttribute(tiled.function(), CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 100 * 1024));
        check(cuFuncSetAttribute(tiled.function(), CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 25));

        long before = System.nanoTime();
        GpuProfile profile = gpu.measure(tiled::launch);
        long after = System.nanoTime();

        KernelEvent kernel = profile.events(KernelEvent.class).get(0);
        assertThat(kernel.shape().get())
                .isEqualTo(LaunchShape.ofBlock(16, 16, 1)
                        .withGrid(4, 4, 1)
                        .withRegistersPerThread(32)
                        .withSharedBytes(2048, 100 * 1024)
                        .withSharedMemoryOptIn(true)
                        .withCarveoutPercent(25));
        assertThat(kernel.startNanos().get()).isBetween(before, after);
        assertThat(profile.events(ApiCallEvent.class))
                .extracting(ApiCallEvent::name, ApiCallEvent::correlationId)
                .containsExactly(tuple("cuLaunchKernel", kernel.correlationId()));
        assertThat(profile.events(FirstUseEvent.class))
                .extracting(FirstUseEvent::name)
                .containsExactly("function loading");
    }

    @Test
    void aKernelReceivesItsArguments(GpuSession gpu) {
        assertThat(gpu.measure(cuda.kernel("spin").with(12_345)::launch)
                        .kernelTime()
                        .get())
                .hasNanos(12_345);
    }

    @Test
    void aCachePreferenceStandsInForACarveout(GpuSession gpu) {
        Kernel spin = cuda.kernel("spin").with(1000);
        check(cuFuncSetCacheConfig(spin.function(), CU_FUNC_CACHE_PREFER_EQUAL));

        assertThat(gpu.measure(spin::launch)
                        .events(KernelEvent.class)
                        .get(0)
                        .shape()
                        .get()
                        .carveoutPercent())
                .hasValue(50);
    }

    @Test
    void mangledNamesAreDemangledAndPlainOnesLeftAlone(GpuSession gpu) {
        Simulator.launch("_ZN2ns4gemmIfEEvPT_", 2000, 1);
        Simulator.launch("f", 1000, 1);

        assertThat(gpu.profile().kernels())
                .extracting(KernelStats::name)
                .containsExactly("void ns::gemm<float>(float*)", "f");
    }

    @Test
    void copiesInEveryDirectionAndMemsets(GpuSession gpu) {
        try (Cuda second = new Cuda(1);
                DeviceArray remote = new DeviceArray(100);
                FloatPointer host = new FloatPointer(100)) {
            cuda.makeCurrent();
            try (DeviceArray local = new DeviceArray(100)) {
                GpuProfile profile = gpu.measure(() -> {
                    check(cuMemcpyHtoD(local.address(), host, 4));
                    check(cuMemcpyDtoH(host, local.address(), 8));
                    check(cuMemcpyDtoD(local.address(), local.address() + 200, 12));
                    check(cuMemcpy(remote.address(), local.address(), 16));
                    check(cuMemcpy(host.address(), host.address() + 200, 20));
                    local.fill(0);
                });

                assertThat(Arrays.stream(CopyDirection.values())
                                .map(direction ->
                                        profile.copies(direction).bytes().get()))
                        .containsExactly(4L, 8L, 12L, 16L, 20L, 0L);
                assertThat(profile.events(CopyEvent.class).get(0).source()).isEqualTo(MemoryKind.PAGEABLE);
                assertThat(profile.events(MemsetEvent.class))
                        .extracting(memset -> memset.bytes().get())
                        .containsExactly(400L);
            }
            second.makeCurrent();
        }
    }

    @Test
    void allocationsAndLeaks(GpuSession gpu) {
        List<DeviceArray> kept = new ArrayList<>();
        GpuProfile profile = gpu.measure(() -> {
            new DeviceArray(1000).close();
            kept.add(new DeviceArray(25));
        });
        kept.forEach(DeviceArray::close);

        assertThat(profile.allocationCount().get()).isEqualTo(2);
        assertThat(profile.leakedBytes().get()).isEqualTo(100);
        assertThat(gpu.profile().leakedBytes().get()).isZero();
    }

    @Test
    void onlyTheHostsWaitsCountAndARuntimeCallCountsOnce(GpuSession gpu) {
        CUevent_st event = new CUevent_st();
        check(cuEventCreate(event, 0));
        check(cuEventRecord(event, null));
        check(cuEventQuery(event));
        check(cuStreamQuery(null));
        check(cuStreamWaitEvent(null, event, 0));
        assertThat(gpu.profile().synchronizationCount().get()).isZero();

        check(cuEventSynchronize(event));
        check(cuStreamSynchronize(null));
        check(cudaDeviceSynchronize());
        assertThat(gpu.profile().synchronizationCount().get()).isEqualTo(3);
    }

    @Test
    void theHarnessLeavesNoTrace(GpuSession gpu) {
        gpu.measure(() -> gpu.measure(() -> {}));

        assertThat(gpu.profile().events(GpuEvent.class))
                .allMatch(event -> event instanceof SampleEvent || event instanceof PauseEvent);
    }

    @Test
    void rangesOwnTheirLaunchesAndNeverWait(GpuSession gpu) {
        Simulator.launch("before", 1000, 1);
        gpu.range("outer", () -> {
            Simulator.nvtxPush("nvtx");
            Simulator.launch("mine", 1_000_000, 2);
            CompletableFuture.runAsync(() -> Simulator.launch("pool", 1000, 3)).join();
            Simulator.nvtxPop();
        });
        Simulator.launch("after", 1000, 1);
        GpuProfile profile = gpu.profile();

        assertThat(profile.rangeNames()).containsExactly("outer", "nvtx");
        assertThat(profile.range("outer").launchCount().get()).isEqualTo(5);
        assertThat(profile.range("nvtx").busyTime(0).get()).hasMillis(2);
        assertThat(profile.synchronizationCount().get()).isZero();
    }

    @Test
    void loadingAModuleIsAFirstUseCostCountedOnce(GpuSession gpu) {
        GpuProfile profile = gpu.measure(() -> Cuda.loadKernels(new CUmod_st()));

        List<FirstUseEvent> costs = profile.events(FirstUseEvent.class);
        assertThat(costs).extracting(FirstUseEvent::name).containsExactly("JIT compilation", "JIT compilation");
        assertThat(profile.firstUseTime().get())
                .isEqualTo(Collections.max(
                        costs.stream().map(cost -> cost.duration().get()).toList()));
    }

    @Test
    void sensorsAreSampledForEachDeviceAndAnUnsupportedOneIsAbsent(GpuSession gpu) throws InterruptedException {
        Simulator.set("fail.nvmlDeviceGetPowerUsage", 3);
        try {
            long since = System.nanoTime();
            List<SampleEvent> samples = List.of();
            for (int tries = 0; tries < 200 && samples.isEmpty(); tries++) {
                Thread.sleep(50);
                samples = gpu.profile().events(SampleEvent.class).stream()
                        .filter(sample ->
                                sample.deviceId() == 1 && sample.startNanos().get() > since)
                        .toList();
            }

            assertThat(samples).isNotEmpty().allSatisfy(sample -> {
                assertThat(sample.get(Sensor.TEMPERATURE_CELSIUS).get()).isBetween(36L, 66L);
                assertThat(sample.get(Sensor.UTILIZATION_PERCENT).get()).isBetween(0L, 100L);
                assertThat(sample.get(Sensor.USED_MEMORY_BYTES).get()).isZero();
                assertThat(sample.get(Sensor.SM_CLOCK_MEGAHERTZ).get()).isEqualTo(1500);
                assertThat(sample.get(Sensor.MEMORY_CLOCK_MEGAHERTZ).get()).isEqualTo(6250);
                assertThat(sample.get(Sensor.POWER_MILLIWATTS).isPresent()).isFalse();
            });
        } finally {
            Simulator.set("fail.nvmlDeviceGetPowerUsage", 0);
        }
    }

    @Test
    void thisRunUsesTheCuptiAndPresetsOfItsCudaVersion(GpuSession gpu) throws IOException {
        String major = System.getenv("GPUSIM").substring("cuda=".length(), "cuda=12".length());

        assertThat(gpu.profile().data().origin().environment().get("cuptiLibrary"))
                .endsWith("testing/simulator/target/lib/libcupti.so." + major);
        assertThat(Loader.getVersion("org.bytedeco", "cuda")).startsWith(major.equals("12") ? "12.9" : "13.3");
    }
}
