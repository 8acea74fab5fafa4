package io.warpgauge.internal.recording;

import io.warpgauge.internal.figures.Search;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The repeats of one piece of work. Between two, the GPU is only waited for, so that it has no time to cool. Their records
 * are flushed and decoded in batches, and shared out by correlation id, which orders calls exactly where times don't.
 */
public final class Series {
    /** A batch is judged throttled or not as a whole, so it must be short. */
    private static final long LONGEST_BATCH_NANOS = 50_000_000;

    /** One run of the work. Its figures are known once its batch has ended. */
    public static final class Repeat {
        private final long startNanos;
        private final Cut end;

        private long firstCall = Row.ABSENT;
        private long lastCall = Row.ABSENT;
        private final Intervals.Builder busy = new Intervals.Builder();
        private long gpuNanos;
        private boolean isSetUp;
        private boolean hadFirstUse;
        private boolean throttled;

        private Repeat(long startNanos, Cut end) {
            this.startNanos = startNanos;
            this.end = end;
        }

        public long startNanos() {
            return startNanos;
        }

        /** Returns the sum of its kernels', copies' and memsets' durations. */
        public long gpuNanos() {
            return gpuNanos;
        }

        /** Returns the time for which any device was working on it. */
        public long busyNanos() {
            return busy.build().totalNanos();
        }

        public long elapsedNanos() {
            return end.settledNanos() - startNanos;
        }

        public boolean hadFirstUse() {
            return hadFirstUse;
        }

        public boolean wasThrottled() {
            return throttled;
        }

        private void add(Table table, int row) {
            long call = table.correlation(row);
            if (call != Row.ABSENT) {
                firstCall = firstCall == Row.ABSENT ? call : Math.min(firstCall, call);
                lastCall = Math.max(lastCall, call);
            }
            if (table.kind().isDeviceWork() && table.isTimed(row)) {
                gpuNanos += table.nanos(row);
                busy.add(table.start(row), table.end(row));
                end.workEnded(table.end(row));
            }
            hadFirstUse |= table.kind() == RowKind.FIRST_USE;
        }
    }

    private record Batch(List<Repeat> repeats, RowStore.Mark from, RowStore.Mark to, List<Cut> cuts) {
        /** A row without a call goes by its time. What comes after the last repeat is that one's. */
        Repeat ownerOf(Table table, int row) {
            long call = table.correlation(row);
            long nanos = table.start(row);
            int after = call == Row.ABSENT
                    ? Search.first(repeats.subList(1, repeats.size()), next -> next.startNanos > nanos)
                    // Ids have 32 bits, and wrap round.
                    : Search.first(
                            repeats.subList(0, repeats.size() - 1), each -> (int) (each.end.nextCall - call) > 0);
            return repeats.get(after);
        }
    }

    private final Timeline timeline;
    private final Window window;
    private final boolean flushL2;
    final @Nullable Runnable setUp;
    /** The counters of the launches of each repeat that has any. */
    final Map<Repeat, Table> counters = new LinkedHashMap<>();

    String whyUncounted = "";
    boolean measuresItself;
    private final List<Batch> batches = new ArrayList<>();
    private final List<Repeat> pending = new ArrayList<>();
    private RowStore.Mark mark;
    private int firstCut;

    /** It must follow a cut. */
    Series(Timeline timeline, boolean flushL2, @Nullable Runnable setUp) {
        this.timeline = timeline;
        this.setUp = setUp;
        this.flushL2 = flushL2;
        window = timeline.window;
        mark = timeline.rows.mark();
        firstCut = window.cutCount();
    }

    /** Returns when the repeat, or the set-up before it, starts. */
    long start(boolean isSetUp) {
        if (flushL2 && !isSetUp) {
            window.flushL2();
        }
        return window.resume();
    }

