package io.warpgauge.samples;

/** Sums an array of ones again and again, once with a common mistake and once without it. */
public final class Reduction implements AutoCloseable {
    private static final int BLOCK = 256;

    private final Cuda cuda;
    private final DeviceArray values;
    private final DeviceArray total;
    private final Kernel kernel;

    public Reduction(Cuda cuda, int n) {
        this.cuda = cuda;
        values = new DeviceArray(n).fill(1);
        total = new DeviceArray(1);
        kernel = cuda.kernel("reduce_sum")
                .over(n, BLOCK)
                .withSharedBytes(BLOCK * Float.BYTES)
                .with(n, values.address(), total.address());
    }

    /** The mistake: each round waits for the GPU and copies its sum back, so the GPU idles between rounds. */
    public float sumOnTheHost(int rounds) {
        float sum = 0;
        for (int round = 0; round < rounds; round++) {
            total.fill(0);
            kernel.launch();
            cuda.synchronize();
            sum += total.download()[0];
        }
        return sum;
    }

    /** The fix: the sum stays on the device, and is copied once. */
    public float sumOnTheDevice(int rounds) {
        total.fill(0);
        for (int round = 0; round < rounds; round++) {
            kernel.launch();
        }
        return total.download()[0];
    }

    @Override
    public void close() {
        values.close();
        total.close();
    }
}
