package io.warpgauge.internal.figures;

/** The limit on a block's shared memory, which a kernel can opt out of. */
public final class SharedMemory {
    public static final int DEFAULT_BLOCK_LIMIT_BYTES = 48 * 1024;

    private SharedMemory() {}

    /** Returns whether a launch that ran with this much must have opted in, whatever its record says. */
    public static boolean impliesOptIn(long blockBytes) {
        return blockBytes > DEFAULT_BLOCK_LIMIT_BYTES;
    }
}