    /** Waits for its work, and returns whether more may follow in the same batch. */
    boolean end(boolean isSetUp, long startNanos, long endNanos) {
        Cut cut = window.edge(Cut.at(Collector.Depth.WAIT, endNanos));
        Repeat repeat = new Repeat(startNanos, cut);
        repeat.isSetUp = isSetUp;
        pending.add(repeat);
        return cut.nextCall != Row.ABSENT
                && (isSetUp || System.nanoTime() - pending.get(0).startNanos < LONGEST_BATCH_NANOS);
    }

    List<Repeat> endBatch() {
        timeline.edge(Cut.ending(pending.get(0).startNanos, window.resume()));
        Batch batch = new Batch(List.copyOf(pending), mark, timeline.rows.mark(), window.cutsFrom(firstCut));
        pending.clear();
        batches.add(batch);
        mark = batch.to();
        firstCut = window.cutCount();

        timeline.rows.forEachBetween(batch.from(), batch.to(), (table, row) -> {
            if (table.kind() != RowKind.SAMPLE) {
                batch.ownerOf(table, row).add(table, row);
            } else if (table.has(row, Column.THROTTLE_MASK)
                    && !Sensors.throttleReasons(table.get(row, Column.THROTTLE_MASK))
                            .isEmpty()) {
                batch.repeats().forEach(repeat -> repeat.throttled = true);
            }
        });
        return batch.repeats().stream().filter(repeat -> !repeat.isSetUp).toList();
    }

    /** Returns whether more repeats may well fit among the records that the session can keep. */
    public boolean hasRoom() {
        return timeline.rows.size() < RowStore.MOST_FOR_ANALYSIS / 2;
    }

    /** Returns these as one profile. Marked with a name, they are told apart in it, and in whatever the sink makes. */
    ProfileData profileOf(List<Repeat> repeats, Optional<String> markedAs, RowSink alsoMarked) {
        RowStore rows = new RowStore();
        for (Repeat repeat : markedAs.isPresent() ? repeats : List.<Repeat>of()) {
            Row row = new Row()
                    .reset(RowKind.REPEAT)
                    .name(markedAs.orElseThrow())
                    .span(repeat.startNanos, repeat.end.settledNanos())
                    .set(Column.FIRST_CALL, repeat.firstCall)
                    .set(Column.LAST_CALL, repeat.lastCall);
            alsoMarked.accept(row);
            rows.accept(row);
        }
        return profileOf(repeats, rows);
    }

    private ProfileData profileOf(List<Repeat> repeats, RowStore rows) {
        Set<Repeat> chosen = new HashSet<>(repeats);
        Intervals.Builder spans = new Intervals.Builder();
        repeats.forEach(repeat -> spans.add(repeat.startNanos, repeat.end.settledNanos()));
        Intervals span = spans.build();

        List<Cut> cuts = new ArrayList<>();
        Row scratch = new Row();
        for (Batch batch : batches) {
            boolean wanted = !Collections.disjoint(chosen, batch.repeats());
            if (wanted) {
                cuts.addAll(batch.cuts());
            }
            boolean isWhole = chosen.containsAll(batch.repeats());
            timeline.rows.forEachBetween(batch.from(), batch.to(), (table, row) -> {
                boolean belongs = switch (table.kind()) {
                    case SAMPLE -> wanted;
                    // These can begin in one repeat and end in a later one.
                    case RANGE, PAUSE ->
                        table.isTimed(row)
                                && !span.clip(table.start(row), table.end(row)).isEmpty();
                    default -> isWhole || (wanted && chosen.contains(batch.ownerOf(table, row)));
                };
                if (belongs) {
                    rows.accept(table.load(row, scratch));
                }
            });
        }
        counters.forEach((repeat, table) -> {
            if (chosen.contains(repeat)) {
                table.rows().forEach(row -> rows.accept(table.load(row, scratch)));
            }
        });
        if (!whyUncounted.isEmpty() && !cuts.isEmpty()) {
            cuts.get(0).missing.put(Capability.COUNTERS, whyUncounted);
        }
        return window.assemble(span, cuts, timeline.withDeclarations(rows.take()));
    }
}
