package io.warpgauge.internal.jmh;

import io.warpgauge.internal.analysis.Caveats;
import io.warpgauge.internal.session.Gpu;
import io.warpgauge.internal.session.GpuTurn;
import io.warpgauge.internal.session.Setting;
import io.warpgauge.internal.session.Settings;
import io.warpgauge.internal.session.Window;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Loss;
import java.util.List;
import java.util.stream.Collectors;

/** One iteration's turn on the GPU and its window. */
final class Iteration {
    private final String benchmark;
    private final boolean required;
    private final GpuTurn turn;
    private final IterationTotals totals;
    private final Window window;

    Iteration(Gpu gpu, Settings settings, String benchmark) {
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
    }

    /** Closes the window, and returns no result that missing data could have changed. */
    List<GpuResult> end(IterationResults results, long operations, boolean warmUp) {
        Window.Cut cut;
        try {
            cut = window.close();
        } finally {
            turn.release();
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
        long windowNanos = cut.settledNanos() - Math.min(window.startNanos(), totals.firstWorkStartNanos);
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
