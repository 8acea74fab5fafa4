package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time in which all the process's GPU events go to one sink: a test, a session or a JMH iteration. One is
 * open at a time, and one thread at a time may cut it.
 */
public final class Window {
    private static final String COUNTED =
            "times aren't measured in a profile that has hardware counters, which distort them. Use a measure of its own";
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
    private final Edges edges;
    private final Assembler assembler;
    private final RowSink sink;
    private final Duration limit;
    private final @Nullable Sampling sampling;
    private final OpenRanges ranges;
    private final List<Cut> cuts = new ArrayList<>();
    private long startNanos;

    /** The ranges, NVTX's too, that were open at the last cut. */
    private List<Row> unended = List.of();

    private @Nullable CounterScope counters;

    private Window(Gpu gpu, Settings settings, Origin origin, RowSink sink) {
        this.sink = sink;
        collector = gpu.collector().get();
        edges = gpu.edges();
        assembler = new Assembler(gpu, origin);
        ranges = new OpenRanges(sink);
        limit = settings.get(Setting.SYNC_TIMEOUT_SECONDS);
        edges.edge(sink, limit);
        int periodMillis = settings.get(Setting.SAMPLE_MILLIS);
        sampling = gpu.sampler().isPresent() && periodMillis > 0
                ? Sampling.start(gpu.sampler().get(), sink, periodMillis)
                : null;
        startNanos = System.nanoTime();
    }

    public static Window open(Gpu gpu, Settings settings, Origin origin, RowSink sink) {
        failIfOpenOnThisThread();
        OPEN.acquire(origin.name(), settings.get(Setting.LOCK_TIMEOUT_SECONDS));
        try {
            return new Window(gpu, settings, origin, sink);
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
        return startNanos;
    }

    public OpenRanges ranges() {
        return ranges;
    }

    int cutCount() {
        return cuts.size();
    }

    List<Cut> cutsFrom(int first) {
        return List.copyOf(cuts.subList(first, cuts.size()));
    }

    Cut lastCut() {
        return cuts.get(cuts.size() - 1);
    }

    /** Waits for the GPU, and brings the sink up to date. The measured code stopped at the given time. */
    Cut cut(long enteredNanos) {
        return cutTo(sink, enteredNanos);
    }

    /** Only waits for the GPU, and returns {@link Collector.Mark#call}. The next cut brings the events. */
    long mark(long enteredNanos) {
        Cut cut = addCut(enteredNanos);
        Collector.Mark mark = collector.mark(limit);
        cut.losses.addAll(mark.losses());
        return mark.call();
    }

    /** Says that the measured code goes on now, so that all that the harness did since the last cut is left out too. */
    long resume() {
        if (cuts.isEmpty()) {
            startNanos = System.nanoTime();
            return startNanos;
        }
        Cut last = lastCut();
        last.leftNanos = System.nanoTime();
        return last.leftNanos;
    }

    /** Reads the sensors at the cut that ends a stretch. */
    void sampleAfter(long stretchStartNanos, Cut cut) {
        if (sampling != null) {
            sampling.sampleAfter(stretchStartNanos, cut.hadWork());
        }
    }

    /** Evicts the L2 cache of the device that was used last. It must follow a cut or a mark. */
    void flushL2() {
        long largest = collector.devices().stream()
                .mapToLong(device -> device.get(DeviceFact.L2_BYTES).orElse(0L))
                .max()
                .orElse(0);
        try {
            collector.fillScratch(2 * largest, limit);
        } catch (UnavailableException e) {
            throw new IllegalStateException("L2 can't be flushed: " + e.getMessage(), e);
        }
    }

    /**
     * Starts hardware counters. It must follow a cut or the opening, and the measured code must follow it at once.
     *
     * @throws IllegalArgumentException if a metric is unknown, or if they need several passes
     */
    public CounterScope count(CounterPlan plan) {
        if (isCounting()) {
            throw new IllegalStateException("measureCounters was called inside measureCounters");
        }
        try {
            counters = new CounterScope(Measured.of(collector.count(plan, limit)));
        } catch (UnavailableException e) {
            counters = new CounterScope(Measured.absent(e.getMessage()));
        } finally {
            resume();
        }
        // What the profiler did to set itself up stays out of the measurement.
        cut(resume());
        counters.begin();
        resume();
        return counters;
    }

    private boolean isCounting() {
        return counters != null && counters.isRunning();
    }

    /**
     * Brings the sink up to date for the last time. It must be called once. Even if it throws, {@link #whole} then has
     * what was recorded.
     */
    public void close(long enteredNanos) {
        try {
            if (counters != null) {
                counters.stop();
            }
            sampleAfter(startNanos, cutTo(RowSink.DISCARD, enteredNanos));
        } finally {
            try {
                ranges.stop();
                if (sampling != null) {
                    sampling.stop();
                }
            } finally {
                OPEN.release(() -> {});
            }
        }
    }

    /** Returns how long the device work went on after the code had stopped for the last cut. */
    public long overhangNanos() {
        return lastCut().settledNanos() - lastCut().enteredNanos;
    }

    /** Returns the profile of these events, from the opening to the last cut. */
    public ProfileData whole(Map<RowKind, Table> tables) {
        return part(startNanos, 0, tables);
    }

    /** Returns the profile of these events, from a time and the cut after it to the last cut. */
    ProfileData part(long fromNanos, int firstCut, Map<RowKind, Table> tables) {
        return assemble(Intervals.of(fromNanos, lastCut().settledNanos()), cutsFrom(firstCut), tables);
    }

    /** A range that is still open owns its work so far. */
    ProfileData assemble(Intervals span, List<Cut> covered, Map<RowKind, Table> tables) {
        for (Row range : unended) {
            long from = Math.max(range.get(Column.START), startNanos);
            if (!span.isEmpty() && from <= span.lastEnd()) {
                tables.computeIfAbsent(RowKind.RANGE, Table::new)
                        .add(range.copy().span(from, Math.max(from, Math.min(span.lastEnd(), lastCut().enteredNanos))));
            }
        }
        return assembler.assemble(span, covered, tables);
    }

    private Cut addCut(long enteredNanos) {
        Cut cut = new Cut(enteredNanos);
        cuts.add(cut);
        if (isCounting()) {
            cut.missing.put(Capability.TIMING, COUNTED);
        }
        return cut;
    }

    private Cut cutTo(RowSink next, long enteredNanos) {
        Cut cut = addCut(enteredNanos);
        try {
            unended = ranges.stillOpen();
            Collector.Edge edge = edges.edge(next, limit);
            unended.addAll(edge.openRanges());
            cut.workEnded(edge.lastWorkEndNanos());
            cut.losses.addAll(edge.losses());
            cut.missing.putAll(edge.unseen());
            cut.clock = edge.clock();
            return cut;
        } catch (RuntimeException | Error e) {
            cut.losses.add(Loss.unknown(String.valueOf(e.getMessage())));
            throw e;
        } finally {
            resume();
        }
    }
}
