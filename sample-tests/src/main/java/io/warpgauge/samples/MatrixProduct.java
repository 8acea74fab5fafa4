package io.warpgauge.samples;

/** The product of two square matrices, computed straight from device memory or through tiles in shared memory. */
public final class MatrixProduct implements AutoCloseable {
    private static final int TILE = 16;

    private final int side;
    private final DeviceArray a;
    private final DeviceArray b;
    private final DeviceArray c;
    private final Kernel naive;
    private final Kernel tiled;

    /** The side must be a multiple of 16. */
    public MatrixProduct(Cuda cuda, int side) {
        this.side = side;
        a = new DeviceArray(side * side).upload(matrix(5));
        b = new DeviceArray(side * side).upload(matrix(7));
        c = new DeviceArray(side * side);
        naive = cuda.kernel("matmul_naive").overSquare(side, TILE).with(side, a.address(), b.address(), c.address());
        tiled = cuda.kernel("matmul_tiled").overSquare(side, TILE).with(side, a.address(), b.address(), c.address());
    }

    /** Small whole numbers, so that sums are exact in any order. */
    private float[] matrix(int period) {
        float[] values = new float[side * side];
        for (int i = 0; i < values.length; i++) {
            values[i] = i % period;
        }
        return values;
    }

    public void naive() {
        naive.launch();
    }

    public void tiled() {
        tiled.launch();
    }

    /** Returns the last product, and clears it. */
    public float[] takeResult() {
        float[] product = c.download();
        c.fill(0);
        return product;
    }

    public float[] onTheCpu() {
        float[] left = matrix(5);
        float[] right = matrix(7);
        float[] product = new float[side * side];
        for (int row = 0; row < side; row++) {
            for (int k = 0; k < side; k++) {
                for (int column = 0; column < side; column++) {
                    product[row * side + column] += left[row * side + k] * right[k * side + column];
                }
            }
        }
        return product;
    }

    @Override
    public void close() {
        a.close();
        b.close();
        c.close();
    }
}
