package io.warpgauge.internal.recording;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.Intervals;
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

/**
 * A stretch of time in which all the process's GPU events go to one sink: a test, a session or a JMH iteration. One is
 * open at a time, and one thread at a time may make its edges.
 */
public final class Window {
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
    private final Assembler assembler;
    private final Duration limit;
    private final Probes probes;
    private final List<Cut> cuts = new ArrayList<>();
    private long startNanos;

    /** The ranges that were open at the last full edge. */
    private List<Row> unended = List.of();

    private Window(Gpu gpu, Settings settings, Origin origin, RowSink sink) {
        collector = gpu.collector().get();
        assembler = new Assembler(gpu, origin);
        limit = settings.get(Setting.SYNC_TIMEOUT_SECONDS);
        probes = new Probes(gpu, settings, sink, edge -> {});
        probes.start();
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
        return probes.ranges;
    }

    int cutCount() {
        return cuts.size();
    }

    List<Cut> cutsFrom(int first) {
        return List.copyOf(cuts.subList(first, cuts.size()));
    }

    /** Makes all the time since an earlier cut the harness's. What was lost in it stays lost. */
    void forgetCutsFrom(int first) {
        List<Cut> forgotten = cuts.subList(first, cuts.size());
        forgotten.forEach(cut -> cuts.get(first - 1).losses.addAll(cut.losses));
        forgotten.clear();
        resume();
    }

    Cut lastCut() {
        return cuts.get(cuts.size() - 1);
    }

    /** Makes an edge, and returns its cut. If that throws, the cut has the loss. */
    Cut edge(Cut cut) {
        cuts.add(cut);
        try {
            probes.edge(cut);
            return cut;
        } finally {
            unended = cut.depth == Collector.Depth.FULL ? cut.openRanges : unended;
            resume();
        }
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

    /** Evicts the L2 cache of the device that was used last. It must follow a wait for it. */
    void flushL2() {
        long largest = collector.about().devices().stream()
                .mapToLong(device -> device.get(DeviceFact.L2_BYTES).orElse(0L))
                .max()
                .orElse(0);
        try {
            collector.instruments().fillScratch(2 * largest, limit);
        } catch (UnavailableException e) {
            throw new IllegalStateException("L2 can't be flushed: " + e.getMessage(), e);
        }
    }

    /**
     * Starts hardware counters. It must follow a full edge or the opening, and the measured code must follow it at once.
     *
     * @throws IllegalArgumentException if a metric is unknown, or if they need several passes
     */
    public CounterScope count(CounterPlan plan) {
        return count(plan, true);
    }

    CounterScope count(CounterPlan plan, boolean erasesTimes) {
        CounterScope counters;
        try {
            counters = probes.counters.prepare(plan, erasesTimes);
        } finally {
            resume();
        }
        // What the profiler did to set itself up stays out of the measurement.
        edge(Cut.at(Collector.Depth.FULL, resume()));
        counters.begin();
        resume();
        return counters;
    }

    /**
     * Brings the sink up to date for the last time. It must be called once. Even if it throws, {@link #whole} then has
     * what was recorded.
     */
    public void close(long enteredNanos) {
        try {
            edge(Cut.last(startNanos, enteredNanos));
        } finally {
            OPEN.release(() -> {});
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
}
