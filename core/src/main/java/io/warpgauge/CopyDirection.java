package io.warpgauge;

/** Where a copy reads and writes. CUDA arrays count as device memory. */
public enum CopyDirection {
    HOST_TO_DEVICE,
    DEVICE_TO_HOST,
    /** Within one device. */
    DEVICE_TO_DEVICE,
    /** From one device to another. */
    PEER_TO_PEER,
    HOST_TO_HOST,
    /** The recording doesn't say. */
    UNKNOWN
}
