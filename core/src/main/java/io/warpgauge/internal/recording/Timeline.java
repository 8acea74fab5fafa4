package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The events and cuts of one open window, from which the profile of any part of it can be made. */
final class Timeline {
    /**
     * The point at which a profile starts.
     *
     * @param counters what is counted from here, if anything
     */
    record Start(
            long nanos,
            int firstCut,
            RowStore.Mark mark,
            @Nullable CounterPlan counters) {}

    private static final String COUNTED =
            "times aren't measured in a profile that has hardware counters, which distort them. Use a measure of its own";

    private final Gpu gpu;
    private final Origin origin;
    private final RowStore rows = new RowStore();
    private final List<Window.Cut> cuts = new ArrayList<>();
    private final Window window;
    private final Map<List<Object>, Row> declarations = new LinkedHashMap<>();
    final PoolWatch pools;
    private final Optional<SafepointWatch> safepoints;
    private Measured<Counting> counting = Measured.absent("");
    private long countedRanges;
    /** The last cut that ended a stretch under counters, and the last at which counters were refused. */
    private int lastCountedCut = -1;

    private int lastRefusedCut = -1;
    private String refusal = "";

    Timeline(Gpu gpu, Settings settings, Origin origin) {
        this.gpu = gpu;
        this.origin = origin;
        // Started first, since its first use in a JVM takes time.
        safepoints = gpu.collector().get().missing().containsKey(Capability.JVM_PAUSES)
                ? Optional.empty()
                : Optional.of(SafepointWatch.start(rows));
        try {
            window = Window.open(gpu, settings, origin.name(), rows);
        } catch (RuntimeException | Error e) {
            safepoints.ifPresent(SafepointWatch::stop);
            throw e;
        }
        pools = PoolWatch.start(rows);
    }

    Start beginning() {
        return new Start(window.startNanos(), 0, RowStore.Mark.BEGINNING, null);
    }

    void declare(Row row) {
        declarations.put(List.of(row.kind(), row.name()), row);
    }

    void add(Row row) {
        rows.accept(row);
    }

    /** Waits for the work so far, and returns the start of what follows. */
    Start startPart(@Nullable CounterPlan counters) {
        if (counters != null && counting.isPresent()) {
            throw new IllegalStateException("measureCounters was called inside measureCounters");
        }
        cut();
        if (counters != null) {
            startCounting(counters);
        }
        pools.read();
        RowStore.Mark mark = rows.mark();
        return new Start(resume(), cuts.size(), mark, counters);
    }

    void flushL2() {
        cut();
        try {
            window.flushL2();
        } finally {
            resume();
        }
    }

    private void startCounting(CounterPlan plan) {
        try {
            counting = Measured.of(window.count(plan));
        } catch (UnavailableException e) {
            counting = Measured.absent(e.getMessage());
        } finally {
            resume();
        }
        // What the profiler did to set itself up stays out of the measurement.
        cut();
    }

    /** Waits for the work so far, and returns its profile. */
    ProfileData since(Start start, Collection<Row> openRanges) {
        pools.read();
        window.sampleAfter(start.nanos(), cut());
        if (start.counters() != null) {
            endCounting(start.counters(), start);
        }
        ProfileData data = assemble(start, rows.copySince(start.mark()), openRanges);
        resume();
        return data;
    }

    private void endCounting(CounterPlan plan, Start start) {
        Measured<Counting> ending = counting;
        counting = Measured.absent("");
        String problem = ending.reason();
        if (ending.isPresent()) {
            try {
                Counting.Result result = window.stop(ending.get());
                Table kernels = rows.copySince(start.mark()).getOrDefault(RowKind.KERNEL, new Table(RowKind.KERNEL));
                CounterRows.add(plan, result, kernels, countedRanges, rows);
                countedRanges += result.ranges().size();
            } catch (UnavailableException e) {
                problem = e.getMessage();
            }
        }
        if (!problem.isEmpty()) {
            refusal = problem;
            lastRefusedCut = cuts.size() - 1;
        }
    }

