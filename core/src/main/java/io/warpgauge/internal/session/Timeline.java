package io.warpgauge.internal.session;

import io.warpgauge.internal.analysis.Synchronizations;
import io.warpgauge.internal.spi.Collector;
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
import java.util.List;
import java.util.Map;

/** The events and cuts of one open window, from which the profile of any part of it can be made. */
final class Timeline {
    /** The point at which a profile starts. */
    record Start(long nanos, int firstCut, RowStore.Mark mark) {}

    private final Gpu gpu;
    private final Origin origin;
    private final RowStore rows = new RowStore();
    private final List<Window.Cut> cuts = new ArrayList<>();
    private final Window window;

    Timeline(Gpu gpu, Settings settings, Origin origin) {
        this.gpu = gpu;
        this.origin = origin;
        window = Window.open(gpu, settings, origin.name(), rows);
    }

    Start beginning() {
        return new Start(window.startNanos(), 0, RowStore.Mark.BEGINNING);
    }

    void add(Row row) {
        rows.accept(row);
    }

    /** Waits for the work so far, and returns the start of what follows. */
    Start startPart() {
        cuts.add(window.cut());
        RowStore.Mark mark = rows.mark();
        return new Start(resume(), cuts.size(), mark);
    }

    /** Waits for the work so far, and returns its profile. */
    ProfileData since(Start start, Collection<Row> openRanges) {
        cuts.add(window.cut());
        ProfileData data = assemble(start, rows.copySince(start.mark()), openRanges);
        resume();
        return data;
    }

    ProfileData close(Collection<Row> openRanges) {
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
