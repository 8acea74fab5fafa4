package io.warpgauge.internal.platform;

import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;

/** Ends a launch in which another engine's test has an annotation that nothing would enforce. It filters nothing out. */
public final class EnforcementCheck implements PostDiscoveryFilter {
    @Override
    public FilterResult apply(TestDescriptor test) {
        String engine = test.getUniqueId().getSegments().stream()
                .filter(segment -> segment.getType().equals("engine"))
                .reduce((outer, inner) -> inner)
                .map(segment -> segment.getValue())
                .orElse("");
        if (!engine.equals("junit-jupiter") && Requirements.jdkWillDo()) {
            test.getSource()
                    .filter(MethodSource.class::isInstance)
                    .map(MethodSource.class::cast)
                    .ifPresent(source ->
                            OtherEngines.requireEnforced(engine, source.getClassName(), source.getMethodName()));
        }
        return FilterResult.included(null);
    }
}