    /** Frees the counters if the work under them threw. What it threw matters more than any error in that. */
    void abandonCounting() {
        Measured<Counting> ending = counting;
        counting = Measured.absent("");
        if (ending.isPresent()) {
            lastCountedCut = cuts.size();
            try {
                window.stop(ending.get());
            } catch (UnavailableException | IllegalStateException unwanted) {
                // The values aren't needed, and a breakdown is reported at the next cut.
            }
        }
    }

    private Window.Cut cut() {
        Window.Cut cut = window.cut();
        safepoints.ifPresent(SafepointWatch::poll);
        cuts.add(cut);
        if (counting.isPresent()) {
            lastCountedCut = cuts.size() - 1;
        }
        return cut;
    }

    ProfileData close(Collection<Row> openRanges) {
        abandonCounting();
        pools.stop();
        safepoints.ifPresent(SafepointWatch::stop);
        try {
            cuts.add(window.close());
        } catch (IllegalStateException e) {
            long now = System.nanoTime();
            cuts.add(new Window.Cut(
                    now,
                    now,
                    new Collector.Edge(
                            Row.ABSENT, List.of(Loss.unknown(String.valueOf(e.getMessage()))), ClockFit.EXACT)));
            throw new BrokenWindowException(e, assemble(beginning(), rows.take(), openRanges));
        }
        return assemble(beginning(), rows.take(), openRanges);
    }

    /** Stretches the last cut to now, so that the harness's own work since then is left out of the window too. */
    private long resume() {
        Window.Cut last = cuts.get(cuts.size() - 1);
        long now = System.nanoTime();
        cuts.set(cuts.size() - 1, new Window.Cut(last.enteredNanos(), now, last.edge()));
        return now;
    }

    private ProfileData assemble(Start start, Map<RowKind, Table> tables, Collection<Row> openRanges) {
        List<Window.Cut> covered = cuts.subList(start.firstCut(), cuts.size());
        Window.Cut last = covered.get(covered.size() - 1);
        for (Row range : openRanges) {
            tables.computeIfAbsent(RowKind.RANGE, Table::new).add(range.copy().set(Column.END, last.enteredNanos()));
        }
        declarations
                .values()
                .forEach(row -> tables.computeIfAbsent(row.kind(), Table::new).add(row));
        Synchronizations.reconcile(tables);

        Intervals.Builder flushes = new Intervals.Builder();
        List<Loss> losses = new ArrayList<>();
        ClockFit clock = ClockFit.EXACT;
        for (Window.Cut cut : covered) {
            flushes.add(cut.settledNanos(), cut.leftNanos());
            losses.addAll(cut.edge().losses());
            clock = clock.then(cut.edge().clock());
        }
        // Work is never discarded for its times. Where they fall outside the window, the window takes them in.
        Intervals work = Intervals.of(ProfileData.workTables(tables));
        long from = work.isEmpty() ? start.nanos() : Math.min(start.nanos(), work.start(0));
        Intervals counted =
                Intervals.of(from, last.settledNanos()).minus(flushes.build()).plus(work);

        Collector collector = gpu.collector().get();
        Map<Capability, String> missing = new HashMap<>(collector.missing());
        if (!gpu.sampler().isPresent()) {
            missing.put(Capability.TELEMETRY, gpu.sampler().reason());
        }
        if (lastCountedCut >= start.firstCut()) {
            missing.put(Capability.TIMING, COUNTED);
        }
        if (lastRefusedCut >= start.firstCut()) {
            missing.put(Capability.COUNTERS, refusal);
        }
        return new ProfileData(origin, collector.devices(), counted, tables, missing, losses, clock);
    }

    /** The window could not be closed properly. It carries what had been recorded. */
    static final class BrokenWindowException extends IllegalStateException {
        private static final long serialVersionUID = 1;

        final transient ProfileData partial;

        BrokenWindowException(IllegalStateException cause, ProfileData partial) {
            super(cause.getMessage(), cause);
            this.partial = partial;
        }
    }
}
