package io.warpgauge.compare;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.baseline.CountKind;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Two runs compared: each kernel in each launch shape, the total GPU time, each range, busy and elapsed time, and the counts. It needs no GPU.
 *
 * <pre>{@code Comparison.of(GpuProfile.read(before), GpuProfile.read(after)).isRegression()}</pre>
 */
public final class Comparison {
    /** A run that is this many times the minimum effect from the others isn't one more sample of the same work. */
    private static final double FAR = 5;

    private static final double FAR_IN_TOTAL = 3;

    private final String name;
    private final boolean partial;
    private final boolean slices;
    private final boolean differInStacks;

    private final Timing timing;
    private final ComparisonOptions options;
    private final boolean compiled;
    private final boolean poolsSeries;
    private final Resources resources;
    private final List<TimeChange> times = new ArrayList<>();
    private final List<StructureChange> structure = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<CountChanges> counts;
    private final Optional<String> uncheckedCounts;

    private Comparison(List<Baseline> oldRuns, List<Baseline> newRuns, ComparisonOptions options, int others) {
        this.options = options;
        name = newRuns.get(0).test();
        Sides runs = Sides.of(
                oldRuns.stream().map(Baseline::rounded).toList(),
                newRuns.stream().map(Baseline::rounded).toList(),
                "");
        runs.all()
                .forEach(run -> Baseline.mismatch(runs.old().get(0), run).ifPresent(reason -> {
                    throw new IllegalArgumentException(name + " can't be compared: " + reason);
                }));
        slices = runs.all().anyMatch(run -> run.source().slice());
        partial = slices || runs.all().anyMatch(run -> run.source().partial());
        differInStacks =
                runs.lastOld().source().stacks() != newRuns.get(0).source().stacks();
        timing = Timing.of(runs.all().toList(), options);
        compiled = newRuns.get(0).isOfCompiledKernels();
        resources = new Resources(runs.lastOld(), newRuns.get(0), options);
        if (compiled ? resources.isEmpty() : newRuns.stream().allMatch(this::isAllIgnored)) {
            throw new IllegalArgumentException(
                    name + " can't be compared: all of its GPU work is in kernels that are ignored");
        }

        List<Sides> parts = runs.timedParts();
        poolsSeries = parts.get(0).poolsSeries();
        counts = Stream.concat(parts.stream(), runs.outside().stream())
                .map(part -> new CountChanges(part, options))
                .toList();
        uncheckedCounts = counts.stream()
                .flatMap(part -> (options.wantsCounts() && !compiled
                                ? part.unchecked(newRuns.get(0).counted().whyNone())
                                : part.lost(newRuns.get(0).counted().whyNone()))
                        .stream())
                .findFirst();
        if (compiled) {
            structure.addAll(resources.ofCompiled());
        } else {
            runs.changedSeries().ifPresent(structure::add);
            compare(parts, runs.outside(), others);
        }
        if (slices) {
            structure.clear();
            times.stream()
                    .filter(Times::isOfSeveralShapes)
                    .forEachOrdered(change -> notes.add(KernelNames.shortName(change.name())
                            + " has launches with a new grid or block, which are not compared"));
            times.removeIf(change -> change.shape().isEmpty() || Times.isOfSeveralShapes(change));

            notes.add(
                    "only each launch's time is compared, since a recording for a set time may cover more or fewer steps");
        }
        note(runs);
    }

    private boolean isAllIgnored(Baseline run) {
        double ignored = Times.ignoredNanos(run, options);
        return ignored > 0 && ignored >= 0.9999 * run.wholeNanos();
    }

