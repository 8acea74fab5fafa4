package io.warpgauge.internal.recording;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuWork;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session's life, with or without a GPU: it keeps measurements, repeats and ranges in order. */
public final class Recording {
    private static final String NO_GUESTS_IN_REPEATS =
            "A session can't both repeat work and include child JVMs, whose work no repeat would count. Use measure.";

    private final @Nullable Timeline timeline;
    private final ProfileData nothing;
    private final @Nullable TestScope scope;
    private final List<String> remarks = new ArrayList<>();
    private @Nullable Thread measuring;
    private int measuringDepth;
    private boolean hasRepeated;
    private volatile @Nullable ProfileData whole;
    private int seriesCount;
    private boolean keepsCounts;
    private boolean isReplaying;
    private @Nullable Series inBatch;
    private BiPredicate<Integer, Supplier<ProfileData>> looksSlower = (series, repeats) -> false;

    private Recording(Gpu gpu, Settings settings, String name, @Nullable TestScope scope) {
        this.scope = scope;
        Origin origin = Origin.live(
                name,
                Shortfall.areFailures(settings),
                gpu.collector()
                        .map(collector -> collector.about().environment())
                        .orElse(Map.of()));
        nothing = ProfileData.unavailable(
                origin,
                gpu.collector().isPresent()
                        ? "the session broke down"
                        : gpu.collector().reason());
        timeline = gpu.collector().isPresent() ? new Timeline(gpu, settings, origin) : null;
    }

    /** Opens the window. The scope is that of the test which it is for, if any. */
    public static Recording start(Gpu gpu, Settings settings, String name, @Nullable TestScope scope) {
        return new Recording(gpu, settings, name, scope);
    }

    public @Nullable TestScope scope() {
        return scope;
    }

    public boolean isAvailable() {
        return timeline != null;
    }

    public <E extends Throwable> ProfileData measure(GpuWork<E> work) throws E {
        return measure(null, work);
    }

    /** Measures the work, under counters if there is a plan. */
    public <E extends Throwable> ProfileData measure(@Nullable CounterPlan counters, GpuWork<E> work) throws E {
        beginMeasuring("measure");
        Timeline.Start start = null;
        try {
            start = startPart(counters);
            work.run();
            return endPart(start, System.nanoTime());
        } finally {
            stopMeasuring(start);
        }
    }

    private synchronized void beginRepeating() {
        if (timeline != null && timeline.guests != null) {
            throw new IllegalStateException(NO_GUESTS_IN_REPEATS);
        }
        beginMeasuring("repeat");
        hasRepeated = true;
    }

    private synchronized void beginMeasuring(String method) {
        requireOpen(method);
        if (isReplaying) {
            throw new IllegalStateException(
                    method + " was called inside work that is being run again under hardware counters");
        }
        if (measuring != null && measuring != Thread.currentThread()) {
            throw new IllegalStateException(method + " was called while thread " + measuring.getName()
                    + " is measuring. A measurement covers every thread, so run both inside one.");
        }
        measuring = Thread.currentThread();
        measuringDepth++;
    }

    private synchronized Timeline.@Nullable Start startPart(@Nullable CounterPlan counters) {
        requireOpen("measure");
        if (inBatch != null) {
            inBatch.measuresItself = true;
        }
        return timeline == null ? null : timeline.startPart(counters);
    }

    private synchronized ProfileData endPart(Timeline.@Nullable Start start, long endNanos) {
        requireStillOpen("measure");
        return timeline == null || start == null ? nothing : timeline.since(start, endNanos);
    }

    private synchronized void stopMeasuring(Timeline.@Nullable Start start) {
        if (--measuringDepth == 0) {
            measuring = null;
        }
        if (timeline != null && start != null && whole == null) {
            timeline.abandon(start);
        }
    }

