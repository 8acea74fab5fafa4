package io.warpgauge;

import io.warpgauge.internal.recording.OpenRanges;

/** A named step that is open. It owns the GPU work that any thread launches until it is closed. */
public final class GpuRange implements AutoCloseable {
    private final Runnable end;

    GpuRange(Runnable end) {
        this.end = end;
    }

    /**
     * Opens a step from code that has no session, such as a JMH benchmark. It goes to the test, session or iteration that is being recorded, and does nothing if there is none.
     */
    public static GpuRange open(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A range needs a name");
        }
        return new GpuRange(OpenRanges.open(name));
    }

    /** Ends the step, without waiting for the GPU. A second call does nothing. */
    @Override
    public void close() {
        end.run();
    }
}
