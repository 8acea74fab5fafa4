package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.bytedeco.cuda.global.cudart.cudaFreeAsync;
import static org.bytedeco.cuda.global.cudart.cudaGetLastError;
import static org.bytedeco.cuda.global.cudart.cudaLaunchKernel;
import static org.bytedeco.cuda.global.cudart.cudaLibraryGetKernel;
import static org.bytedeco.cuda.global.cudart.cudaLibraryLoadData;
import static org.bytedeco.cuda.global.cudart.cudaMallocAsync;
import static org.bytedeco.cuda.global.cudart.cudaMemcpyAsync;
import static org.bytedeco.cuda.global.cudart.cudaMemcpyDeviceToHost;
import static org.bytedeco.cuda.global.cudart.cudaMemcpyHostToDevice;
import static org.bytedeco.cuda.global.cudart.cudaMemsetAsync;
import static org.bytedeco.cuda.global.cudart.cudaSetDevice;
import static org.bytedeco.cuda.global.cudart.cudaStreamCreate;
import static org.bytedeco.cuda.global.cudart.cudaStreamSynchronize;
import static org.bytedeco.cuda.global.cudart.cudaSuccess;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.MemsetEvent;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;
import org.bytedeco.cuda.cudart.CUkern_st;
import org.bytedeco.cuda.cudart.CUlib_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.cuda.cudart.dim3;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class RuntimeApiTest {
    @Test
    void throughThePresets(GpuSession gpu) {
        CUlib_st library = new CUlib_st();
        CUkern_st kernel = new CUkern_st();
        CUstream_st stream = new CUstream_st();
        Pointer memory = new Pointer();
        BytePointer host = new BytePointer(4096);
        IntPointer noOptions = null;
        PointerPointer<?> noValues = null;
        cudaSetDevice(0);
        cudaLibraryLoadData(library, new BytePointer(Mine.PTX), noOptions, noValues, 0, noOptions, noValues, 0);
        cudaLibraryGetKernel(kernel, library, "mine");
        cudaStreamCreate(stream);

        GpuProfile profile = gpu.measure(() -> {
            cudaMallocAsync(memory, 4096, stream);
            cudaMemsetAsync(memory, 0, 4096, stream);
            cudaMemcpyAsync(memory, host, 4096, cudaMemcpyHostToDevice, stream);
            cudaLaunchKernel(kernel, new dim3(1, 1, 1), new dim3(256, 1, 1), noValues, 0, stream);
            cudaLaunchKernel(kernel, new dim3(1, 1, 1), new dim3(256, 1, 1), noValues, 0, stream);
            cudaMemcpyAsync(host, memory, 1024, cudaMemcpyDeviceToHost, stream);
            cudaFreeAsync(memory, stream);
            cudaStreamSynchronize(stream);
        });

        assertEquals(cudaSuccess, cudaGetLastError());
        assertOneRoundTrip(profile);
        assertThat(profile).hasLaunchCount(2).kernel("mine").hasLaunchCount(2);
        assertEquals(
                Arrays.asList(
                        "cudaMallocAsync",
                        "cudaMemsetAsync",
                        "cudaMemcpyAsync",
                        "cudaLaunchKernel",
                        "cudaLaunchKernel",
                        "cudaMemcpyAsync",
                        "cudaFreeAsync",
                        "cudaStreamSynchronize"),
                calls(profile));
    }

    /** JCuda's runtime class has no way to launch a kernel, so its users launch through the driver. */
    @Test
    void throughJCuda(GpuSession gpu) {
        jcuda.Pointer memory = new jcuda.Pointer();
        jcuda.Pointer host = jcuda.Pointer.to(new float[1024]);
        JCuda.setExceptionsEnabled(true);
        JCuda.cudaSetDevice(0);
        Mine mine = new Mine();

        GpuProfile profile = gpu.measure(() -> {
            JCuda.cudaMalloc(memory, 4096);
            JCuda.cudaMemset(memory, 0, 4096);
            JCuda.cudaMemcpy(memory, host, 4096, cudaMemcpyKind.cudaMemcpyHostToDevice);
            mine.launch(1);
            JCuda.cudaDeviceSynchronize();
            JCuda.cudaMemcpy(host, memory, 1024, cudaMemcpyKind.cudaMemcpyDeviceToHost);
            JCuda.cudaFree(memory);
        });

        assertOneRoundTrip(profile);
        assertThat(profile).hasLaunchCount(1);
        assertEquals(
                Arrays.asList(
                        "cudaMalloc",
                        "cudaMemset",
                        "cudaMemcpy",
                        "cuLaunchKernel",
                        "cudaDeviceSynchronize",
                        "cudaMemcpy",
                        "cudaFree"),
                calls(profile));
    }

    private static void assertOneRoundTrip(GpuProfile profile) {
        assertThat(profile)
                .hasCopyCount(CopyDirection.HOST_TO_DEVICE, 1)
                .hasCopiedBytes(CopyDirection.HOST_TO_DEVICE, 4096)
                .hasCopyCount(CopyDirection.DEVICE_TO_HOST, 1)
                .hasCopiedBytes(CopyDirection.DEVICE_TO_HOST, 1024)
                .hasNoLeaks();
        assertEquals(1, profile.events(MemsetEvent.class).size());
        assertEquals(1L, profile.allocationCount().get());
        assertEquals(1L, profile.synchronizationCount().get());
    }

    private static List<String> calls(GpuProfile profile) {
        return profile.events(ApiCallEvent.class).stream()
                .map(ApiCallEvent::name)
                .collect(Collectors.toList());
    }
}
