package io.warpgauge.live;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.assertj.GpuSoftAssertions;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Profiles;
import java.io.File;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.assertj.core.api.junit.jupiter.SoftAssertionsExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real JUnit launches of the scenarios nested here. */
class ExtensionTest {
    private static final String PASSED = "SUCCESSFUL";
    private static final String[] PARALLEL = {
        "junit.jupiter.execution.parallel.enabled=true",
        "junit.jupiter.execution.parallel.mode.default=concurrent",
        "junit.jupiter.execution.parallel.config.strategy=fixed",
        "junit.jupiter.execution.parallel.config.fixed.parallelism=4"
    };
    private static final String AUTO_DETECTION = "junit.jupiter.extensions.autodetection.enabled=true";

    @TempDir
    Path output;

    @Retention(RetentionPolicy.RUNTIME)
    @GpuProfiled
    @RequiresGpu
    @Test
    @interface GpuTest {}

    static void launchAndExpect(GpuSession gpu, int count) {
        Simulator.launch("k", 1000, count);
        assertThat(gpu.profile()).hasLaunchCount(count);
    }

    @GpuProfiled
    static class Styles {
        @BeforeEach
        @AfterEach
        void fixture() {
            Simulator.launch("fixture", 1000, 7);
        }

        @Test
        void plain(GpuSession gpu) {
            launchAndExpect(gpu, 1);
        }

        @ParameterizedTest(name = "../<{0}>")
        @ValueSource(ints = {2, 3})
        void parameterized(int count, GpuSession gpu) {
            launchAndExpect(gpu, count);
        }

        @RepeatedTest(2)
        void repeated(GpuSession gpu) {
            launchAndExpect(gpu, 4);
        }

        @TestFactory
        Stream<DynamicTest> factory(GpuSession gpu) {
            return Stream.of(5, 6).map(count -> dynamicTest("dynamic " + count, () -> launchAndExpect(gpu, count)));
        }

        @Test
        @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
        void onAnotherThread(GpuSession gpu) {
            launchAndExpect(gpu, 8);
        }