    /** Waits for the GPU, and returns everything so far. Once stopped, it returns the whole session. */
    public synchronized ProfileData data() {
        if (whole != null) {
            return whole;
        }
        if (isReplaying) {
            throw new IllegalStateException("profile was called while work is being run again under hardware counters");
        }
        return timeline == null ? nothing : timeline.since(timeline.beginning(), System.nanoTime());
    }

    /** Runs a whole call of repeat or interleave, and marks all that it does, so that the rest of the session can be told from it. */
    public <T, E extends Throwable> T repeating(Repeating<T, E> call) throws E {
        Timeline.Start start = startRepeating();
        try {
            return call.run();
        } finally {
            endRepeating(start);
        }
    }

    /** A whole call of repeat or interleave. */
    public interface Repeating<T, E extends Throwable> {
        T run() throws E;
    }

    private synchronized Timeline.@Nullable Start startRepeating() {
        beginMeasuring("repeat");
        try {
            if (timeline != null) {
                timeline.stopCountingBody();
            }
            return startPart(null);
        } finally {
            stopMeasuring(null);
        }
    }

    private synchronized void endRepeating(Timeline.@Nullable Start start) {
        if (timeline != null && start != null && whole == null) {
            timeline.markRepeating(start);
            if (keepsCounts && measuringDepth == 0) {
                timeline.edge(Cut.at(Collector.Depth.FULL, System.nanoTime()));
                timeline.countBody();
            }
        }
    }

    /** Begins repeating. It must follow a measurement, and until {@link #repeating} ends all time but the work's is the harness's. */
    public synchronized Series beginSeries(boolean flushL2, @Nullable Runnable setUp) {
        requireOpen("repeat");
        return new Series(requireNonNull(timeline), flushL2, setUp);
    }

    /** Runs the work at least once and at most so many times, and returns those repeats. */
    public <E extends Throwable> List<Series.Repeat> runBatch(Series series, int most, GpuWork<E> work) throws E {
        beginRepeating();
        try {
            List<Series.Repeat> repeats = new ArrayList<>();
            Runnable setUp = series.setUp;
            int made = 0;
            do {
                if (Thread.currentThread().isInterrupted()) {
                    throw new IllegalStateException("Interrupted while repeating the work");
                }
                if (setUp != null && !step(series, true, setUp::run)) {
                    repeats.addAll(endBatch(series));
                }
            } while (step(series, false, work) && ++made < most);
            repeats.addAll(endBatch(series));
            return repeats;
        } finally {
            stopMeasuring(null);
        }
    }

    private <E extends Throwable> boolean step(Series series, boolean isSetUp, GpuWork<E> work) throws E {
        long startNanos;
        synchronized (this) {
            requireStillOpen("repeat");
            inBatch = series;
            startNanos = series.start(isSetUp);
        }
        work.run();
        long endNanos = System.nanoTime();
        synchronized (this) {
            requireStillOpen("repeat");
            inBatch = null;
            return series.end(isSetUp, startNanos, endNanos);
        }
    }

    private synchronized List<Series.Repeat> endBatch(Series series) {
        requireStillOpen("repeat");
        return series.endBatch();
    }

    /** Has each kernel's counts recorded for a baseline: by one more run of work that repeats, and else as the work runs. Call it first. */
    public synchronized void keepCounts() {
        keepsCounts = true;
        if (timeline != null) {
            timeline.countBody();
        }
    }

    public synchronized boolean keepsCounts() {
        return keepsCounts;
    }

    /**
     * Runs the work again under counters, and gives their values to the launches of one of its repeats.
     *
     * @return how a pass's launches differed from that repeat's, if they did
     */
    public <E extends Throwable> Optional<String> count(
            Series series, Series.Repeat repeat, CounterPlan plan, GpuWork<E> work) throws E {
        Passes passes = beginPasses(series, repeat, plan);
        try {
            for (boolean more = passes.canBegin(); more; ) {
                if (series.setUp != null) {
                    series.setUp.run();
                }
                if (!whileOpen(passes::begin)) {
                    break;
                }
                work.run();
                more = whileOpen(passes::end);
            }
            synchronized (this) {
                passes.finish();
            }
            return Optional.of(passes.difference).filter(text -> !text.isEmpty());
        } finally {
            endPasses(passes);
        }
    }

