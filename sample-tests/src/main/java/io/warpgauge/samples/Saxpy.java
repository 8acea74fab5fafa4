package io.warpgauge.samples;

import org.bytedeco.cuda.cudart.CUstream_st;
import org.jspecify.annotations.Nullable;

/** y = 2x + y, where x is all ones and y starts at zero. Each launch reads 8 bytes an element and writes 4. */
public final class Saxpy implements AutoCloseable {
    private final DeviceArray x;
    private final DeviceArray y;
    private final Kernel kernel;

    public Saxpy(Cuda cuda, int n) {
        x = new DeviceArray(n).fill(1);
        y = new DeviceArray(n).fill(0);
        kernel = cuda.kernel("saxpy").over(n, 256).with(n, Float.floatToRawIntBits(2), x.address(), y.address());
    }

    public void launch(int times) {
        launchOn(null, times);
    }

    public void launchOn(@Nullable CUstream_st stream, int times) {
        for (int i = 0; i < times; i++) {
            kernel.launchOn(stream);
        }
    }

    public float[] result() {
        return y.download();
    }

    @Override
    public void close() {
        x.close();
        y.close();
    }
}
