package io.warpgauge;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.recording.PoolWatch;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets leak and peak-memory checks see inside a memory pool, in every session, until it is closed.
 *
 * <pre>{@code MemoryGauge gauge = MemoryGauge.register("rmm", Rmm::getTotalBytesAllocated);}</pre>
 *
 * <p>A gauge is read at the edges of windows and ranges, and every 5 ms in between on another thread, so it must be
 * quick and thread-safe.
 */
public final class MemoryGauge implements AutoCloseable {
    private final PoolWatch.Gauge gauge;

    private MemoryGauge(String name, LongSupplier allocatedBytes, @Nullable LongSupplier reservedBytes) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A gauge needs a name");
        }
        gauge = new PoolWatch.Gauge(name, requireNonNull(allocatedBytes, "allocatedBytes"), reservedBytes);
        PoolWatch.register(gauge);
    }

    /**
     * Registers the bytes that a pool has handed out and not had back.
     *
     * @throws IllegalStateException if a gauge of this name is open
     */
    public static MemoryGauge register(String name, LongSupplier allocatedBytes) {
        return new MemoryGauge(name, allocatedBytes, null);
    }

    /** Also registers the bytes that the pool holds from the driver, so that its growing isn't taken for a leak. */
    public static MemoryGauge register(String name, LongSupplier allocatedBytes, LongSupplier reservedBytes) {
        return new MemoryGauge(name, allocatedBytes, requireNonNull(reservedBytes, "reservedBytes"));
    }

    /** Reads the gauge now. Call it at a peak that is too brief for the periodic readings. */
    public void read() {
        PoolWatch.readAll();
    }

    /** Takes a last reading, and removes the gauge. A second call does nothing. */
    @Override
    public void close() {
        PoolWatch.unregister(gauge);
    }
}
