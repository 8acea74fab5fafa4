package io.warpgauge.internal.bench;

import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.simulator.Simulator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;

/** What profiling adds to a test that does nothing: attaching, the window, the table, the files and the page. */
public final class EmptyTests {
    private static final int TESTS = 1000;

    private EmptyTests() {}

    static class Plain {
        @RepeatedTest(TESTS)
        void empty() {}
    }

    @GpuProfiled
    static class Profiled extends Plain {
        /** A window that has a context must synchronise it. */
        @BeforeAll
        static void makeContext() {
            Simulator.synchronize();
        }
    }

    public static void main(String[] arguments) throws Exception {
        Path scratch = Path.of(arguments[0]);
        double[] millis = Targets.medians(
                5,
                List.of(
                        () -> Fork.run(JUnitFork.command(Plain.class, false, scratch))
                                .printing(TESTS + " tests, 0 failed")
                                .millis(),
                        () -> Fork.run(JUnitFork.command(
                                        Profiled.class, true, Files.createTempDirectory(scratch, "run")))
                                .printing(TESTS + " tests, 0 failed")
                                .printing("1,000 tests profiled")
                                .printing("The report is")
                                .millis()));
        Targets targets = new Targets();
        targets.reportRatio("the same tests unprofiled", millis[1], millis[0], 2.5);
        targets.exit();
    }
}
