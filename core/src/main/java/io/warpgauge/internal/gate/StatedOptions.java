package io.warpgauge.internal.gate;

import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.text.Arguments;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A comparison's options as an annotation or a command line states them. What is null keeps its default. */
public record StatedOptions(
        @Nullable Double minEffectPercent,
        @Nullable Double driftPercent,
        @Nullable Double structureTolerancePercent,
        @Nullable Double negligiblePercent,
        @Nullable Double elapsedPercent,
        @Nullable Double elapsedFloorMillis,
        boolean ignoreElapsed,
        boolean autotuned,
        List<String> ignoring) {
    /**
     * Returns the options.
     *
     * @throws IllegalArgumentException if one makes no sense, or two contradict each other
     */
    public ComparisonOptions toOptions() {
        if (ignoreElapsed && elapsedPercent != null) {
            throw new IllegalArgumentException("Elapsed time can't both have a limit and be ignored");
        }
        ComparisonOptions options = ComparisonOptions.defaults().ignoring(ignoring.toArray(String[]::new));
        options = minEffectPercent == null ? options : options.withMinEffectPercent(minEffectPercent);
        options = driftPercent == null ? options : options.withDriftPercent(driftPercent);
        options = structureTolerancePercent == null
                ? options
                : options.withStructureTolerancePercent(structureTolerancePercent);
        options = negligiblePercent == null ? options : options.withNegligiblePercent(negligiblePercent);
        options = elapsedPercent == null ? options : options.withElapsedPercent(elapsedPercent);
        if (elapsedFloorMillis != null) {
            Arguments.requireFiniteAndNotNegative("The floor on elapsed time", elapsedFloorMillis);
            options = options.withElapsedFloor(Duration.ofNanos(Math.round(elapsedFloorMillis * 1e6)));
        }
        options = ignoreElapsed ? options.ignoringElapsed() : options;
        return autotuned ? options.autotuned() : options;
    }
}
