package io.warpgauge.internal.spi;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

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

    /** Returns a gauge of a memory pool that the process has in use and that can be read without being told how, if there is one. */
    default Optional<LongSupplier> knownPool() {
        return Optional.empty();
    }

    /** Returns the name of a library in the process that pools these devices' memory and can't be asked about it, if there is one. */
    default Optional<String> poolingLibrary() {
        return Optional.empty();
    }

    /** Opens the devices' sensors. */
    Sampler sampler() throws UnavailableException;

    /** Starts or stops walking the Java stack of each call. */
    default void keepStacks(boolean wanted) {}
}
