package io.warpgauge.compare;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.baseline.Baseline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The old and the new runs of one piece of work: a whole test, one of its series of repeats, or what it does outside them.
 *
 * @param part which, or empty for a whole test
 */
record Sides(List<Baseline> old, List<Baseline> now, String part) {
    /** Makes the runs alike where their format or an edited OpenCL program would tell them apart. */
    static Sides of(List<Baseline> old, List<Baseline> now, String part) {
        UnaryOperator<Baseline> alike =
                Stream.concat(old.stream(), now.stream()).anyMatch(Baseline::version1)
                        ? Baseline::asVersion1
                        : run -> run;
        return new Sides(
                old.stream().map(alike).map(run -> run.namedAsIn(now.get(0))).toList(),
                now.stream().map(alike).toList(),
                part);
    }

    /** Returns each series on its own where the runs have the same ones, and else the runs as wholes. */
    List<Sides> timedParts() {
        List<String> series = now.get(0).series();
        List<Baseline> alike =
                old.stream().filter(run -> run.series().equals(series)).toList();
        return series.isEmpty()
                        || alike.isEmpty()
                        || !now.stream().allMatch(run -> run.series().equals(series))
                ? List.of(this)
                : IntStream.range(0, series.size())
                        .mapToObj(place -> of(inPlace(alike, place), inPlace(now, place), series.get(place)))
                        .toList();
    }

    /** Series are paired by their kernels and ranges, so that their order may change. The rest are paired in order. */
    private List<Baseline> inPlace(List<Baseline> runs, int place) {
        List<Baseline> wanted = parts(now.get(0)).toList();
        return runs.stream()
                .map(run -> {
                    List<Baseline> left = new ArrayList<>(parts(run).toList());
                    Map<Integer, Baseline> paired = new HashMap<>();
                    for (int i = 0; i < wanted.size(); i++) {
                        int found = left.stream().map(Sides::contentOf).toList().indexOf(contentOf(wanted.get(i)));
                        if (found >= 0) {
                            paired.put(i, left.remove(found));
                        }
                    }
                    IntStream.range(0, wanted.size())
                            .forEach(i -> paired.computeIfAbsent(i, unpaired -> left.remove(0)));
                    return requireNonNull(paired.get(place));
                })
                .toList();
    }

    private static Set<String> contentOf(Baseline series) {
        return Stream.concat(
                        series.totals().keySet().stream(),
                        series.kernels().stream().map(kernel -> kernel.name() + " " + kernel.shape()))
                .collect(Collectors.toSet());
    }

    /** A repeat that does no GPU work makes no series, and its time on the host is in no figure. Nor can the rest be paired. */
    Optional<StructureChange> changedSeries() {
        Baseline before = lastOld();
        int from = seriesIn(before);
        int to = seriesIn(now.get(0));
        return before.parts().isEmpty() || (now.get(0).parts().isEmpty() && to > 0) || from == to
                ? Optional.empty()
                : Optional.of(new StructureChange(
                        "series of repeats that use the GPU",
                        from,
                        to,
                        true,
                        to < from ? "one is gone, or its work has moved to the host" : "a new one has no baseline"));
    }

    private static int seriesIn(Baseline run) {
        return run.repeats() == 0 ? 0 : Math.max(1, run.series().size());
    }

    /** Returns what was done outside the repeats, by the old runs that say. One that didn't repeat did all its work there. */
    Optional<Sides> outside() {
        List<Baseline> before = old.stream().allMatch(run -> run.repeats() == 0) ? old : parts(old, Baseline.OUTSIDE);
        List<Baseline> after = parts(now, Baseline.OUTSIDE);
        return before.isEmpty() || after.size() < now.size()
                ? Optional.empty()
                : Optional.of(of(before, after, Baseline.OUTSIDE));
    }

    private static List<Baseline> parts(List<Baseline> runs, String name) {
        return runs.stream()
                .flatMap(run -> Stream.ofNullable(run.parts().get(name)))
                .toList();
    }

    /** Returns whether a kernel's launches are those of several series together, whose mix differs from run to run. */
    boolean pools(Baseline.Kernel kernel) {
        return all().anyMatch(run -> parts(run)
                        .filter(series -> series.kernels().stream()
                                .anyMatch(each -> each.name().equals(kernel.name())
                                        && each.shape().equals(kernel.shape())))
                        .count()
                > 1);
    }

    private static Stream<Baseline> parts(Baseline run) {
        return run.series().stream().map(run.parts()::get);
    }

    boolean poolsSeries() {
        return all().anyMatch(run -> !run.series().isEmpty());
    }

    Stream<Baseline> all() {
        return Stream.concat(old.stream(), now.stream());
    }

    Baseline lastOld() {
        return old.get(old.size() - 1);
    }

    /** Returns whether the times are means over many runs of the work. */
    boolean areRepeated() {
        return all().allMatch(run -> run.repeats() > 0 || run.source().perOperation());
    }

    boolean haveIgnoredKernels(ComparisonOptions options) {
        return all().flatMap(run -> run.kernels().stream()).anyMatch(kernel -> options.ignores(kernel.name()));
    }
}
