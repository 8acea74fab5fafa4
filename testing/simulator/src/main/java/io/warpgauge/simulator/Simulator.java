package io.warpgauge.simulator;

import java.io.IOException;
import java.nio.file.Path;

/** Makes the simulator do what no CUDA program can ask for. It needs neither JavaCPP nor cudart. */
public final class Simulator {
    static {
        System.loadLibrary("gpusimcontrol");
    }

    private Simulator() {}

    /** Sets one of the knobs that this package's Javadoc lists. */
    public static native void set(String knob, long value);

    public static native long get(String knob);

    /** Launches kernels of exactly this duration, on the current context or else on device 0. */
    public static native void launch(String name, long nanos, int count);

    public static native void synchronize();

    /** Synchronises while the array is pinned, as JCuda does when it copies one. */
    public static native void synchronizeInCriticalRegion(int[] pinned);

    public static native void nvtxPush(String name);

    public static native void nvtxPop();

    /** Has NVML give the rows of an {@code nvidia-smi --format=csv} log, one for each reading of utilisation. An empty text ends that. */
    public static native void playSensorLog(String csv);

    /** Has kernels give these counters: lines of a kernel, a metric and its value for one launch, with tabs between. */
    public static native void playCounters(String table);

    /** Has CUPTI hand over its finished buffers now, however far its own thread has fallen behind. */
    public static native void deliver();

    /** Has CUPTI report a fatal error and shut down. */
    public static native void failFatally();

    /** Starts playing a gzipped Kineto trace as CUPTI's records. The context is busy for as long as its GPU work lasts. */
    public static void play(Path trace) throws IOException {
        playScript(RecordingScript.of(trace));
    }

    private static native void playScript(String script);
}
