package io.warpgauge.compare;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.baseline.Baseline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Two runs compared: each kernel in each launch shape, the total GPU time, each range, and the counts. It needs no GPU.
 *
 * <pre>{@code Comparison.of(GpuProfile.read(before), GpuProfile.read(after)).isRegression()}</pre>
 */
public final class Comparison {
    private final String name;
    private final boolean partial;
    private final List<TimeChange> times;
    private final List<StructureChange> structure;
    private final List<String> notes = new ArrayList<>();

    private Comparison(Baseline old, Baseline now, ComparisonOptions options, int others) {
        Baseline.mismatch(old, now).ifPresent(reason -> {
            throw new IllegalArgumentException(now.test() + " can't be compared: " + reason);
        });
        name = now.test();
        partial = old.partial() || now.partial();
        structure = Structures.compare(old, now, options);
        double tolerated = structure.stream()
                .filter(change -> !change.isRegression() && change.newCount() > change.oldCount())
                .mapToDouble(change -> 100 * (change.newCount() / change.oldCount() - 1))
                .max()
                .orElse(0);
        Times pairs = new Times(old, now, options, tolerated);
        times = pairs.test(others);
        if (!old.gpu().equals(now.gpu())) {
            notes.add("the GPU changed from " + old.gpu() + " to " + now.gpu());
        }
        if (!old.driver().equals(now.driver())
                && !old.driver().isEmpty()
                && !now.driver().isEmpty()) {
            notes.add("the driver changed from " + old.driver() + " to " + now.driver());
        }
        if (pairs.ignoresAny() && now.totals().size() > 1) {
            notes.add("ranges are not compared, as their totals include ignored kernels");
        }
        old.conditions().forEach(condition -> notes.add("in the old run, " + condition));
        now.conditions().forEach(condition -> notes.add("in the new run, " + condition));
    }

    /** The same as {@link #of(GpuProfile, GpuProfile, ComparisonOptions)} with the defaults. */
    public static Comparison of(GpuProfile old, GpuProfile now) {
        return of(old, now, ComparisonOptions.defaults());
    }

    /**
     * Compares two profiles. Of one with repeats, only they count.
     *
     * @throws IllegalArgumentException if one has no work or no times, if a live one lost records, or if their levels of detail differ
     */
    public static Comparison of(GpuProfile old, GpuProfile now, ComparisonOptions options) {
        return new Comparison(Baseline.of(old.data()), Baseline.of(now.data()), options, 1);
    }

    /**
     * Compares two summaries.
     *
     * @param others how many comparisons share the allowance for false alarms, this one included
     *
     * @hidden
     */
    @Internal
    public static Comparison ofBaselines(Baseline old, Baseline now, ComparisonOptions options, int others) {
        return new Comparison(old, now, options, others);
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
     * Returns the verdict on all the times: {@code SLOWER} if any is. Otherwise it is {@code INCONCLUSIVE} if a total, or a
     * kernel with 5% of the time, seems slower by the minimum effect but that isn't certain, or if a trace lost records.
     */
    public Verdict verdict() {
        if (times.stream().anyMatch(change -> change.verdict() == Verdict.SLOWER)) {
            return Verdict.SLOWER;
        }
        if (partial || times.stream().anyMatch(change -> change.suspect)) {
            return Verdict.INCONCLUSIVE;
        }
        return times.stream().anyMatch(change -> change.verdict() == Verdict.FASTER) ? Verdict.FASTER : Verdict.SAME;
    }

    /** Returns each kernel and shape that both runs have, the worst first. */
    public List<TimeChange> kernels() {
        return times.stream().filter(change -> !change.shape().isEmpty()).toList();
    }

    /** Returns the total GPU time, and that of the ranges that both runs have among their first 20. */
    public List<TimeChange> totals() {
        return times.stream().filter(change -> change.shape().isEmpty()).toList();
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
                .filter(change ->
                        change.verdict() == verdict() && (verdict() != Verdict.INCONCLUSIVE || change.suspect))
                .findFirst();
        if (!structure.isEmpty() && structure.get(0).isRegression()) {
            return structure.get(0).toString();
        }
        return verdict() == Verdict.SAME
                ? "nothing is slower"
                : worst.map(TimeChange::toString)
                        .orElse("a trace lost records, so it can't be told whether the work is slower");
    }
}
