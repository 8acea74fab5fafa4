package io.warpgauge.internal.harness;

import io.warpgauge.GpuProfile;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.compare.ComparisonOptions;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What is asked of a test beyond its own body.
 *
 * @param baseline how it is compared with its baseline, if it has one
 * @param quietIfIdle whether a window with no device work gets no table and no files
 * @param mayBeIdle whether a window with no device work meets the budget
 * @param mostLeakedBytes what it may leak, with its fixtures, if that is checked
 */
public record Demands(
        Optional<Budget> budget,
        Optional<ComparisonOptions> baseline,
        boolean quietIfIdle,
        boolean mayBeIdle,
        OptionalLong mostLeakedBytes) {
    public Demands(Optional<Budget> budget, Optional<ComparisonOptions> baseline, boolean quietIfIdle) {
        this(budget, baseline, quietIfIdle, false, OptionalLong.empty());
    }

    /** Returns what is asked of code that only makes tests. */
    public Demands ofFactory() {
        return new Demands(budget, Optional.empty(), true, true, mostLeakedBytes);
    }

    public Demands withoutLeakCheck() {
        return new Demands(budget, baseline, quietIfIdle, mayBeIdle, OptionalLong.empty());
    }

    void check(GpuProfile profile) {
        if (budget.isPresent() && mayBeIdle) {
            budget.get().checkIfUsed(profile);
        } else if (budget.isPresent()) {
            budget.get().check(profile);
        }
        if (baseline.isPresent()) {
            GpuAssertions.assertThat(profile).matchesBaseline(baseline.get());
        }
    }
}
