package io.warpgauge.samples;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.cuMemAlloc;
import static org.bytedeco.cuda.global.cudart.cuMemFree;
import static org.bytedeco.cuda.global.cudart.cuMemcpyDtoH;
import static org.bytedeco.cuda.global.cudart.cuMemcpyHtoD;
import static org.bytedeco.cuda.global.cudart.cuMemsetD32;

import org.bytedeco.javacpp.FloatPointer;

/** Floats in device memory. */
public final class DeviceArray implements AutoCloseable {
    private final long address;
    private final int length;

    public DeviceArray(int length) {
        long[] allocated = new long[1];
        check(cuMemAlloc(allocated, (long) length * Float.BYTES));
        this.address = allocated[0];
        this.length = length;
    }

    public long address() {
        return address;
    }

    public DeviceArray fill(float value) {
        check(cuMemsetD32(address, Float.floatToRawIntBits(value), length));
        return this;
    }

    public DeviceArray upload(float[] values) {
        try (FloatPointer host = new FloatPointer(values)) {
            check(cuMemcpyHtoD(address, host, (long) length * Float.BYTES));
        }
        return this;
    }

    public float[] download() {
        float[] values = new float[length];
        try (FloatPointer host = new FloatPointer(length)) {
            check(cuMemcpyDtoH(host, address, (long) length * Float.BYTES));
            host.get(values);
        }
        return values;
    }

    @Override
    public void close() {
        check(cuMemFree(address));
    }
}
