package io.warpgauge.forked;

import static org.bytedeco.cuda.global.cudart.cuDevicePrimaryCtxReset;
import static org.bytedeco.cuda.global.cudart.cuStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamCreate;

import io.warpgauge.samples.Cuda;
import org.bytedeco.cuda.cudart.CUstream_st;

/** Makes a call that the driver forbids. */
public final class BreaksAContract {
    private BreaksAContract() {}

    public static void main(String[] arguments) {
        Cuda cuda = new Cuda();
        if (arguments[0].equals("destroyed")) {
            cuDevicePrimaryCtxReset(0);
        } else {
            CUstream_st stream = new CUstream_st();
            cuStreamCreate(stream, 0);
            cuStreamBeginCapture(stream, 0);
        }
        cuda.synchronize();
    }
}
