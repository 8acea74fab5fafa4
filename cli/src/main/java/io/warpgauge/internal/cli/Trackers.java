package io.warpgauge.internal.cli;

import io.warpgauge.telemetry.GpuTracker;

/** Opens the tracker of a command that needs a GPU. */
final class Trackers {
    /** There is no GPU, which is a failed check and not bad usage. */
    static final class NoDeviceException extends RuntimeException {
        private static final long serialVersionUID = 1;

        NoDeviceException(String message) {
            super(message);
        }
    }

    private Trackers() {}

    static GpuTracker open() {
        GpuTracker tracker;
        try {
            tracker = GpuTracker.open();
        } catch (IllegalStateException required) {
            throw new NoDeviceException(String.valueOf(required.getMessage()));
        }
        if (tracker.devices().isEmpty()) {
            throw new NoDeviceException("No GPU was found: " + String.join("; ", tracker.problems()));
        }
        return tracker;
    }
}
