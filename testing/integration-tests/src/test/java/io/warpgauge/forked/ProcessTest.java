package io.warpgauge.forked;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.Window;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is decided once for a process, each in a JVM of its own. */
@Tag("slow")
class ProcessTest {
    @TempDir
    Path folder;

    private static Command junit(Class<?> scenarios, String... options) {
        return Command.java("-Xcheck:jni", List.of(options), JUnitRun.class.getName(), scenarios.getName());
    }

    static class LateAttach {
        @Test
        void traces() {
            Simulator.launch("before attaching", 2_000_000_000, 1);
            try (GpuSession gpu = GpuSession.open()) {
                Simulator.launch("k", 1000, 2);
                assertThat(gpu.profile()).hasLaunchCount(2).hasKernelTimeBelow(Duration.ofNanos(2001));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cuda=12",
                "cuda=13",
                "fail.cuptiSubscribe_v2=10",
                "fail.cuDevicePrimaryCtxGetState=999",
                "fail.cuptiSetThreadIdType=999,fail.cuptiActivitySetAttribute=999"
            })
    void attachesAfterCudaHasStarted(String knobs) throws Exception {
        assertThat(junit(LateAttach.class, "-Dwarpgauge.sampleMillis=0")
                        .onSimulator(knobs)
                        .run()
                        .succeeded()
                        .output())
                .contains("traces SUCCESSFUL")
                .doesNotContain("WARNING");
    }

    @GpuProfiled
    static class Tracing {
        @Test
        void launches(GpuSession gpu) {
            assertThat(gpu.measure(() -> Simulator.launch("k", 1000, 3))).hasLaunchCount(3);
        }

        @Test
        void waits(GpuSession gpu) {
            gpu.range("step", () -> Simulator.launch("k", 1000, 3));
            assertThat(gpu.profile()).hasNoSynchronizations().range("step").hasLaunchCount(3);
        }

        @Test
        void allocates(GpuSession gpu) {
            assertThat(gpu.measure(() -> Simulator.launch("k", 1000, 3))).hasNoLeaks();
        }
    }

    @Test
    void withNoCudartSensorsAreStillReadAndNothingIsSaid() throws Exception {
        String output = junit(Tracing.class, "-Dwarpgauge.cudart=" + folder)
                .onSimulator("")
                .run()
                .succeeded()
                .output();

        assertThat(output)
                .contains("launches SUCCESSFUL", "waits SUCCESSFUL", "mapped libcupti.so.13")
                .doesNotContain("WARNING", "mapped libcudart", "mapped libjnicudart");
        assertThat(Command.java("-Dwarpgauge.cudart=" + folder, KnownChecks.class.getName(), "none")
                        .onSimulator("")
                        .run()
                        .sound())
                .isEqualTo("== none\n");
    }

    @Test
    void tracesWhenNvmlFails() throws Exception {
        assertThat(junit(Tracing.class).onSimulator("fail.nvmlInit_v2=9").run().output())
                .contains("launches SUCCESSFUL", "NVML failed to start (error 9)");
    }

    @Test
    void whatLeanDetailOmitsIsUncheckedOrFailsIfRequired() throws Exception {
        assertThat(junit(Tracing.class, "-Dwarpgauge.detail=lean")
                        .onSimulator("")
                        .run()
                        .output())
                .contains("launches SUCCESSFUL", "waits ABORTED", "allocates ABORTED", "warpgauge.detail is lean");
        assertThat(junit(Tracing.class, "-Dwarpgauge.detail=lean", "-Dwarpgauge.required=true")
                        .onSimulator("")
                        .run()
                        .output())
                .contains("launches SUCCESSFUL", "waits FAILED", "allocates FAILED");
    }

    @Test
    void aKindThatCuptiRefusesCostsOnlyItsOwnChecks() throws Exception {
        assertThat(junit(Tracing.class).onSimulator("refuseKind=49").run().output())
                .contains("waits SUCCESSFUL", "allocates ABORTED", "CUPTI refused to record allocations");
    }

