package io.warpgauge.internal.junit;

import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.gate.StatedOptions;
import io.warpgauge.internal.harness.Budget;
import io.warpgauge.internal.harness.Demands;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Finds the annotations that apply to a test, and says what they demand of it. */
final class Annotated {
    private Annotated() {}

    /** A factory only makes tests. Its annotations are meant for each of them. */
    static Demands demandsOfMethod(ExtensionContext context) {
        Demands demands = demands(context);
        return AnnotationSupport.isAnnotated(context.getRequiredTestMethod(), TestFactory.class)
                ? new Demands(Optional.empty(), Optional.empty(), true)
                : demands;
    }

    /** Rejects an attribute that makes no sense, on machines without a GPU too. */
    static Demands demands(ExtensionContext context) {
        return new Demands(
                budget(context),
                around(context, GpuBaseline.class).stream().findFirst().map(Annotated::options),
                !GpuExtension.isAnnotated(context));
    }

    private static Optional<Budget> budget(ExtensionContext context) {
        List<Budget.Limits> nearestFirst = around(context, GpuBudget.class).stream()
                .map(each -> new Budget.Limits(
                        each.maxLaunches(),
                        each.maxKernelMillis(),
                        each.maxIdlePercent(),
                        each.maxCopiedBytes(),
                        each.maxSynchronizations(),
                        each.maxAllocations(),
                        each.maxLeakedBytes()))
                .toList();
        try {
            return nearestFirst.isEmpty() ? Optional.empty() : Optional.of(new Budget(nearestFirst));
        } catch (IllegalArgumentException e) {
            throw new ExtensionConfigurationException(e.getMessage(), e);
        }
    }

    private static ComparisonOptions options(GpuBaseline annotation) {
        try {
            return new StatedOptions(
                            annotation.minEffectPercent(),
                            annotation.driftPercent(),
                            annotation.structureTolerancePercent(),
                            annotation.negligiblePercent(),
                            annotation.elapsedPercent() == Budget.UNSET ? null : annotation.elapsedPercent(),
                            annotation.elapsedFloorMillis(),
                            annotation.ignoreElapsed(),
                            annotation.autotuned(),
                            List.of(annotation.ignoring()))
                    .toOptions();
        } catch (IllegalArgumentException e) {
            throw new ExtensionConfigurationException("@GpuBaseline is wrong: " + e.getMessage(), e);
        }
    }

    /** Returns those on the method, its class and the classes around that, nearest first. */
    private static <A extends Annotation> List<A> around(ExtensionContext context, Class<A> type) {
        // An invocation has the same method as its template, and a search through meta-annotations is slow.
        Set<AnnotatedElement> searched = new HashSet<>();
        List<A> found = new ArrayList<>();
        for (ExtensionContext each : lineage(context)) {
            if (each.getElement().filter(searched::add).isPresent()) {
                AnnotationSupport.findAnnotation(each.getElement(), type).ifPresent(found::add);
            }
        }
        return found;
    }

    /** Returns the context and then its ancestors. */
    static List<ExtensionContext> lineage(ExtensionContext context) {
        List<ExtensionContext> lineage = new ArrayList<>();
        for (ExtensionContext each = context;
                each != null;
                each = each.getParent().orElse(null)) {
            lineage.add(each);
        }
        return lineage;
    }
}
