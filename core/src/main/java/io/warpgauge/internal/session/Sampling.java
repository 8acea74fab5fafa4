package io.warpgauge.internal.session;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.Daemons;
import io.warpgauge.internal.Units;
import io.warpgauge.internal.Warnings;
import io.warpgauge.internal.analysis.SensorMeans;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads the sensors through a window, on a background thread. */
final class Sampling {
    private static final Duration LAST_SAMPLE_LIMIT = Duration.ofSeconds(1);
    private static final ScheduledThreadPoolExecutor THREAD =
            new ScheduledThreadPoolExecutor(1, task -> Daemons.thread("warpgauge-sampler", task));

    static {
        THREAD.setRemoveOnCancelPolicy(true);
    }

    private final Sampler sampler;
    private final RowSink sink;
    private final long startNanos = System.nanoTime();
    private @Nullable Future<?> schedule;
    private boolean stopped;

    private Sampling(Sampler sampler, RowSink sink) {
        this.sampler = sampler;
        this.sink = sink;
    }

    static Sampling start(Sampler sampler, RowSink sink, int periodMillis) {
        Sampling sampling = new Sampling(sampler, sink);
        sampling.schedule = THREAD.scheduleWithFixedDelay(sampling::sample, 0, periodMillis, TimeUnit.MILLISECONDS);
        return sampling;
    }

    private void sample() {
        try {
            sampler.sample(this::deliver);
        } catch (RuntimeException | LinkageError e) {
            Warnings.once("A sensor reading failed: " + e);
        }
    }

    private synchronized void deliver(Row row) {
        if (!stopped) {
            sink.accept(row);
        }
    }

    void stop() {
        requireNonNull(schedule).cancel(false);
        // A window barely longer than the sensors' period has no other reading that lies wholly inside it.
        if (System.nanoTime() - startNanos >= SensorMeans.SENSOR_PERIOD_NANOS) {
            try {
                Daemons.await(THREAD.submit(this::sample), LAST_SAMPLE_LIMIT);
            } catch (ExecutionException | TimeoutException e) {
                Warnings.once("The sensors did not answer within " + Units.time(LAST_SAMPLE_LIMIT));
            }
        }
        synchronized (this) {
            stopped = true;
        }
    }
}
