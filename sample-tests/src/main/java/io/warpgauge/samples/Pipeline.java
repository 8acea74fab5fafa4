package io.warpgauge.samples;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.CU_STREAM_NON_BLOCKING;
import static org.bytedeco.cuda.global.cudart.cuMemAllocHost;
import static org.bytedeco.cuda.global.cudart.cuMemFreeHost;
import static org.bytedeco.cuda.global.cudart.cuMemcpyDtoHAsync;
import static org.bytedeco.cuda.global.cudart.cuMemcpyHtoDAsync;
import static org.bytedeco.cuda.global.cudart.cuStreamCreate;
import static org.bytedeco.cuda.global.cudart.cuStreamDestroy;
import static org.bytedeco.cuda.global.cudart.cuStreamSynchronize;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.javacpp.FloatPointer;

/** Triples an array in pinned memory, chunk by chunk on two streams, so that copies overlap kernels. */
public final class Pipeline implements AutoCloseable {
    private record Lane(CUstream_st stream, DeviceArray buffer, Kernel kernel) {}

    private final int chunks;
    private final int chunkLength;
    private final FloatPointer input = new FloatPointer();
    private final FloatPointer output = new FloatPointer();
    private final List<Lane> lanes = new ArrayList<>();

    public Pipeline(Cuda cuda, int chunks, int chunkLength) {
        this.chunks = chunks;
        this.chunkLength = chunkLength;
        check(cuMemAllocHost(input, bytes()));
        check(cuMemAllocHost(output, bytes()));
        float[] values = new float[chunks * chunkLength];
        for (int i = 0; i < values.length; i++) {
            values[i] = i % 1000;
        }
        input.put(values);
        for (int lane = 0; lane < 2; lane++) {
            CUstream_st stream = new CUstream_st();
            check(cuStreamCreate(stream, CU_STREAM_NON_BLOCKING));
            DeviceArray buffer = new DeviceArray(chunkLength);
            lanes.add(new Lane(
                    stream,
                    buffer,
                    cuda.kernel("saxpy")
                            .over(chunkLength, 256)
                            .with(chunkLength, Float.floatToRawIntBits(2), buffer.address(), buffer.address())));
        }
    }

    /** Returns the size of the whole array. */
    public long bytes() {
        return (long) chunks * chunkLength * Float.BYTES;
    }

    public void run() {
        long chunkBytes = (long) chunkLength * Float.BYTES;
        for (int chunk = 0; chunk < chunks; chunk++) {
            Lane lane = lanes.get(chunk % lanes.size());
            long first = (long) chunk * chunkLength;
            check(cuMemcpyHtoDAsync(lane.buffer().address(), input.getPointer(first), chunkBytes, lane.stream()));
            lane.kernel().launchOn(lane.stream());
            check(cuMemcpyDtoHAsync(output.getPointer(first), lane.buffer().address(), chunkBytes, lane.stream()));
        }
        lanes.forEach(lane -> check(cuStreamSynchronize(lane.stream())));
    }

    public float inputAt(int index) {
        return input.get(index);
    }

    public float outputAt(int index) {
        return output.get(index);
    }

    @Override
    public void close() {
        for (Lane lane : lanes) {
            lane.buffer().close();
            check(cuStreamDestroy(lane.stream()));
        }
        check(cuMemFreeHost(input));
        check(cuMemFreeHost(output));
    }
}
