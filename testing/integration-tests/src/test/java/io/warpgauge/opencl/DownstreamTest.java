package io.warpgauge.opencl;

import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.harness.Command;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuLeakCheck;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Baselines, A/B checks, JMH and the command, on real kernels. */
class DownstreamTest {
    private static final Path JAR = Inputs.checkout().resolve("cli/target/warpgauge.jar");

    @TempDir
    Path folder;

    private String gated(String... options) throws Exception {
        return Setup.USUAL
                .junit(Gated.class, options)
                .with("WARPGAUGE_BASELINE_DIR", folder)
                .with("WARPGAUGE_REQUIRED", true)
                .run()
                .succeeded()
                .sound();
    }

    @Test
    void twentyUnchangedJvmsPassABaselineAndWorseWorkFailsIt() throws Exception {
        gated("-Dwarpgauge.accept=true");
        for (int i = 0; i < 20; i++) {
            assertThat(gated()).contains("smoothing SUCCESSFUL");
        }

        assertThat(gated("-Dplanted=launch")).containsPattern("smoothing FAILED .*launches");
        assertThat(gated("-Dplanted=copy")).contains("smoothing FAILED", "device-to-host copies went from 1 to 2");
        assertThat(gated("-Dplanted=leak")).contains("smoothing FAILED", "leaked bytes went from 0 to 4");
        assertThat(gated("-Dplanted=time"))
                .as("a CPU's times are only reported")
                .contains("smoothing SUCCESSFUL");
    }

    static class Compared extends OnOpenCl {
        @Test
        void thrice(GpuSession gpu) {
            assertThat(gpu.interleave(() -> spin(3_000_000), () -> spin(1_000_000)))
                    .firstIsNoSlower();
        }

        @Test
        void aThird(GpuSession gpu) {
            assertThat(gpu.interleave(() -> spin(1_000_000), () -> spin(3_000_000)))
                    .firstIsFasterBy(1.5);
        }

        @Test
        @GpuBudget(maxLaunches = 1)
        void overBudget() {
            spin(1);
            spin(1);
        }

        @Test
        @GpuLeakCheck
        void leaking() {
            cl.floats(256);
        }
    }

    @Test
    void anAbCheckABudgetAndTheLeakCheckEachFindTheirFault() throws Exception {
        assertThat(Setup.USUAL.junit(Compared.class).run().succeeded().sound())
                .contains("thrice FAILED", "aThird SUCCESSFUL", "overBudget FAILED")
                .containsPattern("leaking FAILED .*1,024 bytes");
    }

    @Test
    void byDefaultACpuLeavesChecksUncheckedAndNamesTheSetting() throws Exception {
        assertThat(Setup.USUAL
                        .junit(Compared.class)
                        .with("WARPGAUGE_ALLOW_CPU", false)
                        .run()
                        .succeeded()
                        .sound())
                .containsPattern("overBudget ABORTED (?s).*warpgauge.allowCpu=true")
                .doesNotContain("SUCCESSFUL");
    }

    @GpuProfiled
    @RequiresGpu
    static class CudaSuite {
        @Test
        void needsAGpu(GpuSession gpu) {
            assertThat(gpu.profile()).hasNoGpuWork();
        }
    }

    @Test
    void withoutTheArtifactOrWithTheOtherApiOpenClIsNeverTouched() throws Exception {
        for (Command command : List.of(
                Setup.USUAL.junit(CudaSuite.class).with("CLASSPATH", System.getProperty("java.class.path")),
                Setup.USUAL.junit(CudaSuite.class, "-Dwarpgauge.api=cuda"))) {
            assertThat(command.withoutDriver().run().succeeded().sound())
                    .contains("CudaSuite SKIPPED", "mapped libjvm")
                    .doesNotContain("libOpenCL", "libwarpgauge-opencl", "libpocl");
        }
        assertThat(Setup.USUAL.java("-jar", JAR, "doctor").withoutDriver().run().sound())
                .contains("This looked for CUDA");
    }

    @Test
    void jmhGivesExactFiguresForEachOperation() throws Exception {
        String output = Setup.USUAL
                .java(
                        "org.openjdk.jmh.Main",
                        "PassByPass",
                        "-prof",
                        "gpu:required=true",
                        "-f",
                        "1",
                        "-wi",
                        "1",
                        "-i",
                        "1",
                        "-bm",
                        "ss",
                        "-foe",
                        "true")
                .with("JAVA_TOOL_OPTIONS", "-Djmh.ignoreLock=true")
                .run()
                .succeeded()
                .sound();

        assertThat(output)
                .containsPattern("gpu.launches.norm +ss +30.000")
                .containsPattern("gpu.kernel.time.norm +ss +\\d")
                .containsPattern("smooth");
    }

    @Test
    void aProgramIsRecordedAnalysedAndExportedWhole() throws Exception {
        Setup.USUAL
                .java(
                        "-jar",
                        JAR,
                        "record",
                        "-o",
                        folder,
                        "--",
                        Path.of(System.getProperty("java.home"), "bin/java"),
                        PassByPass.class.getName())
                .with("CLASSPATH", System.getProperty("java.class.path"))
                .with("WARPGAUGE_API", "opencl")
                .run()
                .succeeded()
                .sound();
        Path file;
        try (Stream<Path> files = Files.walk(folder.resolve("profiles"))) {
            file = files.filter(each -> each.toString().matches(".*\\.json(\\.gz)?"))
                    .findFirst()
                    .orElseThrow();
        }
        GpuProfile profile = GpuProfile.read(file);

        assertThat(profile)
                .hasLaunchCount(30)
                .hasCopiedBytes(HOST_TO_DEVICE, 30 * (4 << 16))
                .hasNoLeaks();
        assertThat(folder.resolve("index.html")).exists();
        assertThat(Command.java("-jar", JAR, "analyze", file).run().succeeded().sound())
                .contains("clEnqueue")
                .doesNotContain("cuda");

        Path trace = folder.resolve("trace.json");
        Command.java("-jar", JAR, "export", file, trace).run().succeeded();
        assertThat(Command.java("-jar", JAR, "analyze", trace)
                        .run()
                        .succeeded()
                        .sound()
                        .lines()
                        .skip(1))
                .containsExactlyElementsOf(Command.java("-jar", JAR, "analyze", file)
                        .run()
                        .sound()
                        .lines()
                        .skip(1)
                        .toList());
    }
}
