package io.warpgauge.internal.bench;

import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.simulator.Simulator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Whether a test with a baseline costs the same in a suite of ten times the size. */
public final class LargeSuite {
    private LargeSuite() {}

    @GpuBaseline
    static class Suite {
        @TestFactory
        Stream<DynamicTest> cases() {
            Simulator.launch("k", 10_000, 1);
            return IntStream.range(0, Integer.parseInt(System.getenv().getOrDefault("TESTS", "")))
                    .mapToObj(number ->
                            DynamicTest.dynamicTest("case " + number, () -> Simulator.launch("k", 10_000, 1)));
        }
    }

    /** The first run leaves the baselines and candidates that the second meets. */
    private static double millisForEach(int tests, Path scratch) throws Exception {
        Path folder = Files.createTempDirectory(scratch, "suite");
        double millis = 0;
        for (boolean accepts : new boolean[] {true, false}) {
            ProcessBuilder command = JUnitFork.command(Suite.class, true, folder.resolve("out"));
            command.environment()
                    .putAll(Map.of(
                            "TESTS",
                            "" + tests,
                            "WARPGAUGE_ACCEPT",
                            "" + accepts,
                            "WARPGAUGE_REQUIRED",
                            "true",
                            "WARPGAUGE_PRINT",
                            "none",
                            "WARPGAUGE_BASELINE_DIR",
                            folder.resolve("base").toString()));
            millis = Fork.run(command).printing(tests + " tests, 0 failed").millis();
        }
        return millis / tests;
    }

    public static void main(String[] arguments) throws Exception {
        Path scratch = Path.of(arguments[0]);
        Targets targets = new Targets();
        targets.reportRatio(
                "the time for each of 1,000 tests", millisForEach(10_000, scratch), millisForEach(1000, scratch), 1.2);
        targets.exit();
    }
}
