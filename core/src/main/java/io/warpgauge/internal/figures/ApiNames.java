package io.warpgauge.internal.figures;

import java.util.regex.Pattern;

/** The names of CUDA functions. */
public final class ApiNames {
    private static final Pattern SUFFIXES = Pattern.compile("(_v\\d+|_ptsz|_ptds)+$");

    private ApiNames() {}

    /** Returns the name as programmers write it: {@code cuMemAlloc} for {@code cuMemAlloc_v2}. */
    public static String plain(String name) {
        return name.indexOf('_') < 0 ? name : SUFFIXES.matcher(name).replaceFirst("");
    }

    public static boolean isRuntime(String name) {
        return name.startsWith("cuda");
    }

    public static boolean isCopy(String name) {
        return name.contains("Memcpy");
    }

    /** ROCm's {@code hipMemcpyWithStream} takes a stream, and still blocks. */
    public static boolean isAsynchronous(String name) {
        return name.contains("Async");
    }

    public static boolean isSynchronization(String name) {
        return name.endsWith("Synchronize");
    }

    public static boolean isBlockingAllocation(String name) {
        return !isAsynchronous(name)
                && (name.contains("Malloc") || name.startsWith("cuMemAlloc") || name.endsWith("HostAlloc"));
    }

    /** These wait for the whole device first. */
    public static boolean isBlockingFree(String name) {
        return name.endsWith("Free") || name.endsWith("FreeHost");
    }
}
