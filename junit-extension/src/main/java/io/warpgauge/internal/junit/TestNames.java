package io.warpgauge.internal.junit;

import io.warpgauge.internal.harness.TestName;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Names Jupiter's tests. Baselines are found by these names, so they must never change. */
final class TestNames {
    private static final Pattern INVOCATION = Pattern.compile(":#(\\d+)]");

    private TestNames() {}

    static TestName of(ExtensionContext context) {
        // A dynamic test's own context has neither a class nor a method.
        Optional<Class<?>> type = Optional.empty();
        Optional<Method> method = Optional.empty();
        for (ExtensionContext each : Annotated.lineage(context)) {
            type = type.or(each::getTestClass);
            method = method.or(each::getTestMethod);
        }
        String id = context.getUniqueId();
        StringBuilder indexes = new StringBuilder();
        for (Matcher index = INVOCATION.matcher(id); index.find(); ) {
            indexes.append('-').append(index.group(1));
        }
        String member = "." + method.map(Method::getName).orElse("test");
        String display = method.isEmpty()
                ? context.getDisplayName()
                : type.map(Class::getSimpleName).orElse("")
                        + member
                        + (indexes.length() == 0 ? "" : " " + context.getDisplayName());
        // A suite around the test comes before its engine in the id, and doesn't change its identity.
        return new TestName(
                display,
                type.map(Class::getName).orElse("") + member + indexes,
                id.substring(Math.max(0, id.lastIndexOf("[engine:"))));
    }
}
