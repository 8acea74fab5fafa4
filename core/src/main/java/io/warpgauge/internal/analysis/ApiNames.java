package io.warpgauge.internal.analysis;

import java.util.regex.Pattern;

/** The names of CUDA functions. */
public final class ApiNames {
    private static final Pattern SUFFIXES = Pattern.compile("(_v\\d+|_ptsz|_ptds)+$");

    private ApiNames() {}

    /** Returns the name as programmers write it: {@code cuMemAlloc} for {@code cuMemAlloc_v2}. */
    public static String plain(String name) {
        return name.indexOf('_') < 0 ? name : SUFFIXES.matcher(name).replaceFirst("");
    }
}
