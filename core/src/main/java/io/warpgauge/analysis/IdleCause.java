package io.warpgauge.analysis;

/** Why a device was idle. Where several apply to one instant, the first here takes it. */
public enum IdleCause {
    /** The JVM had stopped its threads, for GC or another safepoint, before the next work was launched. */
    JVM_PAUSE,
    /** The driver was loading a module or compiling one. */
    FIRST_USE,
    /**
     * The host was in a synchronisation or a blocking copy. After it, the host's delay counts too, up to the time that it
     * had been blocked: it would have been that far ahead.
     */
    BLOCKING_CALL,
    /** The host had not yet made the call that launched the next work. */
    LATE_HOST,
    /** The host was inside the call that launched the next work, or that call had returned at most 30 µs before. */
    LAUNCH_LATENCY,
    /** The device's last work had ended, and the host's code went on without launching more. */
    AFTER_LAST_WORK,
    /** The work had long been launched, and waited for something unrecorded; or its launch wasn't recorded. */
    UNKNOWN
}
