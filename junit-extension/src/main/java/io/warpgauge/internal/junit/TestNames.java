package io.warpgauge.internal.junit;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.harness.Cases;
import io.warpgauge.internal.harness.ProfiledTest;
import io.warpgauge.internal.harness.TestName;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.io.TempDir;

/** Names Jupiter's tests. Baselines are found by these names, so they must never change. */
final class TestNames {
    private static final Pattern INVOCATION = Pattern.compile(":#(\\d+)]");

    private static final Pattern LAST_INVOCATION = Pattern.compile(":#\\d+]$");
    private static final Set<Class<?>> INJECTED =
            Set.of(GpuSession.class, TestInfo.class, TestReporter.class, RepetitionInfo.class);

    private TestNames() {}

    static TestName of(ExtensionContext context) {
        return of(context, true);
    }

    /** Tells the test which case of its method it is, if it is one. Arguments say it better than a name, which may be any text. */
    static void tellCase(ProfiledTest test, ExtensionContext context, List<? extends @Nullable Object> arguments) {
        Annotated.lineage(context).stream()
                .filter(each -> LAST_INVOCATION.matcher(each.getUniqueId()).find())
                .map(each -> Cases.Description.of(each.equals(context) ? arguments : List.of(), each.getDisplayName()))
                .reduce((inner, outer) -> outer.then(inner))
                .ifPresent(description -> test.isCase(of(context, false), description));
    }

    /** Returns the arguments that the test's source gave, and not JUnit or Warpgauge. */
    static List<? extends @Nullable Object> argumentsOf(ReflectiveInvocationContext<Method> call) {
        Parameter[] parameters = call.getExecutable().getParameters();
        return IntStream.range(0, parameters.length)
                .filter(index -> !INJECTED.contains(parameters[index].getType())
                        && !parameters[index].isAnnotationPresent(TempDir.class))
                .mapToObj(call.getArguments()::get)
                .toList();
    }

    private static TestName of(ExtensionContext context, boolean withPosition) {
        // A dynamic test's own context has neither a class nor a method.
        Optional<Class<?>> type = Optional.empty();
        Optional<Method> method = Optional.empty();
        for (ExtensionContext each : Annotated.lineage(context)) {
            type = type.or(each::getTestClass);
            method = method.or(each::getTestMethod);
        }
        String id = withPosition
                ? context.getUniqueId()
                : INVOCATION.matcher(context.getUniqueId()).replaceAll("]");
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
