package io.warpgauge.internal.recording;

import io.warpgauge.Measured;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Joiner;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events of one session's window, from which the profile of any part of it can be made. */
final class Timeline {
    /** The point at which a profile starts. */
    record Start(
            long nanos,
            int firstCut,
            RowStore.Mark mark,
            @Nullable Counted counted) {}

    record Counted(CounterPlan plan, CounterScope scope) {}

    final RowStore rows = new RowStore(RowStore.MOST_FOR_ANALYSIS);
    final Tap tap = new Tap(rows);
    final Window window;
    private final Map<List<Object>, Row> declarations = new LinkedHashMap<>();
    private final Joiner guestsWork;

    @Nullable
    Guests guests;

    private List<Loss> guestsAtLarge = List.of();
    long countedRanges;
    /** Whether every kernel is being counted, from one profile to the next. */
    private boolean countsBody;

    private @Nullable BodyCounter body;
    private String bodyRefusal = "";
    private long chargedOverflow;

    Timeline(Gpu gpu, Settings settings, Origin origin) {
        guestsWork = new Joiner(rows, origin, gpu.collector().get().about().devices());
        window = Window.open(gpu, settings, origin, tap);
        window.ranges().receiveAll();
        window.resume();
    }

    Start beginning() {
        return new Start(window.startNanos(), 0, RowStore.Mark.BEGINNING, null);
    }

    /** Starts counting every kernel. It must follow the opening or a full edge. */
    void countBody() {
        countsBody = true;
        resumeBody();
    }

    /** Leaves the counting to what follows, from the next edge on. */
    void stopCountingBody() {
        countsBody = false;
        bodyRefusal = "";
    }

    private void resumeBody() {
        if (countsBody) {
            BodyCounter next = new BodyCounter(this);
            bodyRefusal = next.refusal();
            countsBody = bodyRefusal.isEmpty();
            body = countsBody ? next : null;
        }
    }

    /** Makes an edge, before which the body's counters stop, so that its kernels are among the rows. */
    private void settlingBody(Runnable edge) {
        BodyCounter ending = body;
        body = null;
        try {
            if (ending != null) {
                ending.end();
            }
        } finally {
            try {
                edge.run();
            } finally {
                if (ending != null) {
                    ending.settle(window.lastCut());
                } else if (!bodyRefusal.isEmpty()) {
                    window.lastCut().missing.put(Capability.COUNTERS, bodyRefusal);
                }
            }
        }
    }

    void declare(Row row) {
        declarations.put(List.of(row.kind(), row.name()), row);
    }

    /** Waits for the work so far, and returns the start of what follows. */
    Start startPart(@Nullable CounterPlan plan) {
        if (plan != null) {
            stopCountingBody();
        }
        edge(Cut.at(Collector.Depth.FULL, System.nanoTime()));
        resumeBody();
        Counted counted = plan == null ? null : new Counted(plan, window.count(plan));
        RowStore.Mark mark = rows.mark();
        int firstCut = window.cutCount();
        return new Start(window.resume(), firstCut, mark, counted);
    }

    /** Waits for the work so far, and returns its profile. The measured code stopped at the given time. */
    ProfileData since(Start start, long endNanos) {
        Counted counted = start.counted();
        if (counted != null) {
            counted.scope().end();
        }
        Cut cut = edge(Cut.ending(start.nanos(), endNanos));
        if (counted != null) {
            Map<RowKind, Table> tables = rows.copySince(start.mark());
            Table kernels = Table.in(tables, RowKind.KERNEL);
            Measured<List<CounterRows.Counted>> ranges =
                    CounterRows.match(counted.plan(), counted.scope(), kernels, Table.in(tables, RowKind.API_CALL));
            ranges.orElse(List.of())
                    .forEach(range ->
                            CounterRows.add(range, counted.plan().perKernel(), kernels, countedRanges++, rows));
            if (!ranges.isPresent()) {
                cut.missing.put(Capability.COUNTERS, ranges.reason());
            }
            chargeOverflow();
        }
        ProfileData data = window.part(start.nanos(), start.firstCut(), withDeclarations(rows.copySince(start.mark())));
        resumeBody();
        window.resume();
        return withGuests(data);
    }

    /** Notes that all since the start was repeating, and that the user's code goes on now. */
    void markRepeating(Start start) {
        LongSummaryStatistics calls = new LongSummaryStatistics();
        rows.forEachBetween(start.mark(), rows.mark(), (table, row) -> {
            if (table.has(row, Column.CORRELATION)) {
                calls.accept(table.correlation(row));
            }
        });
        Row row = new Row().reset(RowKind.REPEATING).span(start.nanos(), window.resume());
        rows.accept(
                calls.getCount() == 0
                        ? row
                        : row.set(Column.FIRST_CALL, calls.getMin()).set(Column.LAST_CALL, calls.getMax()));
    }

    /** Frees the counters if the work under them threw. A cut first marks that stretch as one without times. */
    void abandon(Start start) {
        if (start.counted() != null && start.counted().scope().isRunning()) {
            try {
                edge(Cut.at(Collector.Depth.FULL, System.nanoTime()));
            } catch (IllegalStateException reportedAtTheNextCut) {
                // What the work threw matters more.
            }
            start.counted().scope().stop();
            window.resume();
        }
    }

    /** Makes a full edge, which also brings the guests' work. */
    Cut edge(Cut cut) {
        settlingBody(() -> window.edge(cut));
        collectGuests(false);
        chargeOverflow();
        return cut;
    }

    /** Closes the window. Even if that throws, {@link #takeWhole} then has what was recorded. */
    void close() {
        long enteredNanos = System.nanoTime();
        settlingBody(() -> window.close(enteredNanos));
    }

    ProfileData takeWhole() {
        collectGuests(true);
        if (guests != null) {
            guests.close();
        }
        chargeOverflow();
        return withGuests(window.whole(withDeclarations(rows.take())));
    }

    private void collectGuests(boolean isLast) {
        if (guests != null) {
            guestsAtLarge = guests.collect(guestsWork, isLast);
            window.lastCut().losses.addAll(guestsWork.takeLosses());
            guestsWork.missing().forEach(window.lastCut().missing::putIfAbsent);
            window.resume();
        }
    }

    /** A guest that is still running makes this profile incomplete, but not a later one that has its work. */
    private ProfileData withGuests(ProfileData data) {
        return guests == null
                ? data
                : new ProfileData(
                        data.origin(),
                        guestsWork.devices(),
                        data.window(),
                        data.tables(),
                        data.missing(),
                        Stream.concat(data.losses().stream(), guestsAtLarge.stream())
                                .toList(),
                        data.clock());
    }

    Map<RowKind, Table> withDeclarations(Map<RowKind, Table> tables) {
        for (Row row : declarations.values()) {
            tables.computeIfAbsent(row.kind(), Table::new).add(row);
        }
        return tables;
    }

    private void chargeOverflow() {
        long refused = rows.refused();
        if (refused > chargedOverflow) {
            window.lastCut()
                    .losses
                    .add(
                            new Loss(
                                    refused - chargedOverflow,
                                    "this JVM's heap had room for only " + Units.count(rows.size())
                                            + " records of one test or session. Do less GPU work in it, raise -Xmx, or set warpgauge.detail=lean"));
            chargedOverflow = refused;
        }
    }
}
