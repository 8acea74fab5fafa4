package example;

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

/** A kernel named "mine", through JavaCPP. */
final class Mine {
    static final String PTX = ".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry mine() { ret; }";

    private final CUfunc_st kernel = new CUfunc_st();

    Mine() {
        CUctx_st context = new CUctx_st();
        CUmod_st module = new CUmod_st();
        cuInit(0);
        cuDevicePrimaryCtxRetain(context, 0);
        cuCtxSetCurrent(context);
        cuModuleLoadData(module, new BytePointer(PTX));
        cuModuleGetFunction(kernel, module, "mine");
    }

    void launch(int times) {
        for (int i = 0; i < times; i++) {
            cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, null, (PointerPointer<?>) null, null);
        }
    }
}
