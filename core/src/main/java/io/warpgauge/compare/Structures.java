package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.baseline.CountKind;
import io.warpgauge.internal.baseline.Level;
import io.warpgauge.internal.figures.KernelNames;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Compares the counts of one piece of work. One that is the same in every repeat needs no statistics. */
final class Structures {
    /** An old run whose count is this far above all the others' is left out, and such a run isn't added to a baseline. */
    static final double ODD_PERCENT = 5;

    /** A mean over JMH's operations also has its fixtures' work in it, and may be from part of an iteration. */
    private static final double PER_OPERATION_SLACK = 0.02;

    /** What a stored mean can have lost in rounding. */
    private static final double ROUNDING = 1e-12;

    private static final String LAUNCHES_OF = "launches of ";

    /** One run's counts, with those of its kernels. */
    private record Counted(Map<String, Baseline.Count> counts, Set<String> kernels, Baseline run) {
        Baseline.Count of(String what) {
            return counts.getOrDefault(what, Baseline.Count.ZERO);
        }

        double launches() {
            return kernels.stream().mapToDouble(kernel -> of(kernel).mean()).sum();
        }

        /** Returns all the work of which a kind counts the part that is done in one way. */
        OptionalDouble allBehind(CountKind kind) {
            return switch (kind) {
                case BLOCKING_COPIES -> OptionalDouble.of(sumOf(Baseline.COPIES));
                case PAGEABLE_BYTES -> OptionalDouble.of(sumOf(Baseline.BYTES));
                case BLOCKING_MEMSETS -> OptionalDouble.of(sumOf(Baseline.MEMSETS));
                case PLAIN_ALLOCATIONS ->
                    OptionalDouble.of(of(CountKind.ALLOCATIONS.label()).mean());
                case LAUNCH_CALLS -> OptionalDouble.of(launches());
                default -> OptionalDouble.empty();
            };
        }

        private double sumOf(String ending) {
            return run.counts().entrySet().stream()
                    .filter(count -> count.getKey().endsWith(ending)
                            && CountKind.labelled(count.getKey()).isEmpty())
                    .mapToDouble(count -> count.getValue().mean())
                    .sum();
        }
    }

    private final Sides runs;
    private final ComparisonOptions options;
    private final List<Counted> before;
    private final List<Counted> after;

    Structures(Sides runs, ComparisonOptions options) {
        this.runs = runs;
        this.options = options;
        before = runs.old().stream().map(this::counted).toList();
        after = runs.now().stream().map(this::counted).toList();
    }

    private Counted counted(Baseline run) {
        Counted counted = new Counted(new HashMap<>(run.counts()), new HashSet<>(), run);
        for (Baseline.Kernel kernel : run.kernels()) {
            if (!options.ignores(kernel.name())) {
                counted.kernels.add(nameOf(kernel));
                counted.counts.merge(nameOf(kernel), kernel.launches(), Baseline.Count::plus);
            }
        }
        return counted;
    }

    private static String nameOf(Baseline.Kernel kernel) {
        return LAUNCHES_OF + KernelNames.shortName(kernel.name());
    }

    /** A count may be as high as in any old run but an odd one, and must be higher in every new one. */
    List<StructureChange> compare(Gain gain) {
        Set<String> names = new TreeSet<>();
        Stream.concat(before.stream(), after.stream()).forEach(run -> names.addAll(run.counts.keySet()));
        names.removeAll(List.of(
                CountKind.POOL_HIGHEST.label(), CountKind.TEST_POOL_HIGHEST.label(), CountKind.NODES_ON_CPU.label()));
        if (before.stream().anyMatch(run -> run.of(CountKind.GROWTH.label()).mean() > 0)) {
            names.removeIf(what ->
                    CountKind.labelled(what).filter(CountKind::isOfTheWholeTest).isPresent());
        }
        if (runs.haveIgnoredKernels(options)) {
            names.removeAll(List.of(CountKind.LAUNCH_CALLS.label(), CountKind.WORK_ITEMS.label()));
        }
        // In the first format, a kernel that runs in only some repeats has a median of zero.
        before.stream()
                .filter(run -> run.run.version1())
                .forEach(run -> names.removeIf(
                        what -> run.kernels.contains(what) && run.of(what).mean() == 0));

        boolean mayExchangeKernels = mayExchangeKernels(gain);
        return names.stream()
                .flatMap(what -> compare(what, gain, mayExchangeKernels).stream())
                .toList();
    }

