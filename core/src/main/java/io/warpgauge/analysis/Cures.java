package io.warpgauge.analysis;

import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.store.ProfileData;

/** The fixes that name an API's own functions. */
record Cures(
        String blockingCopies,
        String waitsInALoop,
        String allocationsInALoop,
        String manyLaunches,
        String pageableMemory,
        String copiesWithoutOverlap) {
    private static final Cures CUDA = new Cures(
            "Use the Async form on a stream, and synchronise once, where the data is needed.",
            "Queue the whole loop and synchronise once, or order streams with events.",
            "Allocate once before the loop, or use a pool such as cudaMallocAsync's.",
            "Capture them in a CUDA graph, or fuse them.",
            "Allocate the host side with cudaMallocHost, or pin it with cudaHostRegister.",
            "Copy the next chunk from pinned memory on a second stream while this one computes.");
    private static final Cures OPENCL = new Cures(
            "Pass CL_FALSE as the blocking argument of clEnqueueReadBuffer and its like, and call clFinish once, where the data is needed.",
            "Queue the whole loop and call clFinish once, or order commands with their event wait lists.",
            "Call clCreateBuffer once before the loop, or cut one buffer up with clCreateSubBuffer.",
            "Fuse them, or give each clEnqueueNDRangeKernel more work.",
            "Make the host side with clCreateBuffer and CL_MEM_ALLOC_HOST_PTR, and reach it through clEnqueueMapBuffer.",
            "Enqueue the next chunk's clEnqueueWriteBuffer on a second queue, without blocking, while this one computes.");

    static Cures of(ProfileData data) {
        return data.origin().api() == Api.OPENCL ? OPENCL : CUDA;
    }
}
