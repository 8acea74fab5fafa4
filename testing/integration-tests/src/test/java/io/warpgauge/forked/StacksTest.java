package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuSession;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.harness.TwoCallers;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.store.CallStack;
import io.warpgauge.junit.GpuLeakCheck;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class StacksTest {
    @GpuProfiled
    static class Scenarios {
        private final Cuda cuda = new Cuda();

        @Test
        void twoCallers(GpuSession gpu, @TempDir Path folder) throws Exception {
            TwoCallers.check(gpu, () -> Simulator.launch("k", 1000 + System.nanoTime() % 1000, 1), folder);
        }

        private static void recurse(int depth) {
            if (depth == 0) {
                Simulator.launch("k", 1000, 1);
            } else {
                recurse(depth - 1);
            }
        }

        @Test
        void aCutIsMarked(GpuSession gpu) {
            assertThat(CallTree.of(gpu.measure(() -> recurse(600)).data()).callees())
                    .extracting(frame -> frame.name)
                    .containsExactly(CallStack.CUT);
        }

        @Test
        @GpuLeakCheck
        void leaks() {
            cuda.makeCurrent();
            new DeviceArray(1 << 20).close();
            new DeviceArray(10);
            IntStream.range(0, 3).forEach(i -> new DeviceArray(1000)); // the planted leak
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void eachCallerGetsItsOwnWorkAndALeakItsLine(int jdk) throws Exception {
        List<String> source = Files.readAllLines(Inputs.checkout()
                .resolve("testing/integration-tests/src/test/java/io/warpgauge/forked/StacksTest.java"));
        long line = 1
                + source.stream()
                        .takeWhile(text -> !text.endsWith("the planted leak"))
                        .count();

        String output = Command.of(
                        jdk == 25 ? Inputs.java25() : Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-Xmn200m",
                        "-Dwarpgauge.callSites=true",
                        "-Dwarpgauge.print=none",
                        "-Dorg.bytedeco.javacpp.cachedir="
                                + Path.of("target/javacpp").toAbsolutePath(),
                        "-Dwarpgauge.callSitesSkip=io.warpgauge.simulator.,io.warpgauge.samples.",
                        JUnitRun.class.getName(),
                        Scenarios.class.getName())
                .with("CLASSPATH", System.getProperty("java.class.path"))
                .onSimulator("")
                .run()
                .succeeded()
                .sound();

        assertThat(output)
                .contains("twoCallers SUCCESSFUL", "aCutIsMarked SUCCESSFUL")
                .containsPattern(
                        "(?s)leaks FAILED .*\n  12,000 bytes in 3 allocations from:\n    at [^\n]*StacksTest.java:"
                                + line + "\\)\n.*  40 bytes in 1 allocation from:\n    at [^\n]*StacksTest.java:"
                                + (line - 1) + "\\)");
    }
}