    private void compare(List<Sides> timedParts, Optional<Sides> outside, int others) {
        List<Times> parts = timedParts.stream()
                .map(part -> new Times(part, options, timing))
                .toList();
        int comparisons = others * parts.stream().mapToInt(Times::size).sum();
        List<Gain> gains = new ArrayList<>();
        for (Times part : parts) {
            List<TimeChange> changes = part.test(comparisons);
            // Lost records make anything look faster.
            Gain gain = partial ? Gain.NONE : Gain.of(changes, part.elapsedRule);
            changes.forEach(change -> times.add(
                    partial && change.verdict() == Verdict.FASTER ? change.as(Verdict.INCONCLUSIVE) : change));
            structure.addAll(new Structures(part.runs, options).compare(gain));
            gains.add(gain);
        }
        // What runs once has no times to rely on. It may change as the repeated work did, as a warm-up does, unless it
        // got slower.
        outside.ifPresent(part -> {
            Times once = new Times(part, options, timing);
            Gain own = Gain.of(once.test(comparisons), once.elapsedRule);
            structure.addAll(new Structures(part, options)
                    .compare(
                            own.isAtLeast(Gain.FASTER_ON_THE_GPU) && gains.contains(Gain.FASTER_IN_ALL)
                                    ? Gain.FASTER_IN_ALL
                                    : Collections.min(List.of(own, Gain.FASTER_ON_THE_GPU))));
        });

        counts.forEach(part -> structure.addAll(part.changes));
        times.sort(Comparator.comparingInt(
                        (TimeChange change) -> change.verdict() == Verdict.FASTER ? 0 : -change.gravity())
                .thenComparingDouble(change -> -change.changePercent()));
        structure.sort(Comparator.comparing((StructureChange change) -> !change.isRegression())
                .thenComparing(change -> !change.isOfCounter || !isOnlyRenamed())
                .thenComparing(change -> !change.kind().equals(Optional.of(CountKind.NODES_ON_CPU))));
    }

    private void note(Sides runs) {
        if (!timing.isChecked()) {
            notes.add(timing.remark);
        }
        times.stream()
                .filter(change -> change.verdict() == Verdict.SLOWER)
                .flatMap(change -> resources
                        .ofLiveKernel(change.name())
                        .map(text -> KernelNames.shortName(change.name()) + " is slower, and " + text)
                        .stream())
                .distinct()
                .forEachOrdered(notes::add);
        countedKernels().stream()
                .filter(kernel -> (isSlower(kernel) || (kernel.isRenamed && !kernel.risen && isRegression()))
                        && !kernel.change().isEmpty())
                .forEachOrdered(kernel -> notes.add(kernel.label() + " has " + kernel.change()));
        uncheckedCounts.ifPresent(reason -> notes.add("counts are not checked, as " + reason));
        noteSources(runs.lastOld().source(), runs.now().get(0).source());
        if (runs.haveIgnoredKernels(options)) {
            notes.add("ranges and busy time are not compared, as they include ignored kernels");
        }
        if (poolsSeries) {
            notes.add(
                    "the runs don't list the same series of repeats, so those are compared together. Accept the run to have each compared on its own");
        }
        conditionsOf(runs.old()).forEach(condition -> notes.add("in the old run, " + condition));
        conditionsOf(runs.now()).forEach(condition -> notes.add("in the new run, " + condition));
    }

    /** A kernel that took another's place has no time of its own to compare. */
    private boolean isSlower(CountedKernel kernel) {
        return times.stream().anyMatch(change -> change.verdict() == Verdict.SLOWER && isOf(kernel, change));
    }

    private static boolean isOf(CountedKernel kernel, TimeChange change) {
        return change.part().equals(kernel.part)
                && (kernel.isRenamed ? change.name().equals(Baseline.WHOLE) : kernel.names.contains(change.name()));
    }

    private boolean isOnlyRenamed() {
        return countedKernels().size() == 1 && countedKernels().get(0).isRenamed;
    }

    /**
     * Returns the kernels that have hardware counters on both sides.
     *
     * @hidden
     */
    @Internal
    public List<CountedKernel> countedKernels() {
        return counts.stream().flatMap(part -> part.kernels.stream()).toList();
    }

    /**
     * Returns those of them that are slower, or whose counts rose.
     *
     * @hidden
     */
    @Internal
    public List<CountedKernel> worseKernels() {
        return countedKernels().stream()
                .filter(kernel -> kernel.risen || isSlower(kernel))
                .toList();
    }

    /**
     * Returns why counts that were asked for could not be checked.
     *
     * @hidden
     */
    @Internal
    public Optional<String> uncheckedCounts() {
        return uncheckedCounts;
    }

    /**
     * Returns whether elapsed time can't be judged, and only one side recorded Java stacks.
     *
     * @hidden
     */
    @Internal
    public boolean isUndecidedByStacks() {
        return differInStacks
                && elapsed()
                        .filter(change -> change.countsAs(Verdict.INCONCLUSIVE))
                        .isPresent();
    }

