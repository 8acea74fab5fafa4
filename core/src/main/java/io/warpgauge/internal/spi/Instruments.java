package io.warpgauge.internal.spi;

import java.time.Duration;

/** What a collector's devices offer besides their events. */
public interface Instruments {
    /**
     * Prepares hardware counters on the context that was used last. The GPU must be idle, as it is after an edge.
     *
     * @throws IllegalArgumentException if a metric is unknown, or if they need several passes
     */
    Counting count(CounterPlan plan, Duration limit) throws UnavailableException;

    /** Allocates, fills and frees this much memory on the context that was used last, and waits for that. */
    void fillScratch(long bytes, Duration limit) throws UnavailableException;

    /** Opens the devices' sensors. */
    Sampler sampler() throws UnavailableException;
}
