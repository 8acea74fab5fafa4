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
    MEMORY_BUS_BITS("memoryBusBits");

    private final String key;

    DeviceFact(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }
}
