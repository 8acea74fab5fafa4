package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Instruments;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Hardware counters, which run only through the stretches that ask for them. */
final class Counters implements Probe {
    private static final String COUNTED =
            "times aren't measured in a profile that has hardware counters, which distort them. Use a measure of its own";

    private final Instruments instruments;
    private final Duration limit;
    private @Nullable CounterScope scope;
    private boolean erasing;

    Counters(Instruments instruments, Duration limit) {
        this.instruments = instruments;
        this.limit = limit;
    }

    /** Sets the counters up. The GPU must be idle. Unless they erase the times, the caller deals with the distorted records. */
    CounterScope prepare(CounterPlan plan, boolean erasesTimes) {
        if (isRunning()) {
            throw new IllegalStateException("measureCounters was called inside measureCounters");
        }
        erasing = erasesTimes;
        try {
            scope = new CounterScope(Measured.of(instruments.count(plan, limit)));
        } catch (UnavailableException e) {
            scope = new CounterScope(Measured.absent(e.getMessage()));
        }
        return scope;
    }

    private boolean isRunning() {
        return scope != null && scope.isRunning();
    }

    @Override
    public void start() {
        // Nothing is counted until it is asked for.
    }

    @Override
    public void edge(Cut cut) {
        if (cut.isLast) {
            stop();
        } else if (isRunning() && erasing) {
            cut.missing.put(Capability.TIMING, COUNTED);
        }
    }

    @Override
    public void stop() {
        if (scope != null) {
            scope.stop();
        }
    }
}
