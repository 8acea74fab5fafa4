package io.warpgauge.internal.cuda;

import java.util.List;

/** The C++ library's calls to CUPTI's profiler. Metrics cross as their names with commas between. */
final class CounterBridge {
    /** A call that failed. C++ throws it. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        final String function;
        final int status;

        Failure(String function, int status) {
            super(function + " failed with " + status);
            this.function = function;
            this.status = status;
        }
    }

    private CounterBridge() {}

    static byte[] names(List<String> metrics) {
        return Bridge.utf8(String.join(",", metrics));
    }

    static native byte[] bind(byte[] cuptiPath);

    /** With no availability image, every counter of the chip is taken to be there. */
    static native long openHost(byte[] chip, byte[] availability) throws Failure;

    static native void closeHost(long host) throws Failure;

    static native void addMetrics(long host, byte[] metrics) throws Failure;

    static native byte[] configImage(long host) throws Failure;

    static native long passes(byte[] configImage) throws Failure;

    /** Returns the handle, id and device of the context that was used last, or nothing. */
    static native long[] lastContext();

    static native void initialize() throws Failure;

    static native void retryDisabling() throws Failure;

    static native byte[] chipName(int device) throws Failure;

    static native byte[] availability(long context) throws Failure;

    static native void prepare(
            long context, byte[] configImage, byte[] metrics, int mostRanges, boolean perKernel, boolean replays)
            throws Failure;

    /** Begins the range. Its failure, like that of {@link #pop}, is thrown by {@link #stop}. */
    static native void push();

    /** Waits for the GPU, and ends the range. */
    static native void pop();

    /** Returns whether the work must run again. */
    static native boolean endPass();

    static native void startPass();

    /** Returns the ranges counted, those dropped, 1 if every pass ran, and 1 if the context's end interrupted it. */
    static native long[] stop() throws Failure;

    /** Returns the bits of each metric's value, in a range of what was stopped last. */
    static native long[] evaluate(long host, int range, byte[] metrics) throws Failure;

    static native void discardCounted();
}