    @Test
    void gradlesWorkersWriteUnderBuild() throws Exception {
        Path profiles = Path.of("target/build/warpgauge/profiles");
        org.assertj.core.util.Files.delete(profiles.toFile());
        junit(Tracing.class, "-Dorg.gradle.test.worker=1").onSimulator("").run().succeeded();

        assertThat(profiles.toFile().list()).hasSize(3);
    }

    static class Flood {
        @Test
        void floods() {
            Settings settings = Settings.current();
            CompletableFuture<Void> launched = new CompletableFuture<>();
            AtomicLong received = new AtomicLong();
            // A sink that stalls stands for a decoder that can't keep up.
            Window window = Window.open(
                    Gpu.attach(settings, Detail.LEAN), settings, Origin.live("floods", false, Map.of()), row -> {
                        launched.join();
                        // A GC pause reaches the sink too.
                        received.addAndGet(row.kind() == RowKind.KERNEL ? 1 : 0);
                    });
            // The cap gives way to buffers that CUPTI still holds, as it would on a loaded machine.
            for (int i = 0; i < 100; i++) {
                Simulator.launch("k", 10, 2000);
                Simulator.deliver();
            }
            launched.complete(null);
            window.close(System.nanoTime());
            List<Loss> losses = window.whole(new HashMap<>()).losses();

            assertThat(losses)
                    .singleElement()
                    .satisfies(loss -> assertThat(loss.cause()).contains("passed the cap of 4 MiB"));
            assertThat(received.get() + losses.get(0).records()).isEqualTo(200_000);
            assertThat(received.get())
                    .as("no more than a few buffers were kept")
                    .isLessThan(40_000);
        }
    }

    @Test
    void pastTheCapTheOldestRecordsAreDroppedAndCounted() throws Exception {
        assertThat(junit(Flood.class, "-Dwarpgauge.bufferMegabytes=4", "-Dwarpgauge.sampleMillis=0")
                        .onSimulator("")
                        .run()
                        .succeeded()
                        .output())
                .contains("floods SUCCESSFUL", "WARNING: The oldest GPU records were discarded");
    }

    @GpuProfiled
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Breakdown {
        @Test
        void first() {
            switch (System.getProperty("fault")) {
                case "stuck" -> Simulator.launch("k", TimeUnit.DAYS.toNanos(1), 1);
                case "fatal" -> Simulator.failFatally();
                default -> Simulator.set("fail.cuptiActivityFlushAll", 999);
            }
            if (Boolean.getBoolean("alsoFails")) {
                throw new AssertionError("its own failure");
            }
        }

        @Test
        void second() {}
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "stuck|the GPU did not finish its work within 1 s",
                "fatal|CUPTI shut itself down after a fatal error: simulated fatal error",
                "flush|CUPTI failed in cuptiActivityFlushAll"
            })
    void afterABreakdownLaterWindowsFailAtOnceAndTheJvmStillExits(String fault, String cause) throws Exception {
        String output = junit(
                        Breakdown.class,
                        "-Dfault=" + fault,
                        "-Dwarpgauge.syncTimeoutSeconds=1",
                        "-Dwarpgauge.outputDir=" + folder)
                .onSimulator("")
                .run()
                .succeeded()
                .output();

        assertThat(output)
                .contains(
                        "first FAILED GPU recording broke down: " + cause,
                        "second FAILED GPU recording broke down earlier in this JVM: " + cause);
        assertThat(GpuProfile.read(folder.resolve("profiles")
                                .toFile()
                                .listFiles()[0]
                                .toPath())
                        .warnings())
                .singleElement()
                .asString()
                .contains(cause);
    }

    @Test
    void aBreakdownDoesNotMaskTheTestsOwnFailure() throws Exception {
        assertThat(junit(Breakdown.class, "-Dfault=flush", "-DalsoFails=true")
                        .onSimulator("")
                        .run()
                        .output())
                .contains("first FAILED its own failure; suppressed: GPU recording broke down");
    }

    @GpuProfiled
    static class TakesTurns {
        @RepeatedTest(15)
        void alone() throws Exception {
            Path marker = Files.createFile(Path.of(System.getProperty("warpgauge.lockDir"), "in use"));
            Thread.sleep(100);
            Files.delete(marker);
        }
    }

