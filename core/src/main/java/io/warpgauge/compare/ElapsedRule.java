package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** When, and from what rise on, the elapsed time of one piece of work counts. */
final class ElapsedRule {
    /** One run of a test may or may not have the JVM's own warming up in it, so only a rise like this says anything. */
    private static final double GROSS_PERCENT = 300;

    private static final double GROSS_LIVE_NANOS = 50_000_000;

    /** A mean has the host's pauses in it, so it must rise by this much, and by more than one such pause explains. */
    private static final double MEAN_FLOOR_NANOS = 500_000;

    private static final double PAUSE_NANOS = 20_000_000;

    /** The most that recording one call's Java stack takes, in a JVM that is still cold. */
    private static final double STACK_NANOS = 100_000;

    private final Sides runs;
    private final ComparisonOptions options;
    private final Timing timing;

    ElapsedRule(Sides runs, ComparisonOptions options, Timing timing) {
        this.runs = runs;
        this.options = options;
        this.timing = timing;
    }

    /** By default it counts where it is from many runs of the work, or where work may have moved to the host. */
    boolean counts() {
        return isStated()
                || (!options.has(BaselineOption.IGNORE_ELAPSED)
                        && timing.isChecked()
                        && !runs.haveIgnoredKernels(options)
                        && (runs.areRepeated() || lostGpuWork()));
    }

    private boolean isStated() {
        return options.has(BaselineOption.ELAPSED);
    }

    private boolean lostGpuWork() {
        return runs.now().stream()
                .allMatch(now -> runs.old().stream()
                        .allMatch(old -> 2 * now.wholeNanos() < old.wholeNanos()
                                || (!options.has(BaselineOption.AUTOTUNED) && lostLaunches(old, now))));
    }

    private static boolean lostLaunches(Baseline old, Baseline now) {
        Map<String, Double> lost = new HashMap<>();
        old.kernels()
                .forEach(kernel -> lost.merge(kernel.name(), kernel.launches().mean(), Double::sum));
        now.kernels()
                .forEach(kernel -> lost.merge(kernel.name(), -kernel.launches().mean(), Double::sum));
        return lost.values().stream().anyMatch(launches -> launches > 0);
    }

    TimeRow.Limits limits() {
        Baseline now = runs.now().get(0);
        double floorNanos = now.source().perOperation() && !options.has(BaselineOption.ELAPSED_FLOOR)
                ? 0
                : 1e6 * options.get(BaselineOption.ELAPSED_FLOOR);
        if (!isStated() && !runs.areRepeated()) {
            double grossNanos = Math.max(floorNanos, now.source().detail().isEmpty() ? 0 : GROSS_LIVE_NANOS);
            return new TimeRow.Limits(
                    options.get(BaselineOption.ELAPSED),
                    Math.max(grossNanos, GROSS_PERCENT / 100 * oldNanos()),
                    Double.MAX_VALUE);
        }
        // Elapsed time has a CPU's kernels in it, and so is no steadier than they are.
        double percent = Math.max(
                options.get(BaselineOption.ELAPSED),
                timing == Timing.CPU_CHECKED && !isStated() ? options.get(BaselineOption.MIN_EFFECT) : 0);
        return new TimeRow.Limits(
                percent,
                now.repeats() == 0 ? floorNanos : Math.max(floorNanos, MEAN_FLOOR_NANOS + PAUSE_NANOS / now.repeats()),
                floorNanos);
    }

    private double oldNanos() {
        return runs.old().stream()
                .flatMap(run -> Stream.ofNullable(run.totals().get(Baseline.ELAPSED)))
                .mapToDouble(total -> total.mean().nanos())
                .min()
                .orElse(0);
    }

    /** A change that recording stacks on one side only could explain shows nothing. */
    TimeChange allowingForStacks(TimeChange elapsed) {
        boolean explained = (elapsed.countsAs(Verdict.SLOWER) && alone(runs.now(), runs.old()))
                || (elapsed.countsAs(Verdict.FASTER) && alone(runs.old(), runs.now()));
        // A copy or a wait for each launch is allowed for.
        double calls = 2
                * (1
                        + runs.lastOld().kernels().stream()
                                .mapToDouble(kernel -> kernel.launches().mean())
                                .sum());
        return explained && Math.abs(elapsed.riseNanos()) <= calls * STACK_NANOS
                ? elapsed.as(Verdict.INCONCLUSIVE)
                : elapsed;
    }

    private static boolean alone(List<Baseline> withStacks, List<Baseline> without) {
        return withStacks.stream().allMatch(run -> run.source().stacks())
                && without.stream().noneMatch(run -> run.source().stacks());
    }

    /** Returns whether it fell by enough to show that more launches, copies or waits cost nothing. */
    boolean isClearlyFaster(TimeChange elapsed) {
        return elapsed.highPercent() < 0
                && elapsed.verdict() != Verdict.INCONCLUSIVE
                && elapsed.changePercent()
                        <= -options.get(runs.areRepeated() ? BaselineOption.MIN_EFFECT : BaselineOption.ELAPSED);
    }
}
