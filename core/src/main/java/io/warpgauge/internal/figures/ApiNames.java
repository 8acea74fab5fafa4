package io.warpgauge.internal.figures;

import io.warpgauge.internal.settings.Api;
import io.warpgauge.internal.store.Origin;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The names of the functions that are recorded. */
public final class ApiNames {
    /** Its repeats are bounded, since a name can come from a file and have any length. */
    private static final Pattern SUFFIXES = Pattern.compile("(_v\\d{1,9}|_ptsz|_ptds){1,4}$");

    private static final Set<String> SAYING_NOTHING = Set.of(
            "cudaGetDevice",
            "cudaGetLastError",
            "cudaPeekAtLastError",
            "cuCtxGetCurrent",
            "cuKernelGetAttribute",
            "cuDevicePrimaryCtxGetState");

    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    private ApiNames() {}

    /** Notes a function that this process's collector can name. */
    public static void learn(String name) {
        KNOWN.add(plain(name));
    }

    /**
     * Returns whether a profile's having no call of this name shows that none was made. CUPTI records every function that
     * it knows. Of OpenCL's only some are recorded, and only a process that records them knows which.
     */
    public static boolean wouldBeRecorded(String name, Origin origin) {
        return !origin.source().equals(Origin.LIVE)
                || KNOWN.contains(name)
                || (KNOWN.isEmpty() && origin.api() == Api.CUDA);
    }

    /** Libraries make these calls around every launch, and their records cost as much as the launch's. */
    public static boolean saysNothing(String name) {
        return SAYING_NOTHING.contains(name);
    }

    /** Returns the name as programmers write it: {@code cuMemAlloc} for {@code cuMemAlloc_v2}. */
    public static String plain(String name) {
        return name.indexOf('_') < 0 ? name : SUFFIXES.matcher(name).replaceFirst("");
    }

    public static boolean isRuntime(String name) {
        return name.startsWith("cuda");
    }
}
