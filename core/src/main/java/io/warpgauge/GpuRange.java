package io.warpgauge;

/** A named step that is open. It owns the GPU work that any thread launches until it is closed. */
public final class GpuRange implements AutoCloseable {
    private final Runnable end;

    GpuRange(Runnable end) {
        this.end = end;
    }

    /** Ends the step, without waiting for the GPU. A second call does nothing. */
    @Override
    public void close() {
        end.run();
    }
}
