package io.warpgauge.internal.opencl;

/**
 * Puts one device's times on the JVM's clock. Not every runtime says how the two differ, but each command is queued
 * during the call that enqueues it, which bounds the offset from both sides.
 */
final class DeviceClock {
    private boolean isSet;
    private long offset;
    private long lastEnd = Long.MIN_VALUE;
    private long lastEndOnHost;

    /** Returns what to add to a command's times. Durations are never changed, and commands that didn't overlap still don't. */
    long offsetFor(long entered, long returned, long queued, long started, long ended) {
        offset = isSet ? Math.min(Math.max(offset, entered - queued), returned - queued) : entered - queued;
        isSet = true;
        long used =
                lastEnd != Long.MIN_VALUE && started >= lastEnd ? Math.max(offset, lastEndOnHost - started) : offset;
        if (ended > lastEnd) {
            lastEnd = ended;
            lastEndOnHost = ended + used;
        }
        return used;
    }

    /** Returns when the device last ended a command, on its own clock. */
    long lastEnd() {
        return lastEnd;
    }
}
