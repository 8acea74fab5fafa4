package io.warpgauge.internal.junit;

import io.warpgauge.GpuProfile;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.junit.GpuBaseline;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** What {@link GpuBaseline} asks of one test. */
final class BaselineRule {
    private final ComparisonOptions options;

    /** Rejects an option that makes no sense, on machines without a GPU too. */
    BaselineRule(GpuBaseline annotation) {
        try {
            options = ComparisonOptions.defaults()
                    .withMinEffectPercent(annotation.minEffectPercent())
                    .withDriftPercent(annotation.driftPercent())
                    .withStructureTolerancePercent(annotation.structureTolerancePercent())
                    .ignoring(annotation.ignoring());
        } catch (IllegalArgumentException e) {
            throw new ExtensionConfigurationException("@GpuBaseline is wrong: " + e.getMessage(), e);
        }
    }

    void check(GpuProfile profile) {
        GpuAssertions.assertThat(profile).matchesBaseline(options);
    }
}
