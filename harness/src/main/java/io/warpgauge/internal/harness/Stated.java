package io.warpgauge.internal.harness;

import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuLeakCheck;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The annotations that apply to one test, in any framework. The method is nearest, then its class, then that class's superclass
 * and interfaces and so on up, and then the classes around it. At each distance, direct annotations come before composed ones.
 */
public final class Stated {
    /** Nearest first. Those in one list are equally near. */
    private final List<List<Annotation>> tiers = new ArrayList<>();

    /** The classes are the test's own and then those around it. */
    public Stated(Collection<Annotation> onMethod, List<Class<?>> classes) {
        addTiers(onMethod);
        Set<Class<?>> seen = new HashSet<>();
        for (Class<?> type : classes) {
            List<Class<?>> level = List.of(type);
            while (!level.isEmpty()) {
                addTiers(level.stream()
                        .flatMap(each -> Arrays.stream(each.getDeclaredAnnotations()))
                        .toList());
                level = level.stream()
                        .flatMap(each -> Stream.<Class<?>>concat(
                                Stream.ofNullable(each.getSuperclass()), Arrays.stream(each.getInterfaces())))
                        .filter(seen::add)
                        .toList();
            }
        }
    }

    private void addTiers(Collection<Annotation> direct) {
        List<Annotation> composed = new ArrayList<>();
        Set<Class<?>> opened = new HashSet<>();
        direct.forEach(each -> addComposed(each.annotationType(), opened, composed));
        tiers.add(List.copyOf(direct));
        tiers.add(composed);
    }

    private static void addComposed(Class<?> type, Set<Class<?>> opened, List<Annotation> found) {
        if (!type.getName().startsWith("java.") && opened.add(type)) {
            for (Annotation each : type.getDeclaredAnnotations()) {
                found.add(each);
                addComposed(each.annotationType(), opened, found);
            }
        }
    }

    private <A extends Annotation> Stream<List<A>> tiersOf(Class<A> type) {
        return tiers.stream()
                .map(tier ->
                        tier.stream().filter(type::isInstance).map(type::cast).toList())
                .filter(tier -> !tier.isEmpty());
    }

    private boolean has(Class<? extends Annotation> type) {
        return tiersOf(type).findAny().isPresent();
    }

    public boolean requiresGpu() {
        return has(RequiresGpu.class);
    }

    /** Returns whether an annotation asks for the test to be recorded. */
    public boolean asksForRecording() {
        return has(GpuProfiled.class) || has(GpuLeakCheck.class);
    }

    public static boolean recordsEveryTest(Settings settings) {
        return settings.is(Setting.PROFILE_ALL) || settings.is(Setting.LEAK_CHECK);
    }

    /**
     * Returns what they ask of the test.
     *
     * @throws IllegalArgumentException if an attribute makes no sense, on machines without a GPU too
     */
    public Demands demands(Settings settings) {
        List<Budget.Limits> nearestFirst = tiersOf(GpuBudget.class)
                .map(tier -> tier.stream()
                        .map(Stated::limits)
                        .reduce(Budget.Limits::stricter)
                        .orElseThrow())
                .toList();
        OptionalLong leaks = tiersOf(GpuLeakCheck.class)
                .findFirst()
                .map(tier -> tier.stream().mapToLong(GpuLeakCheck::maxBytes).min())
                .orElse(settings.is(Setting.LEAK_CHECK) ? OptionalLong.of(0) : OptionalLong.empty());
        Arguments.requireNotNegative("@GpuLeakCheck's maxBytes", leaks.orElse(0));
        return new Demands(
                nearestFirst.isEmpty() ? Optional.empty() : Optional.of(new Budget(nearestFirst, limitsOwnKernels())),
                tiersOf(GpuBaseline.class).findFirst().map(tier -> options(tier.get(0))),
                !has(GpuProfiled.class),
                false,
                leaks);
    }

    /** A class's limit may also cover tests that only copy. */
    private boolean limitsOwnKernels() {
        return tiers.stream()
                .limit(2)
                .flatMap(List::stream)
                .anyMatch(each ->
                        each instanceof GpuBudget budget && (budget.maxLaunches() > 0 || budget.maxKernelMillis() > 0));
    }

    private static Budget.Limits limits(GpuBudget budget) {
        return new Budget.Limits(
                budget.maxLaunches(),
                budget.maxKernelMillis(),
                budget.maxIdlePercent(),
                budget.maxCopiedBytes(),
                budget.maxSynchronizations(),
                budget.maxAllocations(),
                budget.maxLeakedBytes());
    }

    private static ComparisonOptions options(GpuBaseline annotation) {
        try {
            return ComparisonOptions.stated(option -> textsOf(annotation, option.attribute()));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("@GpuBaseline is wrong: " + e.getMessage(), e);
        }
    }

    /** An attribute that has its default isn't stated. */
    private static List<String> textsOf(GpuBaseline annotation, String name) {
        try {
            Method attribute = GpuBaseline.class.getMethod(name);
            Object value = attribute.invoke(annotation);
            return value instanceof String[] several
                    ? List.of(several)
                    : Objects.equals(value, attribute.getDefaultValue()) ? List.of() : List.of(String.valueOf(value));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("@GpuBaseline lacks " + name, e);
        }
    }
}
