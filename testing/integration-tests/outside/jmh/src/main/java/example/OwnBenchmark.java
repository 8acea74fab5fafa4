package example;

import static org.bytedeco.cuda.global.cudart.cuCtxSetCurrent;
import static org.bytedeco.cuda.global.cudart.cuCtxSynchronize;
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
import org.jspecify.annotations.NullMarked;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

@NullMarked
public class OwnBenchmark {
    private static final String PTX = ".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry mine() { ret; }";

    @State(Scope.Thread)
    public static class Loaded {
        final CUfunc_st kernel = new CUfunc_st();

        public Loaded() {
            CUctx_st context = new CUctx_st();
            CUmod_st module = new CUmod_st();
            cuInit(0);
            cuDevicePrimaryCtxRetain(context, 0);
            cuCtxSetCurrent(context);
            cuModuleLoadData(module, new BytePointer(PTX));
            cuModuleGetFunction(kernel, module, "mine");
        }
    }

    @Benchmark
    public int launch(Loaded loaded) {
        cuLaunchKernel(loaded.kernel, 1, 1, 1, 256, 1, 1, 0, null, (PointerPointer<?>) null, null);
        return cuCtxSynchronize();
    }

    @Benchmark
    public long fallback() {
        return System.nanoTime();
    }
}
