package io.warpgauge.compare;

import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.text.Arguments;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How strict a comparison is. Each {@code with} method returns a changed copy. */
public final class ComparisonOptions {
    /** When elapsed time can make a regression. */
    enum ElapsedGate {
        IF_REPEATED,
        ALWAYS,
        NEVER
    }

    // These are set only on a new copy, before it is returned.
    double minEffectPercent = 5;
    boolean minEffectIsStated;
    double driftPercent = 2;
    double structureTolerancePercent;
    double negligiblePercent = 0.1;
    double elapsedPercent = 25;
    Duration elapsedFloor = Duration.ofNanos(500_000);
    ElapsedGate elapsedGate = ElapsedGate.IF_REPEATED;
    boolean autotuned;
    List<Integer> blockThreads = List.of(256, 128, 512, 1024);
    private List<Pattern> ignored = List.of();

    private ComparisonOptions() {}

    /**
     * Returns the defaults: a minimum effect of 5%, a drift of 2%, no more work of any kind, and for repeated work at most
     * 25% more elapsed time.
     */
    public static ComparisonOptions defaults() {
        return new ComparisonOptions();
    }

    /** Sets the least change in a GPU time that counts. Times on a CPU are only reported unless this is set. */
    public ComparisonOptions withMinEffectPercent(double percent) {
        Arguments.requireFiniteAndNotNegative("The minimum effect", percent);
        return changed(copy -> {
            copy.minEffectPercent = percent;
            copy.minEffectIsStated = true;
        });
    }

    /**
     * Sets how far the same code's times move between runs, which one run's samples don't show. It widens every interval,
     * and by less the more runs a baseline has, since those show the drift themselves.
     */
    public ComparisonOptions withDriftPercent(double percent) {
        Arguments.requireFiniteAndNotNegative("The drift", percent);
        return changed(copy -> copy.driftPercent = percent);
    }

    /** Sets how many more launches, copies, bytes, memsets, synchronisations and allocations are allowed, and how much more memory. */
    public ComparisonOptions withStructureTolerancePercent(double percent) {
        Arguments.requireFiniteAndNotNegative("The tolerance on structure", percent);
        return changed(copy -> copy.structureTolerancePercent = percent);
    }

    /**
     * Sets the share of the total GPU time below which a kernel's slowdown is listed but is no regression. The default is
     * 0.1%. Such slowdowns still count if together they cost twenty times that.
     */
    public ComparisonOptions withNegligiblePercent(double percent) {
        Arguments.requirePercent("The negligible share", percent);
        return changed(copy -> copy.negligiblePercent = percent);
    }

    /** Sets the least rise in elapsed time that counts, and has it count for work that ran only once too. */
    public ComparisonOptions withElapsedPercent(double percent) {
        Arguments.requireFiniteAndNotNegative("The rise in elapsed time", percent);
        return changed(copy -> {
            copy.elapsedPercent = percent;
            copy.elapsedGate = ElapsedGate.ALWAYS;
        });
    }

    /** Sets the rise in elapsed time that never counts, whatever its share. The default is 0.5 ms. JMH's scores have no floor. */
    public ComparisonOptions withElapsedFloor(Duration floor) {
        if (floor.isNegative()) {
            throw new IllegalArgumentException("The floor on elapsed time must not be negative, but was " + floor);
        }
        return changed(copy -> copy.elapsedFloor = floor);
    }

    /** Has elapsed time reported, and never counted as a regression. */
    public ComparisonOptions ignoringElapsed() {
        return changed(copy -> copy.elapsedGate = ElapsedGate.NEVER);
    }

    /**
     * Allows for a library that picks its kernels anew in each run, as cuDNN's autotuner does. Kernels and counts may then come
     * and go, and the totals and the kernels that both runs have are judged.
     */
    public ComparisonOptions autotuned() {
        return changed(copy -> copy.autotuned = true);
    }

    /**
     * Leaves out the kernels in whose whole name one of these regular expressions is found.
     *
     * @throws IllegalArgumentException if one is malformed, or is blank and so would be found in every name
     */
    public ComparisonOptions ignoring(String... regexes) {
        if (Arrays.stream(regexes).anyMatch(String::isBlank)) {
            throw new IllegalArgumentException("A blank pattern of kernels to ignore would leave out every kernel");
        }
        List<Pattern> all = Stream.concat(
                        ignored.stream(), Arrays.stream(regexes).map(Pattern::compile))
                .toList();
        return changed(copy -> copy.ignored = all);
    }

    /**
     * For compiled kernels, sets the block size at which a loss of occupancy counts. By default, that is any of 128, 256, 512
     * and 1,024 threads.
     */
    public ComparisonOptions withBlockThreads(int threads) {
        KernelResources.requireBlock(threads);
        return changed(copy -> copy.blockThreads = List.of(threads));
    }

    boolean ignores(String kernel) {
        return ignored.stream().anyMatch(pattern -> pattern.matcher(kernel).find());
    }

    private ComparisonOptions changed(Consumer<ComparisonOptions> change) {
        ComparisonOptions copy = new ComparisonOptions();
        copy.minEffectPercent = minEffectPercent;
        copy.minEffectIsStated = minEffectIsStated;
        copy.driftPercent = driftPercent;
        copy.structureTolerancePercent = structureTolerancePercent;
        copy.negligiblePercent = negligiblePercent;
        copy.elapsedPercent = elapsedPercent;
        copy.elapsedFloor = elapsedFloor;
        copy.elapsedGate = elapsedGate;
        copy.autotuned = autotuned;
        copy.blockThreads = blockThreads;
        copy.ignored = ignored;
        change.accept(copy);
        return copy;
    }
}
