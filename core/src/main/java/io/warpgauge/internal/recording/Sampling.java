package io.warpgauge.internal.recording;

import io.warpgauge.internal.sensors.FlightEvents;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.internal.threads.Scheduler;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads the sensors through a recording, on a background thread. */
final class Sampling implements Probe {
    private static final Duration EDGE_SAMPLE_LIMIT = Duration.ofSeconds(1);
    private static final Scheduler THREAD = new Scheduler("warpgauge-sampler");

    private final Sampler sampler;
    private final RowSink sink;
    private final int periodMillis;
    private @Nullable Future<?> schedule;
    private boolean stopped;
    private volatile boolean stuck;

    /** Each device's last count of processes. Only the sampling thread uses it. */
    private final Map<Long, Long> processes = new HashMap<>();

    Sampling(Sampler sampler, RowSink sink, int periodMillis) {
        this.sampler = sampler;
        this.sink = sink;
        this.periodMillis = periodMillis;
    }

    @Override
    public synchronized void start() {
        schedule = THREAD.scheduleWithFixedDelay(
                Daemons.surviving("Sampling the sensors", () -> sample(true, true)),
                0,
                periodMillis,
                TimeUnit.MILLISECONDS);
    }

    /** Listing processes is slow, so a reading that the measured code waits for carries the last count. */
    private void sample(boolean whole, boolean listing) {
        try {
            long nanos = System.nanoTime();
            for (GpuSample sample : sampler.sample(
                    sensor -> sensor == Sensor.PROCESS_COUNT ? listing : whole || sensor == Sensor.THROTTLE_MASK)) {
                Row row = Sensors.rowOf(sample, nanos);
                if (listing) {
                    processes.put(row.get(Column.DEVICE), row.get(Column.PROCESSES));
                }
                deliver(row.set(Column.PROCESSES, processes.getOrDefault(row.get(Column.DEVICE), Row.ABSENT)));
                if (whole) {
                    FlightEvents.emit(sample);
                }
            }
        } catch (RuntimeException | LinkageError e) {
            Warnings.once("A sensor reading failed: " + e);
        }
    }

    private synchronized void deliver(Row row) {
        if (!stopped) {
            sink.accept(row);
        }
    }

    /**
     * Takes a reading at the end of a stretch. One barely longer than the sensors' period has no other that lies wholly
     * inside it, and a shorter one with work needs to know only whether the GPU was throttled or shared.
     */
    @Override
    public void edge(Cut cut) {
        if (cut.stretchStartNanos == Row.ABSENT) {
            return;
        }
        boolean whole = System.nanoTime() - cut.stretchStartNanos >= Sensors.PERIOD_NANOS;
        if ((whole || cut.hadWork()) && !stuck) {
            Future<?> reading = THREAD.submit(() -> sample(whole, false));
            try {
                Daemons.await(reading, EDGE_SAMPLE_LIMIT);
            } catch (ExecutionException | TimeoutException e) {
                stuck = true;
                reading.cancel(false);
                Warnings.once("The sensors did not answer within " + Units.time(EDGE_SAMPLE_LIMIT));
            }
        }
    }

    @Override
    public synchronized void stop() {
        if (schedule != null) {
            schedule.cancel(false);
        }
        stopped = true;
    }
}
