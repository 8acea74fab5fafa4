package io.warpgauge.internal.jmh;

import io.warpgauge.Measured;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.Candidates;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.RangeView;
import io.warpgauge.internal.recording.CounterScope;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.GpuTurn;
import io.warpgauge.internal.recording.Window;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.store.RowStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One iteration's turn on the GPU and its window. Its events are summed as they come, and kept only for a range or a file. */
final class Iteration {
    private final String benchmark;
    private final Settings settings;
    private final boolean gated;
    private final GpuTurn turn;
    private final String range;
    private final @Nullable SavedProfile saving;
    private final RowStore kept;
    private final IterationTotals totals;
    private final Window window;
    private final @Nullable CounterScope counters;
    private final @Nullable CountedWarmUp countedWarmUp;
    /** What the fork tells the host of this trial, beside its environment. */
    private final Map<String, String> told;

    Iteration(
            Gpu gpu,
            ProfilerOptions options,
            String benchmark,
            @Nullable SavedProfile saving,
            boolean isCounted,
            Map<String, String> told) {
        this.told = told;
        countedWarmUp = isCounted ? new CountedWarmUp() : null;
        settings = options.settings();
        this.saving = saving;
        this.benchmark = benchmark;
        range = options.range();
        kept = new RowStore(range.isEmpty() ? SavedProfile.MOST_ROWS : RowStore.MOST_FOR_ANALYSIS);

        gated = options.baseline() != null;
        Collector.About about = gpu.collector().get().about();
        totals = new IterationTotals(about.devices());
        turn = GpuTurn.take(gpu, settings, benchmark);
        try {
            window = Window.open(
                    gpu,
                    settings,
                    Origin.live(benchmark, Shortfall.areFailures(settings), about.environment()),
                    sink());
        } catch (RuntimeException | Error e) {
            turn.release();
            throw e;
        }
        totals.windowOpened(window.startNanos());
        if (!range.isEmpty()) {
            window.ranges().receiveAll();
        }
        CounterPlan plan = options.counters();
        try {
            counters = plan == null ? null : window.count(plan);
            if (countedWarmUp != null) {
                countedWarmUp.begin(window);
            }
        } catch (RuntimeException e) {
            abandon();
            throw e;
        }
    }

    /** A range's totals have to wait for the end, since work can arrive before the call that places it. */
    private RowSink sink() {
        if (countedWarmUp != null) {
            return countedWarmUp::accept;
        }
        if (!range.isEmpty()) {
            return kept;
        }
        return saving == null
                ? totals
                : row -> {
                    totals.accept(row);
                    kept.accept(row);
                };
    }

    private void close() {
        try {
            window.close(System.nanoTime());
        } finally {
            turn.release();
        }
    }

    /** Frees the GPU, with no results. */
    void abandon() {
        try {
            close();
        } catch (IllegalStateException reportedAtTheNextWindow) {
            // Recording has broken down.
        }
    }

    /** Closes the window, and returns no result that missing data could have changed. */
    List<GpuResult> end(IterationResults results, Operations counted, boolean warmUp) {
        close();
        if (countedWarmUp != null) {
            told.putAll(countedWarmUp.result(counted.given(0)));
            return List.of();
        }
        ProfileData data = window.whole(kept.take());
        double operations = counted.given(range.isEmpty() ? totals.work : DeviceWork.count(data));
        if (operations == 0 && counted.mostDropped() > 0) {
            problem(
                    warmUp,
                    "has no GPU results for each operation, as JMH counts only whole batches and an iteration had "
                            + counted.counted() + ". Lengthen the iterations to 100 batches for each thread");
        }
        List<GpuResult> made = results(results, data, operations, warmUp);
        if (gated && !warmUp) {
            told.putAll(data.origin()
                    .with(
                            Notices.GPU,
                            DeviceWork.gpuNames(totals.busy.keySet().stream().map(data::device)))
                    .environment());
            Notices.tellEnvironment(told);
        }
        return made;
    }

