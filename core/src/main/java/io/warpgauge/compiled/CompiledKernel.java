package io.warpgauge.compiled;

import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.internal.figures.KernelResources;

/** One kernel, as it was compiled for one architecture. */
public final class CompiledKernel {
    private final KernelResources resources;

    CompiledKernel(KernelResources resources) {
        this.resources = resources;
    }

    /** Returns the demangled name, as a profile has it. */
    public String name() {
        return resources.name();
    }

    /** Returns, for example, "sm_90". */
    public String architecture() {
        return resources.architecture();
    }

    /** Returns the registers of each thread. */
    public int registers() {
        return resources.registers();
    }

    /** Returns each thread's stack, which holds its spills and its indexed arrays. */
    public Measured<Long> stackBytes() {
        return known(resources.stackBytes(), "its stack has no bound, as with recursion");
    }

    /** Returns the bytes that it and its callees store to free registers. A binary says this only where there is no stack. */
    public Measured<Long> spillBytes() {
        return known(resources.spillBytes(), "a binary doesn't say how much of its stack is spills");
    }

    /** Returns the static shared memory of each block, without what the driver reserves. */
    public int sharedBytes() {
        return resources.sharedBytes();
    }

    /** Returns its own constant memory, which holds its parameters, with its module's {@code __constant__} data. */
    public long constantBytes() {
        return resources.constantBytes();
    }

    /** Returns false for relocatable code, whose callees may still add to its registers and stack. */
    public boolean isLinked() {
        return resources.linked();
    }

    /** Returns the theoretical occupancy of such a launch, unless Warpgauge doesn't know the architecture. */
    public Measured<Occupancy> occupancy(int blockThreads, int dynamicSharedBytes) {
        return resources.occupancy(blockThreads, dynamicSharedBytes);
    }

    private static Measured<Long> known(long bytes, String otherwise) {
        return bytes == KernelResources.UNKNOWN ? Measured.absent(otherwise) : Measured.of(bytes);
    }

    @Override
    public String toString() {
        return resources.label();
    }
}
