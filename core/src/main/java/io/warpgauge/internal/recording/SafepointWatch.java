package io.warpgauge.internal.recording;

import io.warpgauge.event.PauseEvent;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.internal.threads.Scheduler;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Notices safepoints through one recording. JFR and the JVM's log would tell them too, but cost far more to start.
 *
 * <p>HotSpot adds each one's length to a counter in its shared memory. A thread that wakes every 2 ms is itself held by
 * any safepoint of that length, so the end of its oversleeping gives the time, and the counter the length.
 */
final class SafepointWatch implements Probe {
    private static final long PERIOD_NANOS = 2_000_000;
    /** The JVM updates the counter just after it lets threads go, and may be descheduled in between. */
    private static final long UPDATE_LAG_NANOS = 20_000_000;

    private static final Optional<LongSupplier> COUNTER = PerfCounters.find("sun.rt.safepointTime");
    private static final Scheduler THREAD = new Scheduler("warpgauge-safepoints");

    private final RowSink sink;
    private long lastTotal;
    private long lastPoll;
    private long stallStart;
    private long stallEnd;
    private @Nullable Future<?> schedule;

    SafepointWatch(RowSink sink) {
        this.sink = sink;
    }

    /** Where the JVM shares no counters, it notices nothing. */
    @Override
    public synchronized void start() {
        if (COUNTER.isPresent()) {
            lastTotal = COUNTER.get().getAsLong();
            lastPoll = System.nanoTime();
            stallStart = lastPoll;
            stallEnd = lastPoll;
            schedule = THREAD.scheduleWithFixedDelay(
                    Daemons.surviving("Watching for JVM pauses", this::poll),
                    PERIOD_NANOS,
                    PERIOD_NANOS,
                    TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public void edge(Cut cut) {
        poll();
    }

    private synchronized void poll() {
        if (schedule == null) {
            return;
        }
        long now = System.nanoTime();
        long total = COUNTER.orElseThrow().getAsLong();
        if (now - lastPoll > PERIOD_NANOS * 3 / 2 || now - stallEnd > UPDATE_LAG_NANOS) {
            stallStart = lastPoll;
            stallEnd = now;
        }
        if (total - lastTotal >= PERIOD_NANOS) {
            boolean heldEarlier = stallEnd - stallStart >= (total - lastTotal) / 2;
            long end = heldEarlier ? stallEnd : now;
            sink.accept(new Row()
                    .reset(RowKind.PAUSE)
                    .span(Math.max(heldEarlier ? stallStart : lastPoll, end - (total - lastTotal)), end)
                    .set(Column.PAUSE, PauseEvent.Kind.SAFEPOINT));
        }
        lastTotal = total;
        lastPoll = now;
    }

    @Override
    public synchronized void stop() {
        if (schedule != null) {
            schedule.cancel(false);
            schedule = null;
        }
    }
}
