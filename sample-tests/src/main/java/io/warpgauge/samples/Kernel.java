package io.warpgauge.samples;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.cuLaunchKernel;
import static org.bytedeco.cuda.global.cudart.cuModuleGetFunction;

import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** A kernel with its launch shape and arguments. */
public final class Kernel {
    private static final int MOST_ARGUMENTS = 8;

    private final CUfunc_st function = new CUfunc_st();
    private final LongPointer values = new LongPointer(MOST_ARGUMENTS);
    private final PointerPointer<LongPointer> addresses = new PointerPointer<>(MOST_ARGUMENTS);
    private int gridX = 1;
    private int gridY = 1;
    private int blockX = 1;
    private int blockY = 1;
    private int sharedBytes;

    public Kernel(CUmod_st module, String name) {
        check(cuModuleGetFunction(function, module, name));
        for (int i = 0; i < MOST_ARGUMENTS; i++) {
            addresses.put(i, values.getPointer(i));
        }
    }

    /** Gives each of this many elements a thread. */
    public Kernel over(int elements, int blockThreads) {
        gridX = (elements + blockThreads - 1) / blockThreads;
        blockX = blockThreads;
        return this;
    }

    /** Gives each element of a square a thread. */
    public Kernel overSquare(int side, int blockSide) {
        gridX = gridY = side / blockSide;
        blockX = blockY = blockSide;
        return this;
    }

    public Kernel inGrid(int blocksX, int blocksY, int threadsX, int threadsY) {
        gridX = blocksX;
        gridY = blocksY;
        blockX = threadsX;
        blockY = threadsY;
        return this;
    }

    public Kernel withSharedBytes(int bytes) {
        sharedBytes = bytes;
        return this;
    }

    /** Sets the arguments. Pass a float as its bits: on a little-endian machine, a long holds any of them. */
    public Kernel with(long... arguments) {
        values.put(arguments);
        return this;
    }

    public CUfunc_st function() {
        return function;
    }

    public void launch() {
        launchOn(null);
    }

    public void launchOn(@Nullable CUstream_st stream) {
        check(cuLaunchKernel(function, gridX, gridY, 1, blockX, blockY, 1, sharedBytes, stream, addresses, null));
    }
}
