package io.warpgauge.internal.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** The native methods of libwarpgauge-opencl.so. Its headers say what each does. */
final class Bridge {
    /** How the commands before a mark stand. */
    enum Progress {
        ENDED,
        /** All that are left wait for user events. */
        HELD,
        RUNNING,
        MORE_TO_READ
    }

    /** As a mark, this stands for the present. */
    static final long NOW = 0;

    private static final List<Progress> PROGRESS = List.of(Progress.values());

    private Bridge() {}

    static String text(byte[] bytes) {
        return new String(bytes, UTF_8).replace("\0", "").strip();
    }

    static Progress progressTo(long mark) {
        return PROGRESS.get(poll(mark));
    }

    static native int enter();

    /** Starts recording. No more than so many bytes of records are kept for the decoder. */
    static native void record(long mostBytes);

    static native void noteStacksWith(long function);

    static native byte[] loader();

    static native int deviceCount();

    static native byte[] askDevice(int index, int what);

    static native byte[] askPlatformOf(int index, int what);

    static native byte[] functionName(int slot);

    static native byte[] describeKernel(long id);

    static native byte[] lastExtension();

    static native long thisThread();

    static native long nextCorrelation();

    static native void enterNewLoaders();

    static native long mark();

    private static native int poll(long mark);

    static native void excuseHeld(long mark);

    static native long waiting();

    /** Fills the array with the oldest records, and returns how many. */
    static native int take(long[] into);

    static native long[] takeTroubles();
}
