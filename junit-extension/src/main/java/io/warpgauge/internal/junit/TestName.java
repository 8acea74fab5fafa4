package io.warpgauge.internal.junit;

import io.warpgauge.internal.io.WholeFiles;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What a test is called in tables, and the name that its files have in every run. */
record TestName(String display, String key) {
    private static final Pattern INVOCATION = Pattern.compile(":#(\\d+)]");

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

        String display = type.map(Class::getSimpleName).orElse("") + "." + method
                + (indexes.isEmpty() ? "" : " " + context.getDisplayName());
        // The digest tells apart overloads, and names that differ only in what was replaced or cut. A suite around the
        // test doesn't change it.
        String id = context.getUniqueId();
        return new TestName(
                display,
                WholeFiles.safeName(
                        type.map(Class::getName).orElse("") + "." + method + indexes,
                        id.substring(Math.max(0, id.lastIndexOf("[engine:")))));
    }
}