        @Nested
        class Inner {
            @Test
            void nested(GpuSession gpu) {
                launchAndExpect(gpu, 9);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachStyleOfTestGetsItsOwnWindowAndFileWithoutItsFixtures(boolean parallel) throws IOException {
        Map<String, String> outcomes = parallel ? run(Styles.class, PARALLEL) : run(Styles.class, AUTO_DETECTION);

        assertThat(outcomes.values()).hasSize(9).containsOnly(PASSED);
        assertThat(savedLaunchCounts()).containsExactly(1L, 2L, 3L, 4L, 4L, 5L, 6L, 8L, 9L);
    }

    static class Mixed {
        @GpuTest
        void composed(GpuSession gpu) throws InterruptedException {
            Thread.sleep(100);
            launchAndExpect(gpu, 1);
        }

        @RepeatedTest(3)
        void unannotated() throws InterruptedException {
            for (int i = 0; i < 10; i++) {
                Simulator.launch("noise", 1000, 1);
                Thread.sleep(10);
            }
        }

        @Test
        void usesNoGpu() {}
    }

    @Test
    void aProfiledTestRunsAloneInParallelMode() throws IOException {
        assertThat(run(Mixed.class, PARALLEL).values()).hasSize(5).containsOnly(PASSED);
        assertThat(savedLaunchCounts()).containsExactly(1L);
    }

    @Test
    void profileAllCoversUnannotatedTestsOneAtATime() throws IOException {
        String[] parameters = Stream.concat(Stream.of(PARALLEL), Stream.of(AUTO_DETECTION, "warpgauge.profileAll=true"))
                .toArray(String[]::new);

        assertThat(run(Mixed.class, parameters).values()).hasSize(5).containsOnly(PASSED);
        assertThat(savedLaunchCounts()).containsExactly(1L, 10L, 10L, 10L);
    }

    @Test
    void aSettingThatWouldDoNothingIsAnError() {
        assertThatThrownBy(() -> run(Mixed.class, "warpgauge.profileAl=true"))
                .hasStackTraceContaining("Unknown setting warpgauge.profileAl.");
        assertThatThrownBy(() -> run(Mixed.class, "warpgauge.profileAll=true"))
                .hasStackTraceContaining("needs " + AUTO_DETECTION);
    }

    @GpuBudget(maxLaunches = 2)
    static class Budgets {
        private static void work() {
            Simulator.launch("k", 1_000_000, 2);
            new DeviceArray(10).upload(new float[10]);
            Simulator.synchronize();
        }

        @Test
        @GpuBudget(
                maxKernelMillis = 2,
                maxIdlePercent = 100,
                maxCopiedBytes = 40,
                maxSynchronizations = 1,
                maxAllocations = 1,
                maxLeakedBytes = 40)
        void atEachLimit() {
            work();
        }

        @Test
        @GpuBudget(
                maxLaunches = 1,
                maxKernelMillis = 1.999,
                maxIdlePercent = 0,
                maxCopiedBytes = 39,
                maxSynchronizations = 0,
                maxAllocations = 0,
                maxLeakedBytes = 39)
        void pastEachLimit() {
            work();
        }

        @Test
        @GpuBudget(maxAllocations = 0)
        void pastTheClassLimit() {
            Simulator.launch("k", 1000, 3);
        }

        @TestFactory
        Stream<DynamicTest> factory() {
            return Stream.of(2, 3)
                    .map(count -> dynamicTest("dynamic " + count, () -> Simulator.launch("k", 1000, count)));
        }

        @Test
        void onTheCpu() {}

        @Test
        @GpuBudget(maxIdlePercent = 101)
        void nonsense() {}

        @Test
        void failsByItself() {
            Simulator.launch("k", 1000, 17);
            throw new IllegalStateException("its own failure");
        }
    }

    @Test
    void budgetsAreInclusiveInheritedAndNeverMaskATestsOwnFailure() throws IOException {
        Map<String, String> outcomes = run(Budgets.class);

        assertThat(outcomes)
                .containsEntry("atEachLimit", PASSED)
                .containsEntry("dynamic 2", PASSED)
                .containsEntry("failsByItself", "FAILED its own failure")
                .containsEntry("nonsense", "FAILED @GpuBudget's maxIdlePercent must be from 0 to 100, but is 101.0");
        assertThat(outcomes.get("pastEachLimit"))
                .startsWith("FAILED @GpuBudget was not met.")
                .contains(
                        "launch count to be at most 1, but it was 2",
                        "kernel time to be at most 1.999 ms, but it was 2 ms",
                        "idle time to be at most 0%",
                        "copies to be at most 39 bytes, but it was 40 bytes",
                        "synchronisation count to be at most 0, but it was 1",
                        "allocation count to be at most 0, but it was 1",
                        "leaked memory to be at most 39 bytes");
        assertThat(outcomes.get("pastTheClassLimit")).contains("at most 2, but it was 3");
        assertThat(outcomes.get("dynamic 3")).contains("at most 2, but it was 3");
        assertThat(outcomes.get("onTheCpu")).startsWith("FAILED").contains("no device work was recorded");
        assertThat(savedLaunchCounts())
                .as("a failed test's profile is saved too")
                .contains(17L);
    }

    @GpuProfiled
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Timeouts {
        static final CountDownLatch RELEASE = new CountDownLatch(1);

        @Test
        @Timeout(value = 1, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
        void abandoned() {
            Simulator.launch("k", 1000, 2);
            while (RELEASE.getCount() > 0) {
                Thread.interrupted();
                LockSupport.parkNanos(1_000_000);
            }
        }

        @Test
        @Timeout(1)
        void interrupted() throws InterruptedException {
            Simulator.launch("k", 1000, 3);
            RELEASE.await();
        }

        @Test
        void next(GpuSession gpu) throws InterruptedException {
            RELEASE.countDown();
            Thread.sleep(50);
            launchAndExpect(gpu, 4);
        }
    }

    @Test
    void aTimedOutTestKeepsItsProfileAndFreesTheGpu() throws IOException {
        Map<String, String> outcomes = run(Timeouts.class);

        assertThat(outcomes.get("abandoned")).contains("timed out");
        assertThat(outcomes.get("interrupted")).contains("timed out");
        assertThat(outcomes.get("next")).isEqualTo(PASSED);
        assertThat(savedLaunchCounts()).containsExactly(2L, 3L, 4L);
    }

    static class Patient {
        @GpuTest
        @Timeout(2)
        void waits(GpuSession gpu) {
            launchAndExpect(gpu, 1);
        }
    }

    @Test
    void waitingForTheGpuDoesNotCountAgainstATimeoutButIsBounded() throws InterruptedException {
        CompletableFuture<Map<String, String>> waiting;
        try (GpuSession holder = GpuSession.open()) {
            waiting = CompletableFuture.supplyAsync(() -> run(Patient.class), task -> new Thread(task).start());
            Map<String, String> impatient = CompletableFuture.supplyAsync(
                            () -> run(Patient.class, "warpgauge.lockTimeoutSeconds=3"),
                            task -> new Thread(task).start())
                    .join();

            assertThat(impatient.get("waits"))
                    .startsWith("FAILED Waited 3 s for the GPU, which is held by session on thread main.");
            assertThat(holder.profile().launchCount().get()).isZero();
        }
        assertThat(waiting.join()).containsEntry("waits", PASSED);
    }

    @GpuProfiled
    static class OutOfOrder {
        private GpuSession kept;

        @BeforeEach
        void keep(GpuSession gpu, TestInfo test) {
            kept = gpu;
            if (test.getDisplayName().startsWith("tooEarly")) {
                gpu.profile();
            }
        }

        @Test
        void tooEarly() {}

        @Test
        void throughAField() {
            launchAndExpect(kept, 1);
        }

        @Test
        void closes() {
            kept.close();
        }

        @Test
        void opensAnother() {
            GpuSession.open();
        }
    }

    @Test
    void usingASessionOutOfOrderIsAClearError() {
        Map<String, String> outcomes = run(OutOfOrder.class);

        assertThat(outcomes.get("throughAField")).isEqualTo(PASSED);
        assertThat(outcomes.get("tooEarly")).startsWith("FAILED The GpuSession was used before the test began.");
        assertThat(outcomes.get("closes")).startsWith("FAILED This GpuSession belongs to the test");
        assertThat(outcomes.get("opensAnother")).contains("take the GpuSession as a parameter");
    }

    @GpuProfiled
    @ExtendWith(SoftAssertionsExtension.class)
    static class Softly {
        @Test
        void twoFailuresAndOneUnchecked(GpuSession gpu, GpuSoftAssertions softly) {
            Simulator.launch("k", 1000, 1);
            softly.assertThat(gpu.profile()).hasLaunchCount(2).kernel("k").hasLaunchCount(3);
            softly.assertThat(Profiles.example()
                            .lacking(Capability.ALLOCATIONS, "lean")
                            .build())
                    .hasNoLeaks();
        }
    }

    @Test
    void failuresThatAnotherExtensionCollectsOutrankASkip() {
        assertThat(run(Softly.class).get("twoFailuresAndOneUnchecked"))
                .startsWith("FAILED")
                .contains("(2 failures)");
    }

    @Test
    void anOutputFolderThatCannotBeWrittenDoesNotFailTheTest() throws IOException {
        Files.writeString(output.resolve("profiles"), "in the way");

        assertThat(run(Patient.class)).containsEntry("waits", PASSED);
    }

    private Map<String, String> run(Class<?> scenarios, String... parameters) {
        return JUnitRun.of(
                scenarios,
                Stream.concat(Stream.of("warpgauge.outputDir=" + output), Stream.of(parameters))
                        .toArray(String[]::new));
    }

    private List<Long> savedLaunchCounts() throws IOException {
        List<Long> counts = new ArrayList<>();
        for (File file : output.resolve("profiles").toFile().listFiles()) {
            counts.add(GpuProfile.read(file.toPath()).launchCount().get());
        }
        return counts.stream().sorted().toList();
    }
}
