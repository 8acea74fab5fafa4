package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.bytedeco.cuda.global.cudart.cuCtxSetCurrent;
import static org.bytedeco.cuda.global.cudart.cuDevicePrimaryCtxRetain;
import static org.bytedeco.cuda.global.cudart.cuInit;
import static org.bytedeco.cuda.global.cudart.cuLaunchKernel;
import static org.bytedeco.cuda.global.cudart.cuModuleGetFunction;
import static org.bytedeco.cuda.global.cudart.cuModuleLoadData;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class OwnKernelTest {
    private static final String PTX = ".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry mine() { ret; }";

    @Test
    void launchesFiveTimes(GpuSession gpu) {
        CUctx_st context = new CUctx_st();
        CUmod_st module = new CUmod_st();
        CUfunc_st kernel = new CUfunc_st();
        cuInit(0);
        cuDevicePrimaryCtxRetain(context, 0);
        cuCtxSetCurrent(context);
        cuModuleLoadData(module, new BytePointer(PTX));
        cuModuleGetFunction(kernel, module, "mine");

        GpuProfile profile = gpu.measure(() -> {
            for (int i = 0; i < 5; i++) {
                cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, null, (PointerPointer<?>) null, null);
            }
        });

        assertThat(profile).kernel("mine").hasLaunchCount(Integer.getInteger("expected", 5));
    }
}
