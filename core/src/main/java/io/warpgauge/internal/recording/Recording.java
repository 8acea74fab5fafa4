package io.warpgauge.internal.recording;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuWork;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One session's life, with or without a GPU: it keeps measurements and ranges in order. */
public final class Recording {
    private final @Nullable Timeline timeline;
    private final ProfileData nothing;
    private final @Nullable TestScope scope;
    private final Set<Row> openRanges = new LinkedHashSet<>();
    private @Nullable Thread measuring;
    private int measuringDepth;
    private @Nullable ProfileData whole;
    private final Function<String, Runnable> opener = this::openRangeIfOpen;
    private final List<String> remarks = new ArrayList<>();
    private int series;

    private Recording(Gpu gpu, Settings settings, String name, @Nullable TestScope scope) {
        this.scope = scope;

        Origin origin = Origin.live(
                name,
                settings.is(Setting.REQUIRED),
                gpu.collector().map(Collector::environment).orElse(Map.of()));
        nothing = ProfileData.unavailable(
                origin,
                gpu.collector().isPresent()
                        ? "the session broke down"
                        : gpu.collector().reason());
        timeline = gpu.collector().isPresent() ? new Timeline(gpu, settings, origin) : null;
    }

    /** Opens the window. The scope, if any, receives the checks on its profiles that can't be made. */
    public static Recording start(Gpu gpu, Settings settings, String name, @Nullable TestScope scope) {
        Recording recording = new Recording(gpu, settings, name, scope);
        if (recording.isAvailable()) {
            OpenRanges.sendTo(recording.opener);
        }
        return recording;
    }

    /** Returns the test that is being recorded, if this is one. */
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
        Timeline.Start start = beginMeasuring(counters);
        try {
            work.run();
            return endPart(start);
        } finally {
            stopMeasuring(start);
        }
    }

    private synchronized Timeline.@Nullable Start beginMeasuring(@Nullable CounterPlan counters) {
        requireOpen("measure");
        if (measuring != null && measuring != Thread.currentThread()) {
            throw new IllegalStateException("measure was called while thread " + measuring.getName()
                    + " is measuring. A measurement covers every thread, so run both inside one.");
        }
        Timeline.Start start = timeline == null ? null : timeline.startPart(counters);
        measuring = Thread.currentThread();
        measuringDepth++;
        return start;
    }

    private synchronized ProfileData endPart(Timeline.@Nullable Start start) {
        if (whole != null) {
            throw new IllegalStateException("The GpuSession was closed while measure was still running");
        }
        return timeline == null || start == null ? nothing : timeline.since(start, openRanges);
    }

    private synchronized void stopMeasuring(Timeline.@Nullable Start start) {
        if (--measuringDepth == 0) {
            measuring = null;
        }
        if (timeline != null && start != null && start.counters() != null) {
            timeline.abandonCounting();
        }
    }

    public synchronized ProfileData data() {
        if (whole != null) {
            return whole;
        }
        return timeline == null ? nothing : timeline.since(timeline.beginning(), openRanges);
    }

    /** Marks profiles of this session as one series of repeats, and returns them as one. */
    public synchronized ProfileData markRepeats(List<ProfileData> repeats) {
        String name = "series " + ++series;
        List<Row> marks =
                repeats.stream().map(repeat -> RepeatRows.of(repeat, name)).toList();
        marks.forEach(requireNonNull(timeline)::add);
        return RepeatRows.join(repeats, marks);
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

    public synchronized void flushL2() {
        requireOpen("repeat");
        requireNonNull(timeline).flushL2();
    }

    private synchronized Runnable openRangeIfOpen(String name) {
        return whole == null ? openRange(name) : () -> {};
    }

    /** Adds a row to every later profile, in place of an earlier one of its kind and name. */
    public synchronized void declare(Row row) {
        requireOpen("declare");
        if (timeline != null) {
            timeline.declare(row);
        }
    }

    /** Opens a range, and returns what closes it. */
    public synchronized Runnable openRange(String name) {
        requireOpen("range");
        Row range = new Row().reset(RowKind.RANGE).name(name);
        openRanges.add(range);
        Runnable close = () -> {
            readGauges();
            closeRange(range, System.nanoTime());
        };
        readGauges();
        range.set(Column.START, System.nanoTime());
        return close;
    }

    private void readGauges() {
        if (timeline != null) {
            timeline.pools.read();
        }
    }

    private synchronized void closeRange(Row range, long endNanos) {
        if (openRanges.remove(range) && timeline != null && whole == null) {
            timeline.add(range.set(Column.END, endNanos));
        }
    }

    /** Closes the window, if it is open. Even if that throws, {@link #data} then has what was recorded. */
    public synchronized void stop() {
        if (whole != null) {
            return;
        }
        OpenRanges.stopSendingTo(opener);
        ProfileData data = nothing;
        try {
            data = timeline == null ? nothing : timeline.close(openRanges);
        } catch (Timeline.BrokenWindowException e) {
            data = e.partial;
            throw e;
        } finally {
            whole = data;
        }
    }

    private void requireOpen(String method) {
        if (whole != null) {
            throw new IllegalStateException(
                    method
                            + " was called after the GpuSession had closed. In a test, it is open only during the test method itself.");
        }
    }
}
