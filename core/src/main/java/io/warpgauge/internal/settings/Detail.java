package io.warpgauge.internal.settings;

/** How much a collector records. It is set once for the process. */
public enum Detail {
    /** Kernels, copies, memsets and first-use costs. */
    LEAN,
    /** Also API calls, synchronisations, allocations and NVTX ranges. */
    FULL
}
