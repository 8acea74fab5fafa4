package io.warpgauge.compare;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what kernels use: registers, stack, spills, and shared and constant memory. */
final class Resources {
    /** The architectures of today's GPUs, and one that is yet to come. */
    private static final List<Integer> FAMILIES = List.of(75, 80, 86, 89, 90, 100, 120, Integer.MAX_VALUE);

    private final Map<List<String>, KernelResources> before;
    private final Map<List<String>, KernelResources> after;
    private final List<Integer> blockThreads;
    private final List<StructureChange> changes = new ArrayList<>();

    Resources(Baseline old, Baseline now, ComparisonOptions options) {
        before = byKernel(old, options);
        after = byKernel(now, options);
        blockThreads = options.blockThreads;
    }

    private static Map<List<String>, KernelResources> byKernel(Baseline run, ComparisonOptions options) {
        return run.resources().stream()
                .filter(kernel -> !options.ignores(kernel.name()))
                .collect(Collectors.toMap(
                        kernel -> List.of(kernel.name(), kernel.architecture()),
                        kernel -> kernel,
                        KernelResources::worstOf,
                        LinkedHashMap::new));
    }

    boolean isEmpty() {
        return after.isEmpty();
    }

    /** Returns what changed in a kernel that was recorded on a GPU, as in "registers went from 32 to 128". */
    Optional<String> ofLiveKernel(String name) {
        KernelResources old = before.get(List.of(name, ""));
        KernelResources now = after.get(List.of(name, ""));
        return old == null || now == null
                ? Optional.empty()
                : Stream.of(
                                went("registers", old.registers(), now.registers()),
                                went("shared bytes", old.sharedBytes(), now.sharedBytes()),
                                went("local bytes", old.stackBytes(), now.stackBytes()))
                        .flatMap(Optional::stream)
                        .reduce((one, other) -> one + ", and " + other);
    }

    private static Optional<String> went(String what, long from, long to) {
        return from == to || Math.min(from, to) == KernelResources.UNKNOWN
                ? Optional.empty()
                : Optional.of("its " + what + " went from " + Units.count(from) + " to " + Units.count(to));
    }

    /** Returns the changes between two files of compiled kernels, regressions first. */
    List<StructureChange> ofCompiled() {
        Set<String> architectures = each(after, KernelResources::architecture);
        Set<String> names = each(after, KernelResources::name);
        before.values().stream()
                .filter(kernel -> !architectures.contains(kernel.architecture()))
                .collect(
                        Collectors.groupingBy(KernelResources::architecture, LinkedHashMap::new, Collectors.counting()))
                .forEach((lost, count) ->
                        changes.add(new StructureChange("kernels built for " + lost, (double) count, 0, true, "")));
        before.forEach((key, old) -> {
            if (!after.containsKey(key) && architectures.contains(old.architecture())) {
                changes.add(new StructureChange("builds of " + old.label(), 1, 0, names.contains(old.name()), ""));
            }
        });
        after.forEach((key, now) -> {
            KernelResources old = before.get(key);
            if (old == null) {
                changes.add(new StructureChange("builds of " + now.label(), 0, 1, false, ""));
                addStack(new KernelResources(now.name(), now.architecture(), 0, 0, 0, 0, 0, true), now);
            } else {
                addStack(old, now);
                addLimits(old, now);
                if (old.code() != now.code()
                        && old.code() != KernelResources.Code.UNKNOWN
                        && now.code() != KernelResources.Code.UNKNOWN) {
                    boolean isLost = now.code() == KernelResources.Code.PTX;
                    changes.add(new StructureChange(
                            "builds of " + now.label() + " with machine code",
                            isLost ? 1 : 0,
                            isLost ? 0 : 1,
                            isLost,
                            isLost
                                    ? "only PTX is left, which the driver must compile, and an older driver can't"
                                    : ""));
                }
            }
        });
        addLostPtx();
        changes.sort(Comparator.comparing(change -> !change.isRegression()));
        return List.copyOf(changes);
    }

