package io.warpgauge.internal.check;

import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compiled.CompiledKernels;
import io.warpgauge.internal.figures.Candidates;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.spi.CompiledCode;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.views.KernelSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The checks on some or all of a file's compiled kernels. Each holds for every kernel on every architecture. */
public final class CompiledChecks {
    private static final int MOST_ROWS = 10;

    private final String subject;
    private final Measured<CompiledCode> code;

    /** There is none after a failed lookup in a soft chain, and the checks then do nothing. */
    private final @Nullable Outcomes outcomes;

    private CompiledChecks(String subject, Measured<CompiledCode> code, @Nullable Outcomes outcomes) {
        this.subject = subject;
        this.code = code;
        this.outcomes = outcomes;
    }

    public static CompiledChecks of(CompiledKernels file, Outcomes outcomes) {
        return new CompiledChecks("each kernel of " + file.name(), file.code(), outcomes);
    }

    public static CompiledChecks none() {
        return new CompiledChecks("", Measured.absent("nothing was selected"), null);
    }

    public CompiledChecks named(String name) {
        CompiledChecks found = select(
                "kernel " + name,
                "a kernel named \"" + name + "\"",
                kernel -> KernelSelection.isNamed(kernel.name(), name),
                true);
        List<String> names = found.code.map(CompiledChecks::names).orElse(List.of());
        if (outcomes != null && names.size() > 1) {
            outcomes.fail(
                    "one kernel named \"" + name + "\"",
                    "there are " + names.size(),
                    List.of(
                            "Choose one by a name below, or all with kernelsMatching.",
                            Candidates.list("kernels", names)));
        }
        return found;
    }

    public CompiledChecks matching(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return select(
                "each kernel that matches \"" + regex + "\"",
                "a kernel that matches \"" + regex + "\"",
                kernel -> pattern.matcher(kernel.name()).find(),
                false);
    }

    public CompiledChecks on(String architecture) {
        KernelResources.requireArchitecture(architecture);
        return select(
                subject + " on " + architecture,
                "code for " + architecture,
                kernel -> serves(kernel, architecture),
                false);
    }

    /** Code for sm_90a runs on an sm_90 GPU too, and uses more of it. */
    private static boolean serves(KernelResources kernel, String architecture) {
        return kernel.architecture().matches(architecture + "[af]?");
    }

    private CompiledChecks select(String selected, String wanted, Predicate<KernelResources> filter, boolean isOne) {
        Measured<CompiledCode> part = code.map(all -> new CompiledCode(
                all.kernels().stream().filter(filter).toList(),
                all.compiler(),
                isOne ? List.of() : all.unseen(),
                all.leftOut()));
        if (outcomes != null && part.isPresent() && part.get().kernels().isEmpty()) {
            outcomes.fail(
                    wanted,
                    "there is none",
                    List.of(
                            Candidates.list("kernels", names(code.get())),
                            Candidates.list(
                                    "architectures", architectures(code.get().kernels()))));
        }
        return new CompiledChecks(selected, part, outcomes);
    }

    private static List<String> names(CompiledCode code) {
        return code.kernels().stream()
                .map(KernelResources::name)
                .distinct()
                .map(KernelNames::shortName)
                .toList();
    }

    private static List<String> architectures(List<KernelResources> kernels) {
        return kernels.stream()
                .map(KernelResources::architecture)
                .distinct()
                .sorted(KernelResources.OLDEST_FIRST)
                .toList();
    }

    public void noSpills() {
        each("have no spills", kernel -> {
            if (kernel.spillBytes() == KernelResources.UNKNOWN) {
                return stack(kernel).map(text -> text + ", which is how a binary shows a spill");
            }
            return when(
                    kernel.spillBytes() > 0,
                    "spills " + Units.count(kernel.spillBytes(), "byte", "bytes") + " with its " + kernel.registers()
                            + " registers");
        });
    }

    public void stackAtMost(long bytes) {
        Arguments.requireNotNegative("The limit on the stack", bytes);
        each(
                bytes == 0 ? "have no stack" : "have at most " + Units.count(bytes, "byte", "bytes") + " of stack",
                kernel -> kernel.stackBytes() == KernelResources.UNKNOWN || kernel.stackBytes() > bytes
                        ? stack(kernel)
                        : Optional.empty());
    }

    private static Optional<String> stack(KernelResources kernel) {
        return Optional.of(
                kernel.stackBytes() == KernelResources.UNKNOWN
                        ? "has a stack with no bound"
                        : "has " + Units.count(kernel.stackBytes(), "byte", "bytes") + " of stack");
    }

    public void registersAtMost(int limit) {
        Arguments.requireNotNegative("The limit on registers", limit);
        each(
                "use at most " + limit + " registers",
                kernel -> when(kernel.registers() > limit, "uses " + kernel.registers()));
    }

