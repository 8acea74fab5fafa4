package io.warpgauge.internal.junit;

import io.warpgauge.internal.harness.TestName;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Names Jupiter's tests. Baselines are found by these names, so they must never change. */
final class TestNames {
    private static final Pattern INVOCATION = Pattern.compile(":#(\\d+)]");

    private TestNames() {}

    static TestName of(ExtensionContext context) {
        List<ExtensionContext> lineage = Annotated.lineage(context).toList();
        Optional<Class<?>> type =
                lineage.stream().flatMap(each -> each.getTestClass().stream()).findFirst();
        String method = lineage.stream()
                .flatMap(each -> each.getTestMethod().stream())
                .findFirst()
                .map(Method::getName)
                .orElse("test");
        String indexes = INVOCATION
                .matcher(context.getUniqueId())
                .results()
                .map(index -> "-" + index.group(1))
                .collect(Collectors.joining());

        String display = lineage.stream().anyMatch(each -> each.getTestMethod().isPresent())
                ? type.map(Class::getSimpleName).orElse("") + "." + method
                        + (indexes.isEmpty() ? "" : " " + context.getDisplayName())
                : context.getDisplayName();
        // A suite around the test comes before its engine in the id, and doesn't change its identity.
        String id = context.getUniqueId();
        return new TestName(
                display,
                type.map(Class::getName).orElse("") + "." + method + indexes,
                id.substring(Math.max(0, id.lastIndexOf("[engine:"))));
    }
}
