package io.warpgauge.internal.junit;

import io.warpgauge.internal.harness.Demands;
import io.warpgauge.internal.harness.Stated;
import io.warpgauge.internal.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Finds the annotations that apply to a Jupiter test, and says what they demand of it. */
final class Annotated {
    private Annotated() {}

    /** A factory's annotations are meant for each test that it makes, and its budget also for its own body. */
    static Demands demandsOfMethod(ExtensionContext context) {
        Demands demands = demands(context);
        return AnnotationSupport.isAnnotated(context.getRequiredTestMethod(), TestFactory.class)
                ? demands.ofFactory()
                : demands;
    }

    /** Rejects an attribute that makes no sense, on machines without a GPU too. */
    static Demands demands(ExtensionContext context) {
        Settings settings = JupiterRun.of(context).settings();
        try {
            return stated(context).demands(settings);
        } catch (IllegalArgumentException e) {
            throw new ExtensionConfigurationException(e.getMessage(), e);
        }
    }

    private static Stated stated(ExtensionContext context) {
        List<ExtensionContext> lineage = lineage(context);
        return new Stated(
                lineage.stream()
                        .flatMap(each -> each.getTestMethod().stream())
                        .limit(1)
                        .flatMap(method -> Arrays.stream(method.getAnnotations()))
                        .toList(),
                lineage.stream()
                        .<Class<?>>flatMap(each -> each.getTestClass().stream())
                        .distinct()
                        .toList());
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
