package io.warpgauge.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Launches JUnit on a class of scenarios, in this JVM or as the main class of another. */
public final class JUnitRun implements TestExecutionListener {
    private final Map<String, String> outcomes = Collections.synchronizedMap(new TreeMap<>());

    private JUnitRun() {}

    /** Returns each test's status and message by its display name. Parameters are given as "key=value". */
    public static Map<String, String> of(Class<?> scenarios, String... parameters) {
        LauncherDiscoveryRequestBuilder request =
                LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(scenarios));
        Arrays.stream(parameters)
                .map(parameter -> parameter.split("=", 2))
                .forEach(parts -> request.configurationParameter(parts[0], parts[1]));
        JUnitRun run = new JUnitRun();
        LauncherFactory.create().execute(request.build(), run);
        return run.outcomes;
    }

    public static void main(String[] arguments) throws Exception {
        of(Class.forName(arguments[0])).forEach((test, outcome) -> System.out.println(test + " " + outcome));
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains(".so"))
                .map(line -> "mapped " + line.substring(line.lastIndexOf('/') + 1))
                .distinct()
                .forEach(System.out::println);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        outcomes.put(nameOf(test), "SKIPPED " + reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (test.isTest() || result.getThrowable().isPresent()) {
            outcomes.put(
                    nameOf(test),
                    result.getStatus()
                            + result.getThrowable().map(JUnitRun::describe).orElse(""));
        }
    }

    private static String describe(Throwable thrown) {
        return " " + thrown.getMessage()
                + Arrays.stream(thrown.getSuppressed())
                        .map(other -> "; suppressed:" + describe(other))
                        .collect(Collectors.joining());
    }

    private static String nameOf(TestIdentifier test) {
        return test.getDisplayName().replaceFirst("\\(.*\\)$", "");
    }
}