    /** PTX may move to a later architecture, as long as machine code serves each one in between. */
    private void addLostPtx() {
        Map<String, List<KernelResources>> builds =
                after.values().stream().collect(Collectors.groupingBy(KernelResources::name));
        before.values().stream()
                .filter(old -> old.ptx() > 0 && builds.containsKey(old.name()))
                .collect(Collectors.toMap(KernelResources::name, KernelResources::ptx, Math::min, TreeMap::new))
                .forEach((name, ptx) -> FAMILIES.stream()
                        .filter(gpu -> gpu >= ptx
                                && requireNonNull(builds.get(name)).stream().noneMatch(build -> runsOn(build, gpu)))
                        .findFirst()
                        .ifPresent(gpu -> changes.add(new StructureChange(
                                "builds of " + KernelNames.shortName(name) + " as PTX for compute_" + ptx,
                                1,
                                0,
                                true,
                                (gpu == Integer.MAX_VALUE ? "no later GPU" : "no GPU of sm_" + gpu)
                                        + " can run it now"))));
    }

    private static boolean runsOn(KernelResources build, int gpu) {
        int built = KernelResources.numberOf(build.architecture());
        return build.code() == KernelResources.Code.UNKNOWN
                || (build.ptx() > 0 && build.ptx() <= gpu)
                || (build.architecture().endsWith("a") ? built == gpu : built / 10 == gpu / 10 && built <= gpu);
    }

    private static Set<String> each(Map<?, KernelResources> kernels, Function<KernelResources, String> part) {
        return kernels.values().stream().map(part).collect(Collectors.toSet());
    }

    /** Where either side doesn't know its spills, all of the stack may be one. */
    private void addStack(KernelResources old, KernelResources now) {
        boolean spillsKnown = Math.min(old.spillBytes(), now.spillBytes()) != KernelResources.UNKNOWN;
        if (spillsKnown) {
            add("spilled bytes", KernelResources::spillBytes, old, now, true, "");
        }
        if (Math.min(old.stackBytes(), now.stackBytes()) == KernelResources.UNKNOWN) {
            add("stacks with no bound", kernel -> kernel.stackBytes() < 0 ? 1 : 0, old, now, true, "");
        } else {
            add(
                    "stack bytes",
                    KernelResources::stackBytes,
                    old,
                    now,
                    !spillsKnown,
                    spillsKnown ? "" : "in a binary, this is how a spill shows");
        }
    }

    private void addLimits(KernelResources old, KernelResources now) {
        addLimit("registers", KernelResources::registers, Occupancy.Limit.REGISTERS, " registers", old, now);
        addLimit(
                "shared bytes", KernelResources::sharedBytes, Occupancy.Limit.SHARED_MEMORY, " shared bytes", old, now);
        add("constant bytes", KernelResources::constantBytes, old, now, false, "");
    }

    /** On an architecture whose limits aren't known, any rise may lower occupancy. */
    private void addLimit(
            String what,
            ToLongFunction<KernelResources> figure,
            Occupancy.Limit limit,
            String unit,
            KernelResources old,
            KernelResources now) {
        String cost = "";
        for (int i = 0;
                i < blockThreads.size() && cost.isEmpty() && figure.applyAsLong(now) > figure.applyAsLong(old);
                i++) {
            int threads = blockThreads.get(i);
            Measured<Occupancy> from = old.occupancy(threads, 0);
            Measured<Occupancy> to = now.occupancy(threads, 0);
            if (!to.isPresent()) {
                cost = "this may lower occupancy, but " + to.reason();
            } else if (to.get().blocksPerSm() < from.get().blocksPerSm()
                    && to.get().limitedBy().contains(limit)) {
                cost = Units.count(figure.applyAsLong(now)) + unit + " (was " + Units.count(figure.applyAsLong(old))
                        + ") allow " + Units.count(to.get().blocksPerSm(), "block", "blocks") + " of " + threads
                        + " threads, not " + from.get().blocksPerSm() + "; occupancy falls from "
                        + Units.percent(from.get().percent()) + " to "
                        + Units.percent(to.get().percent());
            }
        }
        add(what, figure, old, now, !cost.isEmpty(), cost);
    }

    private void add(
            String what,
            ToLongFunction<KernelResources> figure,
            KernelResources old,
            KernelResources now,
            boolean riseFails,
            String remark) {
        long from = figure.applyAsLong(old);
        long to = figure.applyAsLong(now);
        if (from != to) {
            changes.add(new StructureChange(
                    what + " of " + now.label(),
                    (double) from,
                    (double) to,
                    riseFails && to > from,
                    to > from ? remark : ""));
        }
    }
}
