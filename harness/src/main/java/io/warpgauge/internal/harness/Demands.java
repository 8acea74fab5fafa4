package io.warpgauge.internal.harness;

import io.warpgauge.GpuProfile;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.compare.ComparisonOptions;
import java.util.Optional;

/**
 * What is asked of a test beyond its own body.
 *
 * @param baseline how it is compared with its baseline, if it has one
 * @param quietIfIdle whether a window with no device work gets no table and no files
 */
public record Demands(Optional<Budget> budget, Optional<ComparisonOptions> baseline, boolean quietIfIdle) {
    void check(GpuProfile profile) {
        if (budget.isPresent()) {
            budget.get().check(profile);
        }
        if (baseline.isPresent()) {
            GpuAssertions.assertThat(profile).matchesBaseline(baseline.get());
        }
    }
}