    private Optional<StructureChange> compare(String what, Gain gain, boolean mayExchangeKernels) {
        Optional<CountKind> kind = what.startsWith(LAUNCHES_OF) ? Optional.empty() : CountKind.labelled(what);
        Predicate<Counted> isKnown = run -> kind.map(run.run::has).orElse(true);
        if (before.stream().noneMatch(isKnown) || !after.stream().allMatch(isKnown)) {
            return Optional.empty();
        }
        String atMost = kind.filter(each -> each.limit() != each)
                .map(each -> each.limit().label())
                .orElse(what);
        double tolerance = options.get(BaselineOption.STRUCTURE_TOLERANCE);
        List<Counted> old = Level.withoutOddOne(
                before.stream().filter(isKnown).toList(), run -> run.of(atMost).mean(), ODD_PERCENT + tolerance);
        Counted highest = old.get(old.size() - 1);
        Counted least = Collections.min(
                after, Comparator.comparingDouble(run -> run.of(what).mean()));
        double from = highest.of(atMost).mean();
        double to = least.of(what).mean();
        if (exceeds(least.of(what), highest.of(atMost), least.run, highest.run)) {
            boolean allowed = options.has(BaselineOption.AUTOTUNED)
                    || 100 * (to - from) <= from * tolerance
                    || (mayExchangeKernels && least.kernels.contains(what))
                    || (gain == Gain.FASTER_IN_ALL
                            && !kind.map(CountKind::isMemory).orElse(false));
            return Optional.of(new StructureChange(what, runs.part(), kind, from, to, !allowed))
                    .filter(change -> isNews(change, highest, least));
        }
        Counted lowest = Collections.min(
                old, Comparator.comparingDouble(run -> run.of(what).mean()));
        Counted most = Collections.max(
                after, Comparator.comparingDouble(run -> run.of(atMost).mean()));
        return Optional.of(new StructureChange(
                        what,
                        runs.part(),
                        kind,
                        lowest.of(what).mean(),
                        most.of(atMost).mean(),
                        false))
                .filter(change -> exceeds(lowest.of(what), most.of(atMost), lowest.run, most.run)
                        && isNews(change, lowest, most));
    }

    /** More blocking copies are no news where there are as many more copies, which have a count of their own. */
    private static boolean isNews(StructureChange change, Counted old, Counted now) {
        Optional<CountKind> kind =
                change.kind().filter(each -> old.allBehind(each).isPresent());
        double own = change.newCount() - change.oldCount();
        return kind.isEmpty()
                || Math.signum(own)
                                * (own
                                        - (now.allBehind(kind.get()).orElseThrow()
                                                - old.allBehind(kind.get()).orElseThrow()))
                        > 1e-9 * Math.max(change.oldCount(), change.newCount());
    }

    /**
     * Returns whether a count is above another by more than where their repeats happened to stop explains. Only the lower one's
     * spread excuses anything, so that work which is new in some repeats, or is now in all, doesn't excuse itself.
     */
    private static boolean exceeds(Baseline.Count higher, Baseline.Count lower, Baseline ofHigher, Baseline ofLower) {
        if (ofHigher.source().perOperation()) {
            return higher.mean() - lower.mean() > PER_OPERATION_SLACK * Math.max(1, lower.mean());
        }
        double share = 1.0 / Math.max(1, ofLower.repeats());
        double limit = (1 + ROUNDING) * lower.mean() + 2 * lower.spread() * Math.sqrt(share);
        return higher.least() > limit
                || higher.mean()
                        > limit + 2 * lower.spread() * Math.sqrt(share + 1.0 / Math.max(1, ofHigher.repeats()));
    }

    /** Kernels may be exchanged for others if that takes fewer launches and no more time, or less time and no more launches. */
    private boolean mayExchangeKernels(Gain gain) {
        List<Counted> old = Level.withoutOddOne(before, Counted::launches, ODD_PERCENT);
        double from = old.get(old.size() - 1).launches();
        double to = after.stream().mapToDouble(Counted::launches).min().orElseThrow();
        return to <= from && gain.isAtLeast(to < from ? Gain.NO_SLOWER_ON_THE_GPU : Gain.FASTER_ON_THE_GPU);
    }

    /** Returns how long the work that the tolerance allows would have taken before. Waits and allocations take no GPU time. */
    double toleratedNanos() {
        if (options.has(BaselineOption.AUTOTUNED) || options.get(BaselineOption.STRUCTURE_TOLERANCE) == 0) {
            return 0;
        }
        Baseline reference = runs.lastOld();
        Map<String, Double> kernelNanos = new HashMap<>();
        reference.kernels().forEach(kernel -> kernelNanos.merge(nameOf(kernel), kernel.totalNanos(), Double::sum));
        double transferNanos = reference.wholeNanos()
                - kernelNanos.values().stream().mapToDouble(Double::doubleValue).sum();

        double nanos = 0;
        double transferRise = 0;
        for (StructureChange change : compare(Gain.NONE)) {
            double rise = change.isRegression() || change.oldCount() == 0
                    ? 0
                    : Math.max(0, change.newCount() / change.oldCount() - 1);
            if (kernelNanos.containsKey(change.counted)) {
                nanos += rise * kernelNanos.get(change.counted);
            } else if (change.kind().isEmpty()) {
                transferRise = Math.max(transferRise, rise);
            } else if (change.kind().get() == CountKind.JMH_LAUNCHES) {
                nanos += rise * reference.wholeNanos();
            }
        }
        return nanos + transferRise * Math.max(0, transferNanos);
    }
}
