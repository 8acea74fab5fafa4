package io.warpgauge.internal.recording;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Batch;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A stretch of time in which all the process's GPU events go to one sink. One is open at a time. */
public final class Window {
    /**
     * One wait for the GPU and flush.
     *
     * @param enteredNanos when the measured code stopped for it
     * @param leftNanos when the measured code went on
     */
    public record Cut(long enteredNanos, long leftNanos, Collector.Edge edge) {
        /** Returns when both the code and its device work had ended. */
        public long settledNanos() {
            return Math.max(enteredNanos, edge.lastWorkEndNanos());
        }
    }

    private static final Exclusive OPEN = new Exclusive();

    static {
        Daemons.atExit(
                "warpgauge-open-window",
                () -> OPEN.holder()
                        .ifPresent(
                                holder -> Warnings.once(
                                        "The JVM is exiting while " + holder
                                                + " is being recorded. Its GPU work is not saved, and its remaining checks are not made.")));
    }

    private final Collector collector;
    private final RowSink sink;
    private final Duration limit;
    private final @Nullable Sampling sampling;
    private final Cut opening;
    /** The size of the buffer that has flushed L2, if one has. */
    private volatile long flushBytes = Row.ABSENT;

    private Window(Gpu gpu, Settings settings, RowSink sink) {
        this.sink = new RowSink() {
            @Override
            public void accept(Row row) {
                if (!isOwn(row)) {
                    sink.accept(row);
                }
            }

            @Override
            public void acceptAll(Batch kernels) {
                sink.acceptAll(kernels);
            }
        };
        collector = gpu.collector().get();
        limit = settings.get(Setting.SYNC_TIMEOUT_SECONDS);
        long entered = System.nanoTime();
        Collector.Edge edge = collector.edge(this.sink, limit);
        int periodMillis = settings.get(Setting.SAMPLE_MILLIS);
        sampling = gpu.sampler().isPresent() && periodMillis > 0
                ? Sampling.start(gpu.sampler().get(), sink, periodMillis)
                : null;
        opening = new Cut(entered, System.nanoTime(), edge);
    }

    public static Window open(Gpu gpu, Settings settings, String name, RowSink sink) {
        failIfOpenOnThisThread();
        OPEN.acquire(name, settings.get(Setting.LOCK_TIMEOUT_SECONDS));
        try {
            return new Window(gpu, settings, sink);
        } catch (RuntimeException | Error e) {
            OPEN.release(() -> {});
            throw e;
        }
    }

    static void failIfOpenOnThisThread() {
        OPEN.holderOnThisThread().ifPresent(holder -> {
            throw new IllegalStateException("A GpuSession is already open on this thread, for " + holder
                    + ". Close it first or, in a profiled test, take the GpuSession as a parameter.");
        });
    }

    public long startNanos() {
        return opening.leftNanos();
    }

    /** Brings the sink up to date. */
    public Cut cut() {
        return cutTo(sink);
    }

    /** Reads the sensors at the cut that ends a stretch. */
    void sampleAfter(long startNanos, Cut cut) {
        if (sampling != null) {
            sampling.sampleAfter(startNanos, cut.edge().lastWorkEndNanos() != Row.ABSENT);
        }
    }

    /** Evicts the L2 cache of the device that was used last. It must follow a cut. */
    void flushL2() {
        // Records don't name their thread, so an odd size is what tells this buffer's from the program's.
        flushBytes = 2
                        * collector.devices().stream()
                                .mapToLong(device ->
                                        device.get(DeviceFact.L2_BYTES).orElse(0L))
                                .max()
                                .orElse(0)
                + 12_347;
        try {
            collector.fillScratch(flushBytes, limit);
        } catch (UnavailableException e) {
            throw new IllegalStateException("L2 can't be flushed: " + e.getMessage(), e);
        }
    }

    private boolean isOwn(Row row) {
        return flushBytes != Row.ABSENT && row.kind() != RowKind.COPY && row.get(Column.BYTES) == flushBytes;
    }

    /** Starts hardware counters. It must follow a cut, or the opening. */
    public Counting count(CounterPlan plan) throws UnavailableException {
        return collector.count(plan, limit);
    }

    public Counting.Result stop(Counting counting) throws UnavailableException {
        return counting.stop(limit);
    }

    /** Brings the sink up to date for the last time. It must be called once. */
    public Cut close() {
        try {
            Cut cut = cutTo(RowSink.DISCARD);
            sampleAfter(startNanos(), cut);
            return cut;
        } finally {
            try {
                if (sampling != null) {
                    sampling.stop();
                }
            } finally {
                OPEN.release(() -> {});
            }
        }
    }

    private Cut cutTo(RowSink next) {
        long entered = System.nanoTime();
        Collector.Edge edge = collector.edge(next, limit);
        return new Cut(entered, System.nanoTime(), edge);
    }
}
