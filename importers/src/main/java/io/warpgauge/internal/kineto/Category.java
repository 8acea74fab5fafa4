package io.warpgauge.internal.kineto;

import org.jspecify.annotations.Nullable;

/** The kinds of trace event that a reader knows. */
enum Category {
    KERNEL,
    COPY,
    MEMSET,
    API_CALL,
    /** A call of another API than CUDA's or HIP's. */
    OTHER_API_CALL,
    SYNCHRONIZATION,
    RANGE,
    OPERATOR,
    OVERHEAD,
    /** What a profile leaves out, such as Python's frames. */
    UNUSED;

    /** Knows the names of both the 2021 schema and the present one. */
    static @Nullable Category of(String cat) {
        return switch (cat) {
            case "kernel", "Kernel" -> KERNEL;
            case "gpu_memcpy", "Memcpy" -> COPY;
            case "gpu_memset", "Memset" -> MEMSET;
            case "cuda_runtime", "cuda_driver", "Runtime" -> API_CALL;
            case "xpu_runtime", "xpu_driver", "mtia_runtime", "privateuse1_runtime", "privateuse1_driver" ->
                OTHER_API_CALL;
            case "overhead" -> OVERHEAD;
            case "cuda_sync" -> SYNCHRONIZATION;
            case "user_annotation" -> RANGE;
            case "cpu_op", "Operator" -> OPERATOR;
            case "python_function", "Trace", "gpu_user_annotation" -> UNUSED;
            default -> null;
        };
    }
}
