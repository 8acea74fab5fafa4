package io.warpgauge.internal.recording;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.UnavailableException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hardware counters over one stretch of work, or the reason why there are none. Their rates are of wall time, so nothing
 * of the harness's may lie between {@link Window#count} and {@link #end}.
 */
public final class CounterScope {
    private final Measured<Counting> counting;
    private boolean ended;
    private @Nullable Measured<Counting.Result> result;

    CounterScope(Measured<Counting> counting) {
        this.counting = counting;
    }

    void begin() {
        if (counting.isPresent()) {
            counting.get().begin();
        }
    }

    /** Ends a pass, and returns whether the work must run again. */
    boolean endPass() {
        end();
        return isRunning() && counting.get().endPass();
    }

    void startPass() {
        counting.get().startPass();
        ended = false;
    }

    /** Returns why the counters didn't start, or an empty text. */
    public String refusal() {
        return counting.reason();
    }

    /** Returns whether the hardware is still held, which distorts times. */
    boolean isRunning() {
        return counting.isPresent() && result == null;
    }

    /** Waits for the GPU, and ends the counted stretch. */
    void end() {
        if (counting.isPresent() && !ended) {
            ended = true;
            counting.get().end();
        }
    }

    /** Frees the hardware. A breakdown isn't thrown, since the next cut reports it. */
    public void stop() {
        if (result != null) {
            return;
        }
        try {
            end();
            result = counting.isPresent() ? Measured.of(counting.get().stop()) : Measured.absent(counting.reason());
        } catch (UnavailableException | IllegalStateException e) {
            result = Measured.absent(String.valueOf(e.getMessage()));
        }
    }

    /** Stops, and returns what was counted if it covers kernels that ran on these contexts. */
    public Measured<Counting.Result> resultFor(Set<Long> kernelContexts) {
        stop();
        return requireNonNull(result).flatMap(counted -> {
            try {
                counted.requireToCover(kernelContexts);
                return Measured.of(counted);
            } catch (UnavailableException e) {
                return Measured.absent(e.getMessage());
            }
        });
    }
}
