package io.warpgauge.internal.cuda.decode;

/**
 * The fields that are read from each record. NVIDIA only appends to these structs, so one layout serves CUDA 12.1 to
 * 13.x. The tests compare every slot with the headers.
 */
final class Layouts {
    static final Slot KIND = new Slot("kind", 0, 4);

    private Layouts() {}

    static final class Kernel {
        static final Slot CACHE_CONFIG = new Slot("cacheConfig.both", 4, 1);
        static final Slot REGISTERS = new Slot("registersPerThread", 6, 2);
        static final Slot START = new Slot("start", 16, 8);
        static final Slot END = new Slot("end", 24, 8);
        static final Slot DEVICE = new Slot("deviceId", 40, 4);
        static final Slot CONTEXT = new Slot("contextId", 44, 4);
        static final Slot STREAM = new Slot("streamId", 48, 4);
        static final Slot GRID_X = new Slot("gridX", 52, 4);
        static final Slot GRID_Y = new Slot("gridY", 56, 4);
        static final Slot GRID_Z = new Slot("gridZ", 60, 4);
        static final Slot BLOCK_X = new Slot("blockX", 64, 4);
        static final Slot BLOCK_Y = new Slot("blockY", 68, 4);
        static final Slot BLOCK_Z = new Slot("blockZ", 72, 4);
        static final Slot STATIC_SHARED = new Slot("staticSharedMemory", 76, 4);
        static final Slot DYNAMIC_SHARED = new Slot("dynamicSharedMemory", 80, 4);
        static final Slot LOCAL = new Slot("localMemoryPerThread", 84, 4);
        static final Slot CORRELATION = new Slot("correlationId", 92, 4);
        static final Slot NAME = new Slot("name", 104, 8);
        static final Slot HAS_CARVEOUT = new Slot("isSharedMemoryCarveoutRequested", 137, 1);
        static final Slot CARVEOUT = new Slot("sharedMemoryCarveoutRequested", 138, 1);
        static final Slot SHARED_LIMIT = new Slot("shmemLimitConfig", 152, 4);
        static final Slot GRAPH = new Slot("graphId", 156, 4);
        static final Slot ACTIVE_CLUSTERS = new Slot("maxActiveClusters", 204, 4);

        private Kernel() {}
    }

    /** What copies, peer copies and memsets share. */
    static final class Transfer {
        static final Slot BYTES = new Slot("bytes", 8, 8);
        static final Slot START = new Slot("start", 16, 8);
        static final Slot END = new Slot("end", 24, 8);
        static final Slot DEVICE = new Slot("deviceId", 32, 4);
        static final Slot CONTEXT = new Slot("contextId", 36, 4);
        static final Slot STREAM = new Slot("streamId", 40, 4);

        private Transfer() {}
    }

    /** What copies and peer copies share. */
    static final class Route {
        static final Slot DIRECTION = new Slot("copyKind", 4, 1);
        static final Slot SOURCE = new Slot("srcKind", 5, 1);
        static final Slot DESTINATION = new Slot("dstKind", 6, 1);

        private Route() {}
    }

    static final class Memcpy {
        static final Slot CORRELATION = new Slot("correlationId", 44, 4);
        static final Slot GRAPH = new Slot("graphId", 72, 4);
        /** From CUDA 12.8. */
        static final Slot COUNT = new Slot("copyCount", 88, 8);

        private Memcpy() {}
    }

    static final class PeerCopy {
        static final Slot CORRELATION = new Slot("correlationId", 60, 4);
        static final Slot GRAPH = new Slot("graphId", 80, 4);

        private PeerCopy() {}
    }

    static final class Memset {
        static final Slot CORRELATION = new Slot("correlationId", 44, 4);
        static final Slot GRAPH = new Slot("graphId", 72, 4);

        private Memset() {}
    }

    static final class MemoryChange {
        static final Slot OPERATION = new Slot("memoryOperationType", 4, 4);
        static final Slot MEMORY = new Slot("memoryKind", 8, 4);
        static final Slot CORRELATION = new Slot("correlationId", 12, 4);
        static final Slot ADDRESS = new Slot("address", 16, 8);
        static final Slot BYTES = new Slot("bytes", 24, 8);
        static final Slot TIME = new Slot("timestamp", 32, 8);
        static final Slot DEVICE = new Slot("deviceId", 52, 4);
        static final Slot CONTEXT = new Slot("contextId", 56, 4);

        private MemoryChange() {}
    }

    static final class Api {
        static final Slot FUNCTION = new Slot("cbid", 4, 4);
        static final Slot START = new Slot("start", 8, 8);
        static final Slot END = new Slot("end", 16, 8);
        static final Slot THREAD = new Slot("threadId", 28, 4);
        static final Slot CORRELATION = new Slot("correlationId", 32, 4);

        private Api() {}
    }

    static final class Sync {
        static final Slot TYPE = new Slot("type", 4, 4);
        static final Slot START = new Slot("start", 8, 8);
        static final Slot END = new Slot("end", 16, 8);
        static final Slot CORRELATION = new Slot("correlationId", 24, 4);
        static final Slot CONTEXT = new Slot("contextId", 28, 4);
        static final Slot STREAM = new Slot("streamId", 32, 4);
        static final Slot EVENT = new Slot("cudaEventId", 36, 4);

        private Sync() {}
    }

    static final class Marker {
        static final Slot FLAGS = new Slot("flags", 4, 4);
        static final Slot TIME = new Slot("timestamp", 8, 8);
        static final Slot ID = new Slot("id", 16, 4);
        static final Slot THREAD = new Slot("objectId.pt.threadId", 28, 4);
        static final Slot NAME = new Slot("name", 40, 8);

        private Marker() {}
    }

    static final class Overhead {
        static final Slot CAUSE = new Slot("overheadKind", 4, 4);
        static final Slot START = new Slot("start", 24, 8);
        static final Slot END = new Slot("end", 32, 8);
        /** From CUDA 12.4. */
        static final Slot DATA = new Slot("overheadData", 48, 8);

        private Overhead() {}
    }

    static final class Jit {
        static final Slot START = new Slot("start", 16, 8);
        static final Slot END = new Slot("end", 24, 8);

        private Jit() {}
    }
}
