package io.warpgauge.compare;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.settings.ValueType;
import io.warpgauge.internal.text.Arguments;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** How strict a comparison is. Each {@code with} method returns a changed copy. */
public final class ComparisonOptions {
    // These are changed only in a new copy, before it is returned. A flag that is set has the number 1.
    private final Map<BaselineOption, Double> numbers = new EnumMap<>(BaselineOption.class);
    private final List<Pattern> ignored = new ArrayList<>();
    List<Integer> blockThreads = List.of(256, 128, 512, 1024);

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
        return with(BaselineOption.MIN_EFFECT, percent);
    }

    /**
     * Sets how far the same code's times move between runs, which one run's samples don't show. It widens every interval,
     * and by less the more runs a baseline has, since those show the drift themselves.
     */
    public ComparisonOptions withDriftPercent(double percent) {
        Arguments.requireFiniteAndNotNegative("The drift", percent);
        return with(BaselineOption.DRIFT, percent);
    }

    /** Sets how many more launches, copies, bytes, memsets, synchronisations and allocations are allowed, and how much more memory. */
    public ComparisonOptions withStructureTolerancePercent(double percent) {
        Arguments.requireFiniteAndNotNegative("The tolerance on structure", percent);
        return with(BaselineOption.STRUCTURE_TOLERANCE, percent);
    }

    /**
     * Sets the share of the total GPU time below which a kernel's slowdown is listed but is no regression. The default is
     * 0.1%. Such slowdowns still count if together they cost twenty times that.
     */
    public ComparisonOptions withNegligiblePercent(double percent) {
        Arguments.requirePercent("The negligible share", percent);
        return with(BaselineOption.NEGLIGIBLE, percent);
    }

    /**
     * Sets the least rise in a kernel's instructions, sectors or local-memory traffic that fails, where both runs have hardware counters. The
     * default is 1%. Raise it for work that depends on its data.
     */
    public ComparisonOptions withCountTolerancePercent(double percent) {
        Arguments.requireFiniteAndNotNegative("The tolerance on counts", percent);
        return with(BaselineOption.COUNT_TOLERANCE, percent);
    }

    /**
     * Returns whether each kernel must have hardware counts.
     *
     * @hidden
     */
    @Internal
    public boolean wantsCounts() {
        return has(BaselineOption.COUNTERS);
    }

    /** Sets the least rise in elapsed time that counts, and has it count for work that ran only once too. */
    public ComparisonOptions withElapsedPercent(double percent) {
        Arguments.requireFiniteAndNotNegative("The rise in elapsed time", percent);
        return changed(copy -> {
            copy.numbers.put(BaselineOption.ELAPSED, percent);
            copy.numbers.remove(BaselineOption.IGNORE_ELAPSED);
        });
    }

    /** Sets the rise in elapsed time that never counts, whatever its share. The default is 0.05 ms, and for JMH's scores none. */
    public ComparisonOptions withElapsedFloor(Duration floor) {
        if (floor.isNegative()) {
            throw new IllegalArgumentException("The floor on elapsed time must not be negative, but was " + floor);
        }
        return with(BaselineOption.ELAPSED_FLOOR, 1e3 * (double) floor.getSeconds() + floor.getNano() / 1e6);
    }

    /** Has elapsed time reported, and never counted as a regression. */
    public ComparisonOptions ignoringElapsed() {
        return changed(copy -> {
            copy.numbers.put(BaselineOption.IGNORE_ELAPSED, 1.0);
            copy.numbers.remove(BaselineOption.ELAPSED);
        });
    }

    /**
     * Allows for a library that picks its kernels anew in each run, as cuDNN's autotuner does. Kernels and counts may then come
     * and go, and the totals and the kernels that both runs have are judged.
     */
    public ComparisonOptions autotuned() {
        return with(BaselineOption.AUTOTUNED, 1);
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
        return changed(copy -> Arrays.stream(regexes).map(Pattern::compile).forEach(copy.ignored::add));
    }

    /**
     * For compiled kernels, sets the block size at which a loss of occupancy counts. By default, that is any of 128, 256, 512
     * and 1,024 threads.
     */
    public ComparisonOptions withBlockThreads(int threads) {
        KernelResources.requireBlock(threads);
        return changed(copy -> copy.blockThreads = List.of(threads));
    }

    /**
     * Returns the options that an annotation, a command line or a file states. It gives each one's values as text, and none
     * for one that keeps its default.
     *
     * @throws IllegalArgumentException if one makes no sense, or two contradict each other
     * @hidden
     */
    @Internal
    public static ComparisonOptions stated(Function<BaselineOption, List<String>> texts) {
        ComparisonOptions options = defaults();
        for (BaselineOption option : BaselineOption.values()) {
            for (String text : texts.apply(option)) {
                options = options.withStated(option, text);
            }
        }
        return options;
    }

    private ComparisonOptions withStated(BaselineOption option, String text) {
        String subject = "The option " + option.key();
        if (option.unit() == BaselineOption.Unit.FLAG && !ValueType.FLAG.parse(subject, text)) {
            return this;
        }
        if (option == BaselineOption.IGNORE_ELAPSED && has(BaselineOption.ELAPSED)) {
            throw new IllegalArgumentException("Elapsed time can't both have a limit and be ignored");
        }
        double number = option.isNumber() ? ValueType.DECIMAL.parse(subject, text) : 0;
        return switch (option) {
            case MIN_EFFECT -> withMinEffectPercent(number);
            case DRIFT -> withDriftPercent(number);
            case STRUCTURE_TOLERANCE -> withStructureTolerancePercent(number);
            case NEGLIGIBLE -> withNegligiblePercent(number);
            case ELAPSED -> withElapsedPercent(number);
            case ELAPSED_FLOOR -> withElapsedFloor(Duration.ofNanos(Math.round(number * 1e6)));
            case IGNORE_ELAPSED -> ignoringElapsed();
            case AUTOTUNED -> autotuned();
            case COUNTERS -> with(option, 1);
            case COUNT_TOLERANCE -> withCountTolerancePercent(number);
            case IGNORE -> ignoring(text);
        };
    }

    /**
     * Returns what {@link #stated} takes for one option.
     *
     * @hidden
     */
    @Internal
    public List<String> textsOf(BaselineOption option) {
        if (option == BaselineOption.IGNORE) {
            return ignored.stream().map(Pattern::pattern).toList();
        }
        return !has(option) ? List.of() : List.of(option.isNumber() ? String.valueOf(get(option)) : "true");
    }

    /** Returns whether a flag is set, or a number was given. */
    boolean has(BaselineOption option) {
        return numbers.containsKey(option);
    }

    double get(BaselineOption option) {
        return numbers.getOrDefault(option, option.usual());
    }

    boolean ignores(String kernel) {
        return ignored.stream().anyMatch(pattern -> pattern.matcher(kernel).find());
    }

    private ComparisonOptions with(BaselineOption option, double number) {
        return changed(copy -> copy.numbers.put(option, number));
    }

    private ComparisonOptions changed(Consumer<ComparisonOptions> change) {
        ComparisonOptions copy = new ComparisonOptions();
        copy.numbers.putAll(numbers);
        copy.ignored.addAll(ignored);
        copy.blockThreads = blockThreads;
        change.accept(copy);
        return copy;
    }
}
