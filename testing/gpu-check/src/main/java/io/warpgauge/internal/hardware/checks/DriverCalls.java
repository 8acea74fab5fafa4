package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.CU_STREAM_NON_BLOCKING;
import static org.bytedeco.cuda.global.cudart.cuEventCreate;
import static org.bytedeco.cuda.global.cudart.cuEventElapsedTime;
import static org.bytedeco.cuda.global.cudart.cuEventRecord;
import static org.bytedeco.cuda.global.cudart.cuEventSynchronize;
import static org.bytedeco.cuda.global.cudart.cuStreamCreate;

import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import org.bytedeco.cuda.cudart.CUevent_st;
import org.bytedeco.cuda.cudart.CUstream_st;

/** The driver calls that the checks need beyond the samples'. */
final class DriverCalls {
    private DriverCalls() {}

    static Kernel spin(Cuda cuda, long nanos) {
        return cuda.kernel("spin").with(nanos);
    }

    static void launch(Kernel kernel, int times) {
        for (int i = 0; i < times; i++) {
            kernel.launch();
        }
    }

    static CUstream_st stream() {
        CUstream_st stream = new CUstream_st();
        check(cuStreamCreate(stream, CU_STREAM_NON_BLOCKING));
        return stream;
    }

    static CUevent_st event() {
        CUevent_st event = new CUevent_st();
        check(cuEventCreate(event, 0));
        return event;
    }

    /** Returns the time between events around work on the default stream. */
    static double eventNanos(Runnable queueAhead, Runnable work) {
        CUevent_st start = event();
        CUevent_st end = event();
        // While the GPU is busy with this, the host queues the rest, so that its own pace isn't in the time.
        queueAhead.run();
        check(cuEventRecord(start, null));
        work.run();
        check(cuEventRecord(end, null));
        check(cuEventSynchronize(end));
        float[] millis = new float[1];
        check(cuEventElapsedTime(millis, start, end));
        return millis[0] * 1e6;
    }
}
