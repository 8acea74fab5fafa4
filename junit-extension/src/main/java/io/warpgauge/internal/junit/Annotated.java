package io.warpgauge.internal.junit;

import java.lang.annotation.Annotation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Finds the annotations that apply to a test. */
final class Annotated {
    private Annotated() {}

    /** Returns those on the method, its class and the classes around that, nearest first. */
    static <A extends Annotation> List<A> around(ExtensionContext context, Class<A> type) {
        return lineage(context)
                .flatMap(each -> AnnotationSupport.findAnnotation(each.getElement(), type).stream())
                .toList();
    }

    /** Returns the context and then its ancestors. */
    static Stream<ExtensionContext> lineage(ExtensionContext context) {
        return Stream.concat(Stream.of(context), context.getParent().stream().flatMap(Annotated::lineage));
    }
}