    public void sharedAtMost(long bytes) {
        Arguments.requireNotNegative("The limit on shared memory", bytes);
        each(
                "use at most " + Units.count(bytes, "byte", "bytes") + " of static shared memory",
                kernel -> when(kernel.sharedBytes() > bytes, "uses " + Units.count(kernel.sharedBytes())));
    }

    public void occupancyAtLeast(double percent, int blockThreads, int dynamicSharedBytes) {
        Arguments.requirePercent("The limit on occupancy", percent);
        Arguments.requireNotNegative("Dynamic shared memory", dynamicSharedBytes);
        KernelResources.requireBlock(blockThreads);
        String claim = "have a theoretical occupancy of at least " + Units.percent(percent);
        Function<KernelResources, Measured<Occupancy>> occupancy =
                kernel -> kernel.occupancy(blockThreads, dynamicSharedBytes);
        each(
                claim,
                kernel -> Optional.of(occupancy.apply(kernel))
                        .filter(found -> found.isPresent() && found.get().percent() < percent)
                        .map(Measured::get)
                        .map(found -> "has " + Units.percent(found.percent()) + ": " + kernel.registers()
                                + " registers and " + Units.count((long) kernel.sharedBytes() + dynamicSharedBytes)
                                + " shared bytes in blocks of " + blockThreads + " threads allow "
                                + found.describeLimits()));
        code.map(CompiledCode::kernels).orElse(List.of()).stream()
                .map(occupancy)
                .filter(found -> !found.isPresent())
                .findFirst()
                .ifPresent(unknown -> unchecked(claim, unknown.reason()));
    }

    public void builtFor(List<String> wanted) {
        if (wanted.isEmpty()) {
            throw new IllegalArgumentException("Name at least one architecture");
        }
        wanted.forEach(KernelResources::requireArchitecture);
        Map<String, List<KernelResources>> byName = code.map(CompiledCode::kernels).orElse(List.of()).stream()
                .collect(Collectors.groupingBy(KernelResources::name, TreeMap::new, Collectors.toList()));
        List<String> misses = new ArrayList<>();
        byName.forEach((name, all) -> {
            List<KernelResources> builds = all.stream()
                    .filter(build -> build.code() != KernelResources.Code.PTX)
                    .toList();
            if (!wanted.stream().allMatch(each -> builds.stream().anyMatch(build -> serves(build, each)))) {
                misses.add(KernelNames.shortName(name)
                        + (builds.isEmpty()
                                ? " has only PTX"
                                : " is built only for " + String.join(", ", architectures(builds))));
            }
        });
        report("be built for " + String.join(", ", wanted), misses);
    }

    public void baseline(String name, ComparisonOptions options) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("A baseline of compiled kernels needs a name");
        }
        String claim = "match the baseline \"" + name + "\"";
        if (outcomes != null && code.isPresent()) {
            BaselineCheck.ofCompiled(subject + " to " + claim, name, code.get(), options, outcomes);
        } else {
            report(claim, List.of());
        }
    }

    private static Optional<String> when(boolean missed, String finding) {
        return missed ? Optional.of(finding) : Optional.empty();
    }

    /** Linking can only add to what a kernel uses, so relocatable code can fail but can't pass. */
    private void each(String claim, Function<KernelResources, Optional<String>> miss) {
        List<KernelResources> kernels = code.map(CompiledCode::kernels).orElse(List.of());
        report(
                claim,
                kernels.stream()
                        .flatMap(kernel -> miss.apply(kernel).map(text -> kernel.label() + " " + text).stream())
                        .distinct()
                        .toList());
        kernels.stream()
                .filter(kernel -> !kernel.linked())
                .findFirst()
                .ifPresent(kernel -> unchecked(
                        claim,
                        kernel.label() + " is relocatable code, to which linking may add. Check the linked library"));
    }

    private void report(String claim, List<String> misses) {
        if (!code.isPresent()) {
            unchecked(claim, code.reason());
        } else if (outcomes != null && !misses.isEmpty()) {
            List<String> rest = new ArrayList<>(misses.subList(1, Math.min(misses.size(), MOST_ROWS)));
            if (misses.size() > MOST_ROWS) {
                rest.add("and " + (misses.size() - MOST_ROWS) + " more");
            }
            outcomes.fail(subject + " to " + claim, misses.get(0), rest);
        } else if (!code.get().unseen().isEmpty()) {
            unchecked(claim, code.get().unseen().get(0));
        }
    }

    private void unchecked(String claim, String reason) {
        if (outcomes != null) {
            outcomes.unchecked(null, subject + " to " + claim, reason);
        }
    }
}
