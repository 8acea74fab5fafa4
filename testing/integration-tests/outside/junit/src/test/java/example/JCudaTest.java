package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class JCudaTest {
    @Test
    void copiesAnArrayAndLaunches(GpuSession gpu) {
        CUdevice device = new CUdevice();
        CUcontext context = new CUcontext();
        CUmodule module = new CUmodule();
        CUfunction kernel = new CUfunction();
        CUdeviceptr memory = new CUdeviceptr();
        JCudaDriver.setExceptionsEnabled(true);
        JCudaDriver.cuInit(0);
        JCudaDriver.cuDeviceGet(device, 0);
        JCudaDriver.cuCtxCreate(context, 0, device);
        JCudaDriver.cuModuleLoadData(
                module, ".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry viaJCuda() { ret; }");
        JCudaDriver.cuModuleGetFunction(kernel, module, "viaJCuda");
        JCudaDriver.cuMemAlloc(memory, 4096);

        GpuProfile profile = gpu.measure(() -> {
            JCudaDriver.cuMemcpyHtoD(memory, Pointer.to(new float[1024]), 4096);
            JCudaDriver.cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, null, null, null);
        });
        JCudaDriver.cuCtxDestroy(context);

        assertThat(profile)
                .hasCopiedBytes(CopyDirection.HOST_TO_DEVICE, 4096)
                .kernel("viaJCuda")
                .hasLaunchCount(1);
    }
}
