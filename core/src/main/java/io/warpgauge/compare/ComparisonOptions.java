package io.warpgauge.compare;

import io.warpgauge.internal.text.Arguments;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How strict a comparison is. */
public final class ComparisonOptions {
    final double minEffectPercent;
    final double driftPercent;
    final double structureTolerancePercent;
    private final List<Pattern> ignored;

    private ComparisonOptions(
            double minEffectPercent, double driftPercent, double structureTolerancePercent, List<Pattern> ignored) {
        Arguments.requireFiniteAndNotNegative("The minimum effect", minEffectPercent);
        Arguments.requireFiniteAndNotNegative("The drift", driftPercent);
        Arguments.requireFiniteAndNotNegative("The tolerance on structure", structureTolerancePercent);
        this.minEffectPercent = minEffectPercent;
        this.driftPercent = driftPercent;
        this.structureTolerancePercent = structureTolerancePercent;
        this.ignored = ignored;
    }

    /** Returns a minimum effect of 5%, a drift of 2%, and exact structure. */
    public static ComparisonOptions defaults() {
        return new ComparisonOptions(5, 2, 0, List.of());
    }

    /** Sets the least change in a time that counts. */
    public ComparisonOptions withMinEffectPercent(double percent) {
        return new ComparisonOptions(percent, driftPercent, structureTolerancePercent, ignored);
    }

    /** Sets how far the same code's times move between runs, which one run's samples don't show. It widens every interval. */
    public ComparisonOptions withDriftPercent(double percent) {
        return new ComparisonOptions(minEffectPercent, percent, structureTolerancePercent, ignored);
    }

    /** Sets how many more launches, copies, bytes, memsets and synchronisations are allowed. */
    public ComparisonOptions withStructureTolerancePercent(double percent) {
        return new ComparisonOptions(minEffectPercent, driftPercent, percent, ignored);
    }

    /** Leaves out the kernels in whose whole name one of these regular expressions is found, such as autotuned ones. */
    public ComparisonOptions ignoring(String... regexes) {
        return new ComparisonOptions(
                minEffectPercent,
                driftPercent,
                structureTolerancePercent,
                Stream.concat(ignored.stream(), Arrays.stream(regexes).map(Pattern::compile))
                        .toList());
    }

    boolean ignores(String kernel) {
        return ignored.stream().anyMatch(pattern -> pattern.matcher(kernel).find());
    }
}
