package io.warpgauge.forked;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Java call sites, in JVMs of their own since the setting is read once. */
@Tag("slow")
class CallSitesTest {
    private static final String WRAPPERS =
            "-Dwarpgauge.callSitesSkip=io.warpgauge.simulator.,io.warpgauge.samples.Cuda";

    static class Solver {
        @Test
        @GpuProfiled
        void step(GpuSession gpu) {
            Cuda cuda = new Cuda();
            GpuProfile profile = gpu.measure(() -> {
                for (int round = 0; round < 400; round++) {
                    Simulator.launch("k", 1000, 1);
                    cuda.synchronize(); // the line to report
                }
                IntStream.range(0, 12).forEach(round -> cuda.synchronize());
            });
            assertThat(profile).hasNoSynchronizations();
        }
    }

    @Test
    void aSyncInALoopIsReportedAtItsLine() throws Exception {
        List<String> source = Files.readAllLines(Inputs.checkout()
                .resolve("testing/integration-tests/src/test/java/io/warpgauge/forked/CallSitesTest.java"));
        int line = 1
                + IntStream.range(0, source.size())
                        .filter(i -> source.get(i).endsWith("the line to report"))
                        .findFirst()
                        .orElseThrow();

        assertThat(Command.java(
                                "-Dwarpgauge.callSites=true",
                                WRAPPERS,
                                JUnitRun.class.getName(),
                                Solver.class.getName())
                        .onSimulator("")
                        .run()
                        .output())
                .containsPattern(
                        "\n  412 synchronisations, 400 at CallSitesTest\\$Solver.lambda\\$step\\$\\d\\(CallSitesTest.java:"
                                + line + "\\)\n")
                .contains("Advice: 412 synchronisations between launches let the GPU run dry, 400 at");
        assertThat(Command.java(JUnitRun.class.getName(), Solver.class.getName())
                        .onSimulator("")
                        .run()
                        .output())
                .as("it is opt-in")
                .contains("it was 412")
                .doesNotContain(".java:");
    }

    @ParameterizedTest
    @CsvSource({
        "17, jni, G1",
        "17, jni, Parallel",
        "17, jni, Z",
        "25, jni, Serial",
        "25, ffm, G1",
        "25, ffm, Parallel",
        "25, ffm, Z",
        "25, virtual jni, Parallel",
        "25, virtual jni, Z",
        "25, virtual ffm, G1"
    })
    void theWalkSurvivesGcLoadInsideCriticalRegions(int jdk, String kind, String collector) throws Exception {
        Path program = Inputs.checkout().resolve("testing/integration-tests/src/test/programs/CriticalCalls.java");
        List<Object> arguments = List.of(
                "-XX:+Use" + collector + "GC",
                "-Xmx200m",
                "-XX:-CreateCoredumpOnCrash",
                "-Dwarpgauge.callSites=true",
                "-Dwarpgauge.sampleMillis=0",
                WRAPPERS,
                program,
                kind);
        Path java = jdk == 25 ? Inputs.java25() : Path.of(System.getProperty("java.home"), "bin", "java");
        String output = Command.of(java, arguments)
                .with("CLASSPATH", System.getProperty("java.class.path"))
                .onSimulator("")
                .run()
                .succeeded()
                .output();

        Matcher counts = Pattern.compile(
                        "(\\d+) calls, (\\d+) recorded, (\\d+) placed, (\\d+) misplaced, (\\d+) pauses")
                .matcher(output);
        assertThat(counts.find()).as(output).isTrue();
        assertThat(counts.group(2)).isEqualTo(counts.group(1));
        assertThat(Long.parseLong(counts.group(3)))
                .as("a walk during a GC gives no site: %s", output)
                .isGreaterThan(Long.parseLong(counts.group(1)) * 9 / 10);
        assertThat(counts.group(4)).isEqualTo("0");
        assertThat(Long.parseLong(counts.group(5))).isGreaterThanOrEqualTo(10);
    }
}
