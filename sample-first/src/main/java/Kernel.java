import static org.bytedeco.cuda.global.cudart.cuCtxSetCurrent;
import static org.bytedeco.cuda.global.cudart.cuDevicePrimaryCtxRetain;
import static org.bytedeco.cuda.global.cudart.cuInit;
import static org.bytedeco.cuda.global.cudart.cuLaunchKernel;
import static org.bytedeco.cuda.global.cudart.cuModuleGetFunction;
import static org.bytedeco.cuda.global.cudart.cuModuleLoadData;

import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;

/** Stands in for your own GPU code: a kernel named "work", launched through JavaCPP. It writes 4 bytes of every 32. */
final class Kernel {
    private static final String PTX = """
            .version 7.0
            .target sm_70
            .address_size 64
            .global .align 4 .b8 data[268435456];
            .visible .entry work() {
                .reg .u32 block, thread, place;
                .reg .u64 base, address;
                mov.u32 block, %ctaid.x;
                mov.u32 thread, %tid.x;
                mad.lo.u32 place, block, 256, thread;
                and.b32 place, place, 8388607;
                mov.u64 base, data;
                mad.wide.u32 address, place, 32, base;
                st.global.u32 [address], thread;
                ret;
            }
            """;

    private final CUfunc_st function;

    Kernel() {
        check(cuInit(0));
        CUctx_st context = new CUctx_st();
        CUmod_st module = new CUmod_st();
        function = new CUfunc_st();
        check(cuDevicePrimaryCtxRetain(context, 0));
        check(cuCtxSetCurrent(context));
        check(cuModuleLoadData(module, new BytePointer(PTX)));
        check(cuModuleGetFunction(function, module, "work"));
    }

    void launch(int blocks) {
        check(cuLaunchKernel(function, blocks, 1, 1, 256, 1, 1, 0, null, (PointerPointer<?>) null, null));
    }

    private static void check(int status) {
        if (status != 0) {
            throw new IllegalStateException("CUDA error " + status);
        }
    }
}
