package io.warpgauge.internal.cuda;

/**
 * The hazards of particular versions, from NVIDIA's release notes.
 *
 * @param api what {@code cuptiGetVersion} gives, which is negative if it failed
 * @param driverCuda the CUDA version that the driver serves, as 12070 for 12.7
 */
record CuptiRelease(long api, int driverCuda) {
    private static final int CUDA_12_8 = 26;
    private static final int CUDA_13_0_FIRST = 130_000;

    /** Drivers serve CUDA 12.7 from version 565. */
    private static final int DRIVER_565 = 12_070;

    boolean recordsConditionalNodes() {
        return api >= CUDA_12_8 && driverCuda >= DRIVER_565;
    }

    /** On 12.8 those records also time each CUDA event on the device, which makes streams wait for each other. */
    boolean recordsSynchronizationsHarmlessly() {
        return api != CUDA_12_8;
    }

    /** A child process inherits the variable that connects NVTX, and with 13.0's first CUPTI can crash in its first range. */
    boolean connectsNvtxSafely() {
        return api != CUDA_13_0_FIRST;
    }
}
