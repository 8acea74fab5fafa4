package io.warpgauge.forked;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuSession;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What JUnit reports where GPU work can't be recorded. */
class NoGpuTest {
    static class Scenarios {
        @Test
        @RequiresGpu
        void requires() {}

        @Test
        @GpuProfiled
        void asserts(GpuSession gpu) {
            assertThat(gpu.measure(() -> System.out.println("the work ran")))
                    .hasLaunchCount(1)
                    .kernel("k")
                    .hasLaunchCount(1);
            System.out.println("the rest ran");
        }

        @Test
        @GpuProfiled
        void assertsOnAnotherThread(GpuSession gpu) {
            CompletableFuture.runAsync(() -> assertThat(gpu.profile()).ranOnGpu())
                    .join();
        }

        @Test
        @GpuProfiled
        void wrongResult(GpuSession gpu) {
            assertThat(gpu.profile()).ranOnGpu();
            throw new AssertionError("wrong result");
        }

        @Test
        @GpuBudget(maxLaunches = 1)
        void budget() {}

        @Test
        @GpuProfiled
        void checksNothing() {}

        @Test
        void plainSession() {
            try (GpuSession gpu = GpuSession.open()) {
                assertThat(gpu.profile()).ranOnGpu();
            }
        }
    }

    private static Command scenarios(String... options) {
        return Command.java("-Xcheck:jni", List.of(options), JUnitRun.class.getName(), Scenarios.class.getName());
    }

    @Test
    void byDefaultBodiesRunAndChecksAreUncheckedAfterOneWarning() throws Exception {
        String output = scenarios().withoutDriver().run().succeeded().output();

        assertThat(output)
                .containsOnlyOnce("WARNING: GPU work is not being recorded: no usable NVIDIA driver was found")
                .contains(
                        "Install the NVIDIA driver",
                        "the work ran",
                        "the rest ran",
                        "requires SKIPPED @RequiresGpu: no usable NVIDIA driver",
                        "asserts ABORTED Could not check for the launch count to be 1: no usable",
                        "(and 1 more check)",
                        "assertsOnAnotherThread ABORTED",
                        "budget ABORTED",
                        "plainSession ABORTED",
                        "wrongResult FAILED wrong result",
                        "checksNothing SUCCESSFUL",
                        "4 with GPU checks that could not be made")
                .doesNotContain("mapped libcu", "mapped libjnicu", "mapped libjnijavacpp", "mapped libnvidia");
    }

    @Test
    void uncheckedCanPass() throws Exception {
        assertThat(scenarios("-Dwarpgauge.unchecked=pass").withoutDriver().run().output())
                .contains(
                        "asserts SUCCESSFUL",
                        "budget SUCCESSFUL",
                        "wrongResult FAILED",
                        "4 with GPU checks that could not be made");
    }

    @Test
    void underRequiredEachFails() throws Exception {
        List<String> outcomes = scenarios()
                .with("WARPGAUGE_REQUIRED", true)
                .withoutDriver()
                .run()
                .output()
                .lines()
                .filter(line -> line.matches("\\w+ [A-Z]{6,}.*"))
                .toList();

        assertThat(outcomes)
                .hasSize(7)
                .allMatch(line ->
                        line.matches("\\w+ FAILED .*warpgauge.required is true, but no usable NVIDIA driver.*"));
    }

    @Test
    void disabledLoadsNothingButStillRunsTestsThatNeedTheGpu() throws Exception {
        assertThat(scenarios("-Dwarpgauge.enabled=false")
                        .with("LD_LIBRARY_PATH", Command.simulatorLibraries())
                        .run()
                        .output())
                .contains(
                        "requires SUCCESSFUL",
                        "the rest ran",
                        "asserts ABORTED",
                        "warpgauge.enabled is false",
                        "mapped libjvm")
                .doesNotContain("WARNING", "mapped libwarpgauge", "mapped libcu", "mapped libjnijavacpp");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "devices=0|the NVIDIA driver sees no GPU",
                "otherSubscriber|CUPTI is held by another tool (Simulated profiler). Run without Nsight",
                "cuda=12,otherSubscriber|CUPTI is held by another tool. Run without Nsight",
                "cuda=11|supports only CUDA 11.1",
                "fail.cuInit=803|failed in cuInit with (error 803)",
                "fail.cuptiSubscribe=15|This CUPTI doesn't work with the driver",
                "fail.cuptiEnableCallback=35|CAP_SYS_ADMIN",
                "fail.cuptiGetCallbackName=999|failed in cuptiGetCallbackName",
                "fail.cuptiActivityRegisterCallbacks=41|Confidential computing",
                "fail.cuptiActivityEnable=33|This is a vGPU",
                "refuseKind=10|failed in cuptiActivityEnable"
            })
    void eachReasonIsGivenWithItsCure(String knobs, String reason) throws Exception {
        String output = scenarios().onSimulator(knobs).run().succeeded().sound();

        assertThat(output.lines().filter(line -> line.startsWith("requires SKIPPED")))
                .singleElement()
                .asString()
                .contains(reason);
        assertThat(output).contains("asserts ABORTED");
    }

    /** Only the name is another system's, so this shows that nothing of Linux's is needed before the reason is known. */
    @ParameterizedTest
    @ValueSource(strings = {"Mac OS X", "Windows 11"})
    void onOtherSystemsTheJarsLoadAndReportNoGpu(String system, @TempDir Path folder) throws Exception {
        String reason = "Warpgauge records on Linux only, and this is " + system;
        Command.Result doctor = Command.java(
                        "-Dos.name=" + system, "-jar", Inputs.checkout().resolve("cli/target/warpgauge.jar"), "doctor")
                .run();

        // A JDK that is told of another system than its own can start no process, so git must not be asked.
        assertThat(scenarios(
                                "-Dos.name=" + system,
                                "-Dwarpgauge.commit=abc",
                                "-Dwarpgauge.branch=main",
                                "-Dwarpgauge.report=true",
                                "-Dwarpgauge.outputDir=" + folder)
                        .run()
                        .succeeded()
                        .output())
                .contains("requires SKIPPED @RequiresGpu: " + reason, "asserts ABORTED", "checksNothing SUCCESSFUL")
                .doesNotContain("mapped libwarpgauge");
        assertThat(folder.resolve("index.html")).isNotEmptyFile();
        assertThat(doctor.output()).contains("[no] Tracing: " + reason).doesNotContain("Exception");
    }

    @Test
    void nvidiasOwnStubIsRecognised(@TempDir Path folder) throws Exception {
        Files.createSymbolicLink(
                folder.resolve("libcuda.so.1"), Inputs.cuda("13.1").resolve("lib/stubs/libcuda.so"));

        assertThat(scenarios().with("LD_LIBRARY_PATH", folder).run().succeeded().output())
                .contains("is the toolkit's stub")
                .doesNotContain("mapped libcupti");
    }

    /** This build crashes in its first call if there is no driver. */
    @Test
    void aRealCuptiIsNotTouchedWithoutADriver() throws Exception {
        assertThat(scenarios("-Dwarpgauge.cupti=" + Inputs.cuda("13.2").resolve("lib"))
                        .withoutDriver()
                        .run()
                        .succeeded()
                        .output())
                .contains("requires SKIPPED")
                .doesNotContain("mapped libcupti");
    }
}
