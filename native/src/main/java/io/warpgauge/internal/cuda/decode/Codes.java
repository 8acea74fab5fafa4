package io.warpgauge.internal.cuda.decode;

/** NVIDIA's enum values, each named as in its header less the prefix. The tests compare all with the headers. */
public final class Codes {
    private Codes() {}

    /** {@code CUPTI_ACTIVITY_KIND_}. */
    public static final class ActivityKind {
        public static final int MEMCPY = 1;
        public static final int MEMSET = 2;
        public static final int KERNEL = 3;
        public static final int DRIVER = 4;
        public static final int RUNTIME = 5;
        public static final int CONCURRENT_KERNEL = 10;
        public static final int MARKER = 12;
        public static final int OVERHEAD = 17;
        public static final int MEMCPY2 = 22;
        public static final int SYNCHRONIZATION = 38;
        public static final int INTERNAL_LAUNCH_API = 48;
        public static final int MEMORY2 = 49;
        public static final int JIT = 52;

        private ActivityKind() {}
    }

    /** {@code CUPTI_ACTIVITY_FLAG_}. */
    public static final class ActivityFlag {
        static final int MARKER_START = 2;
        static final int MARKER_END = 4;

        private ActivityFlag() {}
    }

    /** {@code CUPTI_CB_DOMAIN_}. */
    public static final class Domain {
        public static final int DRIVER_API = 1;
        public static final int RUNTIME_API = 2;

        private Domain() {}
    }

    /** {@code CUPTI_ACTIVITY_MEMCPY_KIND_}. */
    static final class MemcpyKind {
        static final int HTOD = 1;
        static final int DTOH = 2;
        static final int HTOA = 3;
        static final int ATOH = 4;
        static final int ATOA = 5;
        static final int ATOD = 6;
        static final int DTOA = 7;
        static final int DTOD = 8;
        static final int HTOH = 9;
        static final int PTOP = 10;

        private MemcpyKind() {}
    }

    /** {@code CUPTI_ACTIVITY_MEMORY_KIND_}. */
    static final class Memory {
        static final int PAGEABLE = 1;
        static final int PINNED = 2;
        static final int DEVICE = 3;
        static final int ARRAY = 4;
        static final int MANAGED = 5;
        static final int DEVICE_STATIC = 6;
        static final int MANAGED_STATIC = 7;

        private Memory() {}
    }

    /** {@code CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_}. */
    static final class MemoryOperation {
        static final int ALLOCATION = 1;
        static final int RELEASE = 2;

        private MemoryOperation() {}
    }

    /** {@code CUPTI_ACTIVITY_SYNCHRONIZATION_TYPE_}. */
    static final class SyncType {
        static final int EVENT_SYNCHRONIZE = 1;
        static final int STREAM_WAIT_EVENT = 2;
        static final int STREAM_SYNCHRONIZE = 3;

        private SyncType() {}
    }

    /** {@code CUPTI_ACTIVITY_OVERHEAD_}. */
    static final class OverheadKind {
        static final int DRIVER_COMPILER = 1;
        static final int RUNTIME_TRIGGERED_MODULE_LOADING = 4 << 16;
        static final int LAZY_FUNCTION_LOADING = 5 << 16;

        private OverheadKind() {}
    }

    /** {@code CU_FUNC_CACHE_}. */
    static final class CacheConfig {
        static final int PREFER_SHARED = 1;
        static final int PREFER_L1 = 2;
        static final int PREFER_EQUAL = 3;

        private CacheConfig() {}
    }

    /** {@code CUPTI_FUNC_SHMEM_LIMIT_}. */
    static final class SharedLimit {
        static final int OPTIN = 1;

        private SharedLimit() {}
    }

    /** {@code CUPTI_ERROR_}. */
    public static final class CuptiError {
        public static final int INVALID_PARAMETER = 1;
        public static final int MAX_LIMIT_REACHED = 12;
        public static final int INVALID_METRIC_NAME = 17;
        public static final int NOT_INITIALIZED = 15;
        public static final int HARDWARE_BUSY = 26;
        public static final int NOT_SUPPORTED = 27;
        public static final int VIRTUALIZED_DEVICE_NOT_SUPPORTED = 33;
        public static final int INSUFFICIENT_PRIVILEGES = 35;
        public static final int LEGACY_PROFILER_NOT_SUPPORTED = 38;
        public static final int MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED = 39;
        public static final int VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES = 40;
        public static final int CONFIDENTIAL_COMPUTING_NOT_SUPPORTED = 41;
        public static final int CMP_DEVICE_NOT_SUPPORTED = 42;
        public static final int MIG_DEVICE_NOT_SUPPORTED = 43;
        public static final int SLI_DEVICE_NOT_SUPPORTED = 44;
        public static final int WSL_DEVICE_NOT_SUPPORTED = 45;

        private CuptiError() {}
    }

    /** {@code CUDA_ERROR_}. */
    public static final class DriverError {
        public static final int STUB_LIBRARY = 34;
        public static final int NO_DEVICE = 100;

        private DriverError() {}
    }

    /** {@code NVML_}. */
    public static final class NvmlStatus {
        public static final int SUCCESS = 0;
        public static final int ERROR_INVALID_ARGUMENT = 2;
        public static final int ERROR_NOT_SUPPORTED = 3;
        public static final int ERROR_NO_PERMISSION = 4;
        public static final int ERROR_INSUFFICIENT_SIZE = 7;
        public static final int ERROR_FUNCTION_NOT_FOUND = 13;
        public static final int ERROR_GPU_IS_LOST = 15;

        private NvmlStatus() {}
    }

    /** {@code CU_COMPUTEMODE_}. */
    public static final class ComputeMode {
        public static final int PROHIBITED = 2;

        private ComputeMode() {}
    }

    /** {@code CU_DEVICE_ATTRIBUTE_}. */
    public static final class DeviceAttribute {
        public static final int MAX_THREADS_PER_BLOCK = 1;
        public static final int WARP_SIZE = 10;
        public static final int CLOCK_RATE = 13;
        public static final int MULTIPROCESSOR_COUNT = 16;
        public static final int INTEGRATED = 18;
        public static final int COMPUTE_MODE = 20;
        public static final int L2_CACHE_SIZE = 38;
        public static final int MEMORY_CLOCK_RATE = 36;
        public static final int GLOBAL_MEMORY_BUS_WIDTH = 37;
        public static final int MAX_THREADS_PER_MULTIPROCESSOR = 39;
        public static final int COMPUTE_CAPABILITY_MAJOR = 75;
        public static final int COMPUTE_CAPABILITY_MINOR = 76;
        public static final int MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = 81;
        public static final int MAX_REGISTERS_PER_MULTIPROCESSOR = 82;
        public static final int MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97;
        public static final int RESERVED_SHARED_MEMORY_PER_BLOCK = 111;

        private DeviceAttribute() {}
    }
}