    private List<GpuResult> results(IterationResults results, ProfileData data, double operations, boolean warmUp) {
        totals.unseenBytes = totals.unseenBytes.or(() -> Caveats.unseenCopies(data));
        if (!data.has(Capability.DEVICE_WORK)) {
            tell(
                    warmUp,
                    "has no GPU results for an iteration: "
                            + data.require(Capability.DEVICE_WORK).reason());
            return List.of();
        }
        if (!range.isEmpty() && !data.losses().isEmpty()) {
            failForLosses(data, warmUp);
            return List.of();
        }
        if (!range.isEmpty()) {
            return rangeResults(results, data, operations, warmUp);
        }
        if (saving != null && kept.refused() > 0) {
            save(startOf(data), operations, (double) DeviceWork.count(data) / totals.work);
        } else {
            save(data, operations, 1);
        }
        if (!data.losses().isEmpty()) {
            failForLosses(data, warmUp);
            return List.of();
        }
        if (totals.busy.isEmpty()) {
            problem(warmUp, "did no GPU work in an iteration. It may have fallen back to the CPU");
        }
        // The window takes in work whose times fall before it, also where that work wasn't kept.
        long windowNanos = data.window()
                .plus(Intervals.of(totals.firstWorkStartNanos, window.startNanos()))
                .totalNanos();
        if (counters != null) {
            // No iteration has times, counted or not, so that a mean never mixes the two.
            return Stream.concat(
                            results.of(totals, windowNanos, operations, false).stream(),
                            counterResults(counters.resultFor(totals.kernelContexts), operations, warmUp).stream())
                    .toList();
        }
        if (!data.has(Capability.TIMING)) {
            problem(
                    warmUp,
                    "has no GPU times for an iteration, as "
                            + data.require(Capability.TIMING).reason());
        } else if (totals.unfinished > 0) {
            problem(warmUp, "has no GPU times for an iteration in which " + Caveats.unfinished(totals.unfinished));
        }
        if (!data.clock().isSound()) {
            problem(
                    warmUp,
                    "has no GPU times for an iteration in which " + data.clock().describe());
        } else if (!warmUp && window.overhangNanos() > data.clock().marginNanos()) {
            Notices.warn(
                    "The GPU work of " + benchmark
                            + " outlived an iteration, so the primary score times launching that work, not running it. Synchronise inside the benchmark method, or read gpu.kernel.time.norm.");
        }
        List<GpuResult> made = results.of(
                totals,
                windowNanos,
                operations,
                data.has(Capability.TIMING)
                        && totals.unfinished == 0
                        && data.clock().isSound());
        if (operations > 0 && data.has(Capability.SYNCHRONIZATIONS) && data.has(Capability.ALLOCATIONS)) {
            made.add(new GpuResult("gpu.synchronizations.norm", totals.synchronizations / operations, "#/op"));
            made.add(new GpuResult("gpu.leaked.bytes.norm", Math.max(0, totals.grownBytes) / operations, "B/op"));
        }
        return made;
    }

    /** Returns the profile of an iteration of which only the first events were kept. */
    private static ProfileData startOf(ProfileData data) {
        Map<Capability, String> missing = new HashMap<>(data.missing());
        // Calls arrive apart from their work, so those of a part don't add up.
        List.of(Capability.API_CALLS, Capability.SYNCHRONIZATIONS, Capability.ALLOCATIONS)
                .forEach(capability -> missing.putIfAbsent(capability, "only the start of the iteration was kept"));
        Intervals work = Intervals.of(data.workTables());
        Intervals start = work.isEmpty() ? data.window() : data.window().clip(Long.MIN_VALUE, work.lastEnd());
        return new ProfileData(
                data.origin(), data.devices(), start, data.tables(), missing, data.losses(), data.clock());
    }

    private void save(ProfileData data, double operations, double keptShare) {
        try {
            if (saving != null) {
                saving.write(data, operations, keptShare);
                Notices.note("Saved " + saving.file());
            }
        } catch (IOException e) {
            problem(false, "has no saved profile: " + e.getMessage());
        }
    }

    private List<GpuResult> rangeResults(
            IterationResults results, ProfileData whole, double operations, boolean warmUp) {
        Measured<ProfileData> part = rangeIn(whole);
        String none = "has no GPU results for the range \"" + range + "\" in an iteration: ";
        if (!part.isPresent()) {
            tell(warmUp, none + part.reason());
            return List.of();
        }
        save(part.get(), operations, 1);
        Optional<String> obstacle = Baseline.obstacle(part.get());
        if (obstacle.isPresent()) {
            problem(warmUp, none + obstacle.get());
            return List.of();
        }
        Row scratch = new Row();
        part.get().workTables().forEach(table -> table.rows().forEach(row -> totals.accept(table.load(row, scratch))));
        return results.of(totals, part.get().window().totalNanos(), operations, true);
    }

    private Measured<ProfileData> rangeIn(ProfileData whole) {
        if (kept.refused() > 0) {
            return Measured.absent(
                    "there were more records than the heap can keep for a range. Shorten the iterations, or raise -Xmx.");
        }
        List<String> names = RangeView.names(whole);
        return names.contains(range) || !whole.has(Capability.API_CALLS)
                ? Measured.of(RangeView.of(whole, range))
                : Measured.absent("the range never opened. " + Candidates.list("ranges", names));
    }

    private List<GpuResult> counterResults(Measured<Counting.Result> counted, double operations, boolean warmUp) {
        if (counted.isPresent() && counted.get().ranges().size() == 1) {
            return CounterResults.of(counted.get().ranges().get(0), operations);
        }
        tell(
                warmUp,
                "has no hardware counters for an iteration: "
                        + (counted.isPresent() ? "the profiler counted nothing." : counted.reason()));
        return List.of();
    }

    /** The iterations with the most work are those that lose records, so a mean over the others would be too low. */
    private void failForLosses(ProfileData data, boolean warmUp) {
        if (!warmUp) {
            Notices.fail(benchmark + " has no GPU results, as in an iteration "
                    + data.losses().stream().map(Loss::describe).collect(Collectors.joining("; ")) + ".");
        }
    }

    private void problem(boolean warmUp, String what) {
        tell(warmUp, what + ".");
    }

    private void tell(boolean warmUp, String what) {
        if (!warmUp) {
            Shortfall.of(settings, benchmark + " " + what).tell(Notices::fail, Notices::warn);
        }
    }
}
