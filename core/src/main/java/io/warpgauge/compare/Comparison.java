package io.warpgauge.compare;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.KernelNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Two runs compared: each kernel in each launch shape, the total GPU time, each range, busy and elapsed time, and the counts. It needs no GPU.
 *
 * <pre>{@code Comparison.of(GpuProfile.read(before), GpuProfile.read(after)).isRegression()}</pre>
 */
public final class Comparison {
    private final String name;
    private final boolean partial;
    private final Timing timing;
    private final boolean autotuned;
    private final boolean compiled;
    private final Resources resources;
    private final List<TimeChange> times;
    private final List<StructureChange> structure;
    private final List<String> notes = new ArrayList<>();

    private Comparison(List<Baseline> oldRuns, List<Baseline> newRuns, ComparisonOptions options, int others) {
        List<Baseline> all = Stream.concat(oldRuns.stream(), newRuns.stream()).toList();
        name = newRuns.get(0).test();
        all.forEach(run -> Baseline.mismatch(oldRuns.get(0), run).ifPresent(reason -> {
            throw new IllegalArgumentException(name + " can't be compared: " + reason);
        }));
        UnaryOperator<Baseline> alike = all.stream().anyMatch(Baseline::version1) ? Baseline::asVersion1 : run -> run;
        List<Baseline> old = oldRuns.stream()
                .map(alike)
                .map(run -> run.namedAsIn(newRuns.get(0)))
                .toList();
        List<Baseline> now = newRuns.stream().map(alike).toList();
        partial = all.stream().anyMatch(run -> run.source().partial());
        autotuned = options.autotuned;

        timing = Timing.of(all, options);
        Times pairs = new Times(old, now, options, timing);
        compiled = now.get(0).isOfCompiledKernels();
        resources = new Resources(old.get(old.size() - 1), now.get(0), options);
        if (pairs.ignoresAll() || (compiled && resources.isEmpty())) {
            throw new IllegalArgumentException(
                    name + " can't be compared: all of its GPU work is in kernels that are ignored");
        }
        times = pairs.test(others, partial);
        structure =
                compiled ? resources.ofCompiled() : Structures.compare(old, now, options, totalNamed(Baseline.WHOLE));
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
        noteSources(old.get(old.size() - 1).source(), now.get(0).source());
        if (pairs.ignoresAny()) {
            notes.add("ranges and busy time are not compared, as they include ignored kernels");
        }
        conditionsOf(old).forEach(condition -> notes.add("in the old run, " + condition));
        conditionsOf(now).forEach(condition -> notes.add("in the new run, " + condition));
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
    }

    private static Stream<String> conditionsOf(List<Baseline> runs) {
        return runs.stream().flatMap(run -> run.source().conditions().stream()).distinct();
    }

    private Optional<TimeChange> totalNamed(String total) {
        return times.stream()
                .filter(change -> change.shape().isEmpty() && change.name().equals(total))
                .findFirst();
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
                        && (autotuned || structure.stream().allMatch(change -> change.newCount() > change.oldCount()));
    }

    /**
     * Returns whether GPU times bear on the verdict. Those of a CPU may be only reported.
     *
     * @hidden
     */
    @Internal
    public boolean checksTimes() {
        return timing.isChecked();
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
     * kernel with 5% of the time, seems slower by the minimum effect but that isn't certain, or if a trace lost records.
     */
    public Verdict verdict() {
        if (times.stream().anyMatch(TimeChange::isRegression)) {
            return Verdict.SLOWER;
        }
        if (partial || timing == Timing.OTHER_CPU || times.stream().anyMatch(change -> change.suspect)) {
            return Verdict.INCONCLUSIVE;
        }
        return times.stream().anyMatch(change -> change.isGated() && change.verdict() == Verdict.FASTER)
                ? Verdict.FASTER
                : Verdict.SAME;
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
                        && (change.isGated() || !change.name().equals(Baseline.ELAPSED)))
                .toList();
    }

    /** Returns elapsed time, also where it is only reported. Baselines and repeats of the first formats have none. */
    public Optional<TimeChange> elapsed() {
        return totalNamed(Baseline.ELAPSED);
    }

    /** Returns the counts that differ, regressions first. */
    public List<StructureChange> structure() {
        return structure;
    }

    /** Returns what else may explain a difference, such as a changed driver or throttling. */
    public List<String> notes() {
        return Collections.unmodifiableList(notes);
    }

    /** Returns the one finding that matters most. */
    @Override
    public String toString() {
        Optional<TimeChange> worst = Stream.concat(kernels().stream(), totals().stream())
                .filter(change -> change.isGated()
                        && change.verdict() == verdict()
                        && (verdict() != Verdict.INCONCLUSIVE || change.suspect))
                .findFirst();
        if (!structure.isEmpty() && structure.get(0).isRegression()) {
            return structure.get(0).toString();
        }
        if (compiled) {
            return "no kernel is worse";
        }
        if (!timing.isChecked() && verdict() != Verdict.SLOWER) {
            return "no count rose, and " + timing.remark;
        }
        return verdict() == Verdict.SAME
                ? times.stream().anyMatch(change -> !change.shape().isEmpty() && change.verdict() == Verdict.SLOWER)
                        ? "nothing is slower but at a negligible cost"
                        : "nothing is slower"
                : worst.map(change -> change
                                + resources
                                        .ofLiveKernel(change.name())
                                        .map(text -> ", and " + text)
                                        .orElse(""))
                        .orElse("a trace lost records, so it can't be told whether the work is slower");
    }
}