    @Test
    void forkedJvmsTakeTurnsOnAGpu() throws Exception {
        Callable<String> fork = () -> junit(TakesTurns.class, "-Dwarpgauge.lockDir=" + folder)
                .onSimulator("")
                .run()
                .output();
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            for (Future<String> output : threads.invokeAll(List.of(fork, fork))) {
                assertThat(output.get())
                        .contains("repetition 15 of 15 SUCCESSFUL")
                        .doesNotContain("FAILED");
            }
        } finally {
            threads.shutdown();
        }
    }

    @GpuProfiled
    static class Greedy {
        @RepeatedTest(300)
        void holdsTheGpuUntilTheOtherJvmHasHadItsTurn() throws Exception {
            Path folder = Path.of(System.getProperty("warpgauge.lockDir"));
            Files.writeString(folder.resolve("started"), "");
            if (!Files.exists(folder.resolve("served"))) {
                Thread.sleep(500);
            }
        }
    }

    @Test
    void aJvmWithManyTestsDoesNotStarveAnother() throws Exception {
        String lockDir = "-Dwarpgauge.lockDir=" + folder;
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Future<Command.Result> greedy =
                thread.submit(() -> junit(Greedy.class, lockDir).onSimulator("").run());
        thread.shutdown();
        while (!Files.exists(folder.resolve("started")) && !greedy.isDone()) {
            Thread.sleep(20);
        }
        String output = junit(Tracing.class, lockDir, "-Dwarpgauge.lockTimeoutSeconds=4")
                .onSimulator("")
                .run()
                .output();
        Files.writeString(folder.resolve("served"), "");

        assertThat(output).contains("launches SUCCESSFUL").doesNotContain("FAILED");
        greedy.get().succeeded();
    }

    @Test
    void doctorSaysWhatWorksAndCuresWhatDoesNot() throws Exception {
        Path jar = Inputs.checkout().resolve("cli/target/warpgauge.jar");
        Command.Result healthy =
                Command.java("-jar", jar, "doctor").onSimulator("").run().succeeded();
        Command.Result noDriver =
                Command.java("-jar", jar, "doctor").withoutDriver().run();
        Command.Result noCupti = Command.java("-Dwarpgauge.cupti=" + folder, "-jar", jar, "doctor")
                .onSimulator("")
                .run();

        assertThat(healthy.output())
                .contains(
                        "Device 0: Simulated GPU, compute capability 9.0, peak 400 GB/s",
                        "libcupti.so.13",
                        "[ok] Tracing",
                        "[ok] Sensors")
                .doesNotContain("[no]");
        assertThat(noDriver.output()).contains("[no] Tracing: no usable NVIDIA driver", "Install the NVIDIA driver");
        assertThat(noCupti.output()).contains("Device 0: Simulated GPU", "[no] Tracing: warpgauge.cupti is " + folder);
        assertThat(List.of(noDriver.status(), noCupti.status())).containsOnly(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "destroyed|used a destroyed context",
                "capturing|synchronised while one of its streams was capturing"
            })
    void theSimulatorEndsAProcessThatBreaksAContract(String mistake, String report) throws Exception {
        Command.Result result = Command.java(BreaksAContract.class.getName(), mistake)
                .onSimulator("")
                .run();

        assertThat(result.status()).isEqualTo(97);
        assertThat(result.output()).contains(report);
    }

    public static final class OnAnOldGpu {
        public static void main(String[] none) {
            try (GpuSession gpu = GpuSession.open()) {
                GpuProfile profile = gpu.measure(() -> Simulator.launch("k", 1000, 3));
                System.out.println(profile.launchCount() + " launches through "
                        + profile.data().origin().environment().get("cuptiLibrary"));
            }
        }
    }

    @Test
    void aGpuThatOnlyTheOlderCuptiServesGetsThatOne() throws Exception {
        assertThat(Command.java(OnAnOldGpu.class.getName())
                        .onSimulator("computeMajor=7")
                        .run()
                        .succeeded()
                        .sound())
                .containsPattern("3 launches through .*libcupti.so.12");
    }
}
