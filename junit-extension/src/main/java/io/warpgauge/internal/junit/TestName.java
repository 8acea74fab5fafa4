package io.warpgauge.internal.junit;

import io.warpgauge.internal.StableHash;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What a test is called in tables, and the file that its profile has in every run. */
record TestName(String display, String fileName) {
    private static final int LONGEST_STEM = 150;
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
        String stem = (type.map(Class::getName).orElse("") + "." + method + indexes).replaceAll("[^A-Za-z0-9_.-]", "_");
        // The digest tells apart overloads, and names that differ only in what was replaced or cut.
        return new TestName(
                display,
                stem.substring(Math.max(0, stem.length() - LONGEST_STEM)) + "-"
                        + StableHash.of(context.getUniqueId(), 8) + ".json");
    }
}