    private synchronized Passes beginPasses(Series series, Series.Repeat repeat, CounterPlan plan) {
        Table timed = dataOf(series, List.of(repeat), false).table(RowKind.KERNEL);
        Passes passes = new Passes(requireNonNull(timeline), series, repeat, timed, plan);
        isReplaying = true;
        return passes;
    }

    private synchronized boolean whileOpen(BooleanSupplier step) {
        requireStillOpen("repeat");
        return step.getAsBoolean();
    }

    private synchronized void endPasses(Passes passes) {
        isReplaying = false;
        if (whole == null) {
            passes.close();
        }
    }

    /** Marks these as the series' repeats that count, and returns them as one. */
    public synchronized ProfileData keep(Series series, List<Series.Repeat> kept) {
        requireStillOpen("repeat");
        return series.profileOf(kept, Optional.of("series " + ++seriesCount), requireNonNull(timeline).rows);
    }

    /** Returns these as one profile, as repeats or as plain work. The session's own profiles don't change. */
    public synchronized ProfileData dataOf(Series series, List<Series.Repeat> repeats, boolean asRepeats) {
        requireStillOpen("repeat");
        return series.profileOf(repeats, asRepeats ? Optional.of("series") : Optional.empty(), RowSink.DISCARD);
    }

    /** Sets what tells repeats that should be measured again before they are believed. It is given their series' number too. */
    public synchronized void confirmWhen(BiPredicate<Integer, Supplier<ProfileData>> condition) {
        looksSlower = condition;
    }

    public synchronized boolean looksSlower(Supplier<ProfileData> repeats) {
        return looksSlower.test(seriesCount + 1, repeats);
    }

    /** Keeps a line, unless it is empty, for the test's output. */
    public synchronized void remark(String line) {
        if (!line.isEmpty()) {
            remarks.add(line);
        }
    }

    public synchronized List<String> remarks() {
        return List.copyOf(remarks);
    }

    /** Adds a row to every later profile, in place of an earlier one of its kind and name. */
    public synchronized void declare(Row row) {
        requireOpen("declare");
        if (timeline != null) {
            timeline.declare(row);
        }
    }

    /** Returns the session's guests, which are made on first use. It must be available. */
    public synchronized <G extends Guests> G guests(Class<G> type, Supplier<G> maker) {
        requireOpen("include");
        if (hasRepeated) {
            throw new IllegalStateException(NO_GUESTS_IN_REPEATS);
        }
        Timeline open = requireNonNull(timeline);
        if (open.guests == null) {
            open.guests = maker.get();
        }
        return type.cast(open.guests);
    }

    public Map<String, String> environment() {
        return nothing.origin().environment();
    }

    /** Opens a range, and returns what closes it. */
    public Runnable openRange(String name) {
        requireOpen("range");
        return timeline == null ? () -> {} : timeline.window.ranges().begin(name);
    }

    /** Closes the window, if it is open. Even if that throws, {@link #data} then has what was recorded. */
    public synchronized void stop() {
        if (whole != null) {
            return;
        }
        whole = nothing;
        if (timeline != null) {
            try {
                timeline.close();
            } finally {
                whole = timeline.takeWhole();
            }
        }
    }

    private void requireOpen(String method) {
        if (whole != null) {
            throw new IllegalStateException(
                    method
                            + " was called after the GpuSession had closed. In a test, it is open only during the test method itself.");
        }
    }

    private void requireStillOpen(String method) {
        if (whole != null) {
            throw new IllegalStateException("The GpuSession was closed while " + method + " was still running");
        }
    }
}