    private void noteSources(Baseline.Source old, Baseline.Source now) {
        if (!old.gpu().equals(now.gpu()) && !old.gpu().isEmpty() && !now.gpu().isEmpty()) {
            notes.add("the GPU changed from " + old.gpu() + " to " + now.gpu());
        }
        if (!old.driver().equals(now.driver())
                && !old.driver().isEmpty()
                && !now.driver().isEmpty()) {
            notes.add("the " + (compiled ? "compiler" : "driver") + " changed from " + old.driver() + " to "
                    + now.driver());
        }
        if (differInStacks) {
            notes.add("only the " + (old.stacks() ? "old" : "new") + " run recorded Java stacks ("
                    + Setting.CALL_SITES.key() + "), which adds to elapsed time");
        }
    }

    private static Stream<String> conditionsOf(List<Baseline> runs) {
        return runs.stream().flatMap(run -> run.source().conditions().stream()).distinct();
    }

    /**
     * Compares two profiles with {@link ComparisonOptions#defaults}. Of one with repeats, only they count.
     *
     * @throws IllegalArgumentException if one has no work or no times, if a live one lost records, or if their levels
     *     of detail differ
     */
    public static Comparison of(GpuProfile old, GpuProfile now) {
        return of(old, now, ComparisonOptions.defaults());
    }

    /**
     * Compares two profiles. Of one with repeats, only they count.
     *
     * @throws IllegalArgumentException if one has no work or no times, if a live one lost records, or if their levels of detail differ
     */
    public static Comparison of(GpuProfile old, GpuProfile now, ComparisonOptions options) {
        return new Comparison(List.of(Baseline.of(old.data())), List.of(Baseline.of(now.data())), options, 1);
    }

    /**
     * Compares runs of the old code, which give a level and a spread, with runs of the new, which must all show a change.
     *
     * @param others how many comparisons share the allowance for false alarms, this one included
     *
     * @hidden
     */
    @Internal
    public static Comparison ofBaselines(
            List<Baseline> old, List<Baseline> now, ComparisonOptions options, int others) {
        return new Comparison(old, now, options, others);
    }

    /**
     * Returns whether a new baseline would gain nothing: no time has changed, and no count has fallen.
     *
     * @hidden
     */
    @Internal
    public boolean isUnchanged() {
        return compiled
                ? structure.isEmpty()
                : verdict() == Verdict.SAME
                        && !isRegression()
                        && !poolsSeries
                        && counts.stream().noneMatch(CountChanges::gainsCounts)
                        && (options.has(BaselineOption.AUTOTUNED)
                                || structure.stream().allMatch(change -> change.newCount() > change.oldCount()));
    }

    /**
     * Returns what makes the new run plainly other work than the old ones, or far from them, if anything does.
     *
     * @hidden
     */
    @Internal
    public Optional<String> oddity() {
        double effectPercent = Math.max(options.get(BaselineOption.MIN_EFFECT), BaselineOption.MIN_EFFECT.usual());
        double countPercent = Structures.ODD_PERCENT + options.get(BaselineOption.STRUCTURE_TOLERANCE);
        return Stream.<Object>concat(
                        structure.stream()
                                .filter(change -> compiled
                                        || (!options.has(BaselineOption.AUTOTUNED)
                                                && isApart(change.oldCount(), change.newCount(), countPercent))),
                        times.stream()
                                .filter(change -> (change.isRegression()
                                                || (change.countsAs(Verdict.INCONCLUSIVE)
                                                        && change.changePercent() >= 100)
                                                || (change.shape().isEmpty() && change.countsAs(Verdict.FASTER)))
                                        && isApart(
                                                100, 100 + change.changePercent(), farPercent(change, effectPercent))))
                .map(String::valueOf)
                .findFirst();
    }

    private double farPercent(TimeChange change, double effectPercent) {
        return switch (change.name()) {
            case Baseline.WHOLE -> FAR_IN_TOTAL * effectPercent;
            case Baseline.ELAPSED -> FAR * effectPercent + options.get(BaselineOption.ELAPSED);
            default -> FAR * effectPercent;
        };
    }

    private static boolean isApart(double one, double other, double percent) {
        return Math.max(one, other) > (1 + percent / 100) * Math.min(one, other);
    }

