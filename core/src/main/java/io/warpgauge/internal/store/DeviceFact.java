package io.warpgauge.internal.store;

/** A number that describes a device. The keys are part of the file format. */
public enum DeviceFact {
    /** Only NVIDIA's devices have this. */
    COMPUTE_MAJOR("computeMajor"),
    COMPUTE_MINOR("computeMinor"),
    SM_COUNT("smCount"),
    THREADS_PER_SM("threadsPerSm"),
    REGISTERS_PER_SM("registersPerSm"),
    SHARED_BYTES_PER_SM("sharedBytesPerSm"),
    OPT_IN_SHARED_BYTES_PER_BLOCK("optInSharedBytesPerBlock"),
    RESERVED_SHARED_BYTES_PER_BLOCK("reservedSharedBytesPerBlock"),
    MEMORY_BYTES("memoryBytes"),
    MEMORY_KILOHERTZ("memoryClockKilohertz"),
    MEMORY_BUS_BITS("memoryBusBits"),
    /** For sources that give it in place of the clock and the bus. */
    PEAK_BYTES_PER_SECOND("peakBytesPerSecond"),
    SM_KILOHERTZ("smClockKilohertz"),
    THREADS_PER_BLOCK("threadsPerBlock"),
    WARP_SIZE("warpSize"),
    L2_BYTES("l2CacheBytes"),
    /** It is 1 for a chip that shares the host's memory. */
    INTEGRATED("integrated"),
    /** It is 1 for a device that was recorded through OpenCL. */
    OPENCL("openCl");

    private final String key;

    DeviceFact(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }
}
