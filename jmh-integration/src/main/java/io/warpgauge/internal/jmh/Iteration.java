package io.warpgauge.internal.jmh;

import io.warpgauge.Measured;
import io.warpgauge.internal.analysis.Caveats;
import io.warpgauge.internal.session.Gpu;
import io.warpgauge.internal.session.GpuTurn;
import io.warpgauge.internal.session.Setting;
import io.warpgauge.internal.session.Settings;
import io.warpgauge.internal.session.Window;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Loss;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One iteration's turn on the GPU and its window. */
final class Iteration {
    private final String benchmark;
    private final boolean required;
    private final GpuTurn turn;
    private final IterationTotals totals;
    private final Window window;
    private final boolean wantsCounters;
    private final Measured<Counting> counting;

    Iteration(Gpu gpu, Settings settings, String benchmark, @Nullable CounterPlan counters) {
        wantsCounters = counters != null;
        this.benchmark = benchmark;
        required = settings.is(Setting.REQUIRED);
        totals = new IterationTotals(gpu.collector().get().devices());
        turn = GpuTurn.take(gpu, settings, benchmark);
        try {
            window = Window.open(gpu, settings, benchmark, totals);
        } catch (RuntimeException | Error e) {
            turn.release();
            throw e;
        }
        totals.windowOpened(window.startNanos());
        counting = counters == null ? Measured.absent("") : startCounting(counters);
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
        try {
            return window.close();
        } finally {
            turn.release();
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
