package io.warpgauge.internal.jmh;

import io.warpgauge.Measured;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.RangeView;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.GpuTurn;
import io.warpgauge.internal.recording.OpenRanges;
import io.warpgauge.internal.recording.Window;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One iteration's turn on the GPU and its window. */
final class Iteration {
    private final String benchmark;
    private final boolean required;
    private final GpuTurn turn;
    private final Gpu gpu;
    private final String range;
    private final @Nullable SavedProfile saving;
    private final KeptRows kept;
    private final IterationTotals totals;
    private final Window window;
    private final boolean wantsCounters;
    private final Measured<Counting> counting;

    Iteration(Gpu gpu, ProfilerOptions options, String benchmark, @Nullable SavedProfile saving) {
        Settings settings = options.settings();
        CounterPlan counters = options.counters();
        this.gpu = gpu;
        this.saving = saving;
        range = options.range();
        kept = new KeptRows(range.isEmpty() ? KeptRows.FOR_SAVING : KeptRows.FOR_A_RANGE);
        wantsCounters = counters != null;
        this.benchmark = benchmark;
        required = settings.is(Setting.REQUIRED);
        totals = new IterationTotals(gpu.collector().get().devices());
        turn = GpuTurn.take(gpu, settings, benchmark);
        try {
            window = Window.open(gpu, settings, benchmark, sink());
        } catch (RuntimeException | Error e) {
            turn.release();
            throw e;
        }
        totals.windowOpened(window.startNanos());
        if (!range.isEmpty()) {
            OpenRanges.sendTo(kept.opener);
        }
        counting = counters == null ? Measured.absent("") : startCounting(counters);
    }

    /** A range's totals have to wait for the end, since work can arrive before the call that places it. */
    private RowSink sink() {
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

    /** Saves what was kept, and returns the part of it that counts. */
    private Measured<ProfileData> keptPart(Window.Cut cut, long operations) {
        ProfileData data = kept.take(
                gpu, Origin.live(benchmark, required, gpu.collector().get().environment()), window.startNanos(), cut);
        double share = kept.shareIn(data);
        if (!range.isEmpty()) {
            if (kept.isCut()) {
                return Measured.absent(
                        "there were more records than the heap can keep for a range. Shorten the iterations, or raise -Xmx");
            }
            try {
                data = RangeView.of(data, range);
            } catch (NoSuchElementException e) {
                return Measured.absent("the range never opened. "
                        + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
            }
        }
        try {
            if (saving != null) {
                saving.write(data, operations, share);
                Notices.note("Saved " + saving.file());
            }
        } catch (IOException e) {
            problem(false, "has no saved profile: " + e.getMessage());
        }
        return Measured.of(data);
    }

    private List<GpuResult> rangeResults(
            IterationResults results, Measured<ProfileData> part, long operations, boolean warmUp) {
        Optional<String> obstacle = part.isPresent() ? Baseline.obstacle(part.get()) : Optional.of(part.reason());
        if (obstacle.isPresent()) {
            problem(warmUp, "has no GPU results for the range \"" + range + "\" in an iteration: " + obstacle.get());
            return List.of();
        }
        Row scratch = new Row();
        part.get().workTables().forEach(table -> table.rows().forEach(row -> totals.accept(table.load(row, scratch))));
        return results.of(totals, part.get().window().totalNanos(), operations, true);
    }

    private Measured<Counting> startCounting(CounterPlan plan) {
        try {
            return Measured.of(window.count(plan));
        } catch (UnavailableException | IllegalStateException e) {
            return Measured.absent(String.valueOf(e.getMessage()));
        } catch (IllegalArgumentException badRequest) {
            close();
            throw badRequest;
        }
    }

    private Window.Cut close() {
        OpenRanges.stopSendingTo(kept.opener);
        try {
            return window.close();
        } finally {
            turn.release();
        }
    }

    /** Frees the GPU, with no results. */
    void abandon() {
        stopCounting();
        try {
            close();
        } catch (IllegalStateException reportedAtTheNextWindow) {
            // Recording has broken down.
        }
    }

    private Measured<Counting.Result> stopCounting() {
        try {
            return counting.isPresent() ? Measured.of(window.stop(counting.get())) : Measured.absent(counting.reason());
        } catch (UnavailableException | IllegalStateException e) {
            return Measured.absent(String.valueOf(e.getMessage()));
        }
    }

    private List<GpuResult> counterResults(Measured<Counting.Result> counted, long operations, boolean warmUp) {
        String reason = counted.reason();
        try {
            if (counted.isPresent()) {
                counted.get().requireToCover(totals.kernelContexts);
                if (counted.get().ranges().size() == 1) {
                    return CounterResults.of(counted.get().ranges().get(0), operations);
                }
                reason = "the profiler counted nothing.";
            }
        } catch (UnavailableException e) {
            reason = e.getMessage();
        }
        problem(warmUp, "has no hardware counters for an iteration: " + reason.replaceFirst("\\.$", ""));
        return List.of();
    }

    /** Closes the window, and returns no result that missing data could have changed. */
    List<GpuResult> end(IterationResults results, long operations, boolean warmUp) {
        Measured<Counting.Result> counted = stopCounting();
        Window.Cut cut = close();
        if (!range.isEmpty()) {
            return rangeResults(results, keptPart(cut, operations), operations, warmUp);
        }
        if (saving != null) {
            keptPart(cut, operations);
        }
        Collector.Edge edge = cut.edge();
        if (!edge.losses().isEmpty()) {
            problem(
                    warmUp,
                    "has no GPU results for an iteration in which "
                            + edge.losses().stream().map(Loss::describe).collect(Collectors.joining("; ")));
            return List.of();
        }
        if (totals.busy.isEmpty()) {
            problem(warmUp, "did no GPU work in an iteration. It may have fallen back to the CPU");
        }
        long windowNanos = cut.settledNanos() - Math.min(window.startNanos(), totals.firstWorkStartNanos);
        if (wantsCounters) {
            // No iteration has times, counted or not, so that a mean never mixes the two.
            return Stream.concat(
                            results.of(totals, windowNanos, operations, false).stream(),
                            counterResults(counted, operations, warmUp).stream())
                    .toList();
        }
        if (totals.unfinished > 0) {
            problem(warmUp, "has no GPU times for an iteration in which " + Caveats.unfinished(totals.unfinished));
        }
        if (!edge.clock().isSound()) {
            problem(
                    warmUp,
                    "has no GPU times for an iteration in which " + edge.clock().describe());
        } else if (!warmUp
                && cut.settledNanos() - cut.enteredNanos() > edge.clock().marginNanos()) {
            Notices.warn(
                    "The GPU work of " + benchmark
                            + " outlived an iteration, so the primary score times launching that work, not running it. Synchronise inside the benchmark method, or read gpu.kernel.time.norm.");
        }
        return results.of(
                totals,
                windowNanos,
                operations,
                totals.unfinished == 0 && edge.clock().isSound());
    }

    private void problem(boolean warmUp, String what) {
        if (required && !warmUp) {
            Notices.fail("-prof gpu:required=true, but " + benchmark + " " + what + ".");
        } else if (!warmUp) {
            Notices.warn(benchmark + " " + what + ".");
        }
    }
}
