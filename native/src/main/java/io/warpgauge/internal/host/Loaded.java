package io.warpgauge.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What the process has loaded. Warpgauge's own library must be among it. */
public final class Loaded {
    private Loaded() {}

    /** Returns the paths of the shared libraries, each on a line. */
    public static String libraries() {
        return new String(listLibraries(), UTF_8);
    }

    /** Returns how many shared libraries have ever been loaded. */
    public static native long libraryLoads();

    /** Returns whether a class's static initialiser has run. Java can't ask that without running it. */
    public static native boolean isInitialized(Class<?> type);

    private static native byte[] listLibraries();
}