    /**
     * Returns whether a kernel's grid, block, registers or memory differ between the runs.
     *
     * @hidden
     */
    @Internal
    public boolean isLaunchedDifferently(TimeChange kernel) {
        return Times.isOfSeveralShapes(kernel)
                || resources.ofLiveKernel(kernel.name()).isPresent();
    }

    /** Returns the name of the new run's test or file. */
    public String name() {
        return name;
    }

    /** Returns whether a time is {@code SLOWER}, or a count rose past its tolerance. */
    public boolean isRegression() {
        return verdict() == Verdict.SLOWER || structure.stream().anyMatch(StructureChange::isRegression);
    }

    /**
     * Returns the verdict on all the times: {@code SLOWER} if any is a {@linkplain TimeChange#isRegression regression}. Otherwise it is {@code INCONCLUSIVE} if a total, or a
     * kernel with 5% of the time, is so, or if a trace lost records.
     */
    public Verdict verdict() {
        if (times.stream().anyMatch(TimeChange::isRegression)) {
            return Verdict.SLOWER;
        }
        if (partial
                || timing == Timing.OTHER_CPU
                || times.stream().anyMatch(change -> change.countsAs(Verdict.INCONCLUSIVE))) {
            return Verdict.INCONCLUSIVE;
        }
        return times.stream().anyMatch(change -> change.countsAs(Verdict.FASTER)) ? Verdict.FASTER : Verdict.SAME;
    }

    /** Returns each kernel and shape that both runs have, the worst first. */
    public List<TimeChange> kernels() {
        return times.stream().filter(change -> !change.shape().isEmpty()).toList();
    }

    /**
     * Returns the total GPU time, that of the ranges that both runs have among their first 20, busy time if any work overlaps,
     * and elapsed time where it counts.
     */
    public List<TimeChange> totals() {
        return times.stream()
                .filter(change -> change.shape().isEmpty()
                        && (!change.isOnlyReported() || !change.name().equals(Baseline.ELAPSED)))
                .toList();
    }

    /** Returns elapsed time, also where it is only reported. Baselines and repeats of the first formats have none. */
    public Optional<TimeChange> elapsed() {
        return Gain.total(times, Baseline.ELAPSED);
    }

    /** Returns the counts that differ, regressions first. */
    public List<StructureChange> structure() {
        return Collections.unmodifiableList(structure);
    }

    /** Returns what else may explain a difference, such as a changed driver or throttling. */
    public List<String> notes() {
        return Collections.unmodifiableList(notes);
    }

    /** Returns the one finding that matters most. */
    @Override
    public String toString() {
        Verdict verdict = verdict();
        Optional<TimeChange> worst = Stream.concat(kernels().stream(), totals().stream())
                .filter(change -> change.countsAs(verdict))
                .findFirst();
        Optional<String> cause = worst.filter(TimeChange::isRegression)
                .flatMap(change -> countedKernels().stream()
                        .filter(kernel ->
                                isOf(kernel, change) && !kernel.change().isEmpty())
                        .map(kernel ->
                                (kernel.isRenamed ? ". " + kernel.label() + " has " : ", with ") + kernel.change())
                        .findFirst());
        if (!structure.isEmpty()
                && structure.get(0).isRegression()
                && !(cause.isPresent() && (structure.get(0).isOfCounter || isOnlyRenamed()))) {
            return structure.get(0).toString();
        }
        if (compiled) {
            return partial ? "no kernel that can be read is worse, but some can't be read" : "no kernel is worse";
        }
        if (!timing.isChecked() && verdict() != Verdict.SLOWER) {
            return "no count rose, and " + timing.remark;
        }
        return verdict() == Verdict.SAME
                ? times.stream().anyMatch(change -> !change.isOnlyReported() && change.verdict() == Verdict.SLOWER)
                        ? "nothing is slower but at a negligible cost"
                        : "nothing is slower"
                : worst.map(change -> change
                                + cause.orElse("")
                                + resources
                                        .ofLiveKernel(change.name())
                                        .map(text -> ", and " + text)
                                        .orElse(""))
                        .orElse(
                                slices
                                        ? "a recording for a set time has no totals to compare, and no launch is slower at the same grid and block"
                                        : "a trace lost records, so it can't be told whether the work is slower");
    }
}
