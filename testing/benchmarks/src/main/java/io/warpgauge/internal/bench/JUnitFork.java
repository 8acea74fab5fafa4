package io.warpgauge.internal.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** A JVM that runs one class of tests, and prints how many ran and which libraries it then had. */
public final class JUnitFork {
    private JUnitFork() {}

    /** Tests that aren't profiled get no Warpgauge jar, so that even its listener is charged to the others. */
    static ProcessBuilder command(Class<?> tests, boolean profiled, Path outputDir) {
        String classPath = Arrays.stream(Fork.CLASS_PATH.split(":", -1))
                .filter(entry -> profiled || !entry.matches(".*/warpgauge-[^/]*\\.jar"))
                .collect(Collectors.joining(":"));
        return new ProcessBuilder(
                Fork.JAVA,
                "-cp",
                classPath,
                "-Dwarpgauge.outputDir=" + outputDir,
                JUnitFork.class.getName(),
                tests.getName());
    }

    public static void main(String[] arguments) throws IOException {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(arguments[0]))
                                .build(),
                        listener);
        System.out.println(listener.getSummary().getTestsFoundCount() + " tests, "
                + listener.getSummary().getTotalFailureCount() + " failed");
        System.out.println(Files.readString(Path.of("/proc/self/maps")));
    }
}
