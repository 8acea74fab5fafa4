package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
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
                : series.stream()
                        .map(name -> of(parts(alike, name), parts(now, name), name))
                        .toList();
    }

    /** Returns what was done outside the repeats, by the old runs that say. */
    Optional<Sides> outside() {
        List<Baseline> before = parts(old, Baseline.OUTSIDE);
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
