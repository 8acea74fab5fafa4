package io.warpgauge.internal.junit;

import static io.warpgauge.testing.FakeBackend.COLLECTOR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.StableHash;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuLeakCheck;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import io.warpgauge.telemetry.GpuTracker;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Real launches of the scenarios nested here, on a fake collector. They cover what Jupiter's terms become in the harness's. */
class JupiterMappingTest {
    private static final String PASSED = "SUCCESSFUL";

    @TempDir
    Path folder;

    private Map<String, String> launch(Class<?> scenarios, Map<String, String> parameters) {
        Map<String, String> outcomes = new HashMap<>();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(scenarios))
                                .configurationParameter(Setting.OUTPUT_DIR.key(), folder.toString())
                                .configurationParameter(Setting.LOCK_DIR.key(), folder.toString())
                                .configurationParameters(parameters)
                                .build(),
                        new TestExecutionListener() {
                            @Override
                            public void executionSkipped(TestIdentifier test, String reason) {
                                outcomes.put(test.getDisplayName(), reason);
                            }

                            @Override
                            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                                outcomes.put(
                                        test.getDisplayName(),
                                        result.getStatus()
                                                + result.getThrowable()
                                                        .map(thrown -> " " + thrown)
                                                        .orElse(""));
                            }
                        });
        return outcomes;
    }

    @GpuBudget(maxLaunches = 1, maxKernelMillis = 2)
    static class Demanding {
        @Test
        @GpuBudget(maxLaunches = 3)
        void nearerLimit() {
            COLLECTOR.launch(3);
        }

        @Nested
        class Inner {
            @Test
            void outerLimit() {
                COLLECTOR.launch(2);
            }
        }

        @TestFactory
        Stream<DynamicTest> factory() {
            return Stream.of(1, 2)
                    .map(count -> DynamicTest.dynamicTest("made " + count, () -> COLLECTOR.launch(count)));
        }

        @Test
        @GpuBudget(maxLeakedBytes = -2)
        void badBudget() {}

        @Test
        @GpuBaseline(ignoring = "(")
        void badBaseline() {}
    }

    @Test
    void eachLimitComesFromTheNearestAnnotationAndAFactoryPassesItsOwnOn() {
        Map<String, String> outcomes = launch(Demanding.class, Map.of());

        assertThat(outcomes.get("nearerLimit()"))
                .contains("at most 2 ms, but it was 3 ms")
                .doesNotContain("launch count");
        assertThat(List.of(outcomes.get("outerLimit()"), outcomes.get("made 2")))
                .allMatch(outcome -> outcome.contains("at most 1, but it was 2"));
        assertThat(outcomes).containsEntry("made 1", PASSED).containsEntry("factory()", PASSED);
        assertThat(outcomes.get("badBudget()"))
                .contains("ExtensionConfigurationException: @GpuBudget's maxLeakedBytes must be 0 or more");
        assertThat(outcomes.get("badBaseline()")).contains("ExtensionConfigurationException: @GpuBaseline is wrong");
    }

    @GpuProfiled
    static class Named {
        @Test
        void same() {}

        @Test
        void same(GpuSession gpu) {}

        @RepeatedTest(1)
        void repeated() {}
    }

    /** Committed baselines are found by such names. */
    @Test
    void filesAreNamedByClassMethodIndexAndADigestOfTheTestsId() {
        String type = Named.class.getName();
        String id = "[engine:junit-jupiter]/[class:" + type + "]/";
        String stem = type.replace('$', '_');

        launch(Named.class, Map.of());

        assertThat(folder.resolve("profiles").toFile().list())
                .containsExactlyInAnyOrder(
                        stem + ".same-" + StableHash.of(id + "[method:same()]", 8) + ".json",
                        stem + ".same-" + StableHash.of(id + "[method:same(io.warpgauge.GpuSession)]", 8) + ".json",
                        stem + ".repeated-1-"
                                + StableHash.of(id + "[test-template:repeated()]/[test-template-invocation:#1]", 8)
                                + ".json");
    }

    static class Skipping {
        @Test
        @GpuBudget(maxLaunches = 1)
        void unchecked() {}

        @Test
        @RequiresGpu
        void needsAGpu() {}
    }

    @Test
    void anUncheckedTestIsAbortedAndOneThatNeedsAGpuIsDisabled() {
        Map<String, String> outcomes = launch(Skipping.class, Map.of("warpgauge.enabled", "false"));

        assertThat(outcomes.get("unchecked()")).startsWith("ABORTED").endsWith("warpgauge.enabled is false");
        assertThat(outcomes).containsEntry("needsAGpu()", "@RequiresGpu: warpgauge.enabled is false");
    }

    static class Unprofiled {
        @BeforeAll
        static void inAFixture() {
            try (GpuTracker tracker = GpuTracker.open(() -> {
                throw new AssertionError("a back end was opened");
            })) {
                assertThat(tracker.problems()).containsExactly("warpgauge.enabled is false");
            }
        }

        @Test
        void onAnotherThread() {
            CompletableFuture.runAsync(Unprofiled::inAFixture, task -> new Thread(task).start())
                    .join();
        }
    }

    @Test
    void configurationParametersReachCodeOutsideProfiledTestsUntilTheLaunchEnds() {
        assertThat(launch(Unprofiled.class, Map.of("warpgauge.enabled", "false")))
                .containsEntry("onAnotherThread()", PASSED);
        assertThat(Settings.current().is(Setting.ENABLED)).isTrue();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @GpuBudget(maxLaunches = 5, maxKernelMillis = 1)
    @interface Quick {}

    @Retention(RetentionPolicy.RUNTIME)
    @GpuBudget(maxLaunches = 2)
    @interface Few {}

    @GpuBudget(maxLaunches = 6)
    interface Bounded {}

    @GpuBudget(maxKernelMillis = 6, maxLaunches = 1)
    abstract static class Grandparent {}

    abstract static class Parent extends Grandparent {}

    @GpuBudget(maxCopiedBytes = 0)
    static class Composed extends Parent implements Bounded {
        @Test
        @Quick
        @Few
        void twoComposed() {
            COLLECTOR.launch(3);
        }

        @Test
        @Quick
        @Few
        @GpuBudget(maxLaunches = 3)
        void composedAndDirect() {
            COLLECTOR.launch(3);
        }

        @Test
        void inherited() {
            COLLECTOR.launch(7);
        }

        @TestFactory
        @Few
        Stream<DynamicTest> busyFactory() {
            COLLECTOR.launch(3);
            return Stream.empty();
        }

        @TestFactory
        @GpuBudget(maxLeakedBytes = 0)
        Stream<DynamicTest> leakingFactory() {
            COLLECTOR.memory(RowKind.ALLOCATION, 1);
            return Stream.empty();
        }
    }

    @Test
    void everyBudgetThatAppliesIsEnforced() {
        Map<String, String> outcomes = launch(Composed.class, Map.of());

        assertThat(outcomes.get("twoComposed()")).contains("at most 2, but it was 3", "at most 1 ms, but it was 3 ms");
        assertThat(outcomes.get("composedAndDirect()")).contains("at most 1 ms").doesNotContain("launch count");
        assertThat(outcomes.get("inherited()")).contains("at most 6, but it was 7", "at most 6 ms, but it was 7 ms");
        assertThat(outcomes.get("busyFactory()")).contains("at most 2, but it was 3");
        assertThat(outcomes.get("leakingFactory()")).contains("maxLeakedBytes is 0, but the figure was 4096");
    }

    static class Existing {
        @AfterEach
        void free() {
            COLLECTOR.memory(RowKind.FREE, 1);
        }

        @Test
        void hostOnly() {}

        @Test
        void freedByAFixture() {
            COLLECTOR.memory(RowKind.ALLOCATION, 1);
        }

        @Test
        void leaks() {
            COLLECTOR.memory(RowKind.ALLOCATION, 2);
        }

        @Test
        @GpuLeakCheck(maxBytes = 4096)
        void allowed() {
            leaks();
        }
    }

    @GpuLeakCheck
    static class Checked extends Existing {}

    @Test
    void aLeakCheckCoversFixturesAndLetsHostOnlyTestsPass() {
        for (Map<String, String> outcomes : List.of(
                launch(Checked.class, Map.of()),
                launch(
                        Existing.class,
                        Map.of(
                                "warpgauge.leakCheck",
                                "true",
                                "junit.jupiter.extensions.autodetection.enabled",
                                "true")))) {
            assertThat(outcomes)
                    .containsEntry("hostOnly()", PASSED)
                    .containsEntry("freedByAFixture()", PASSED)
                    .containsEntry("allowed()", PASSED);
            assertThat(outcomes.get("leaks()")).startsWith("FAILED").contains("in 1 of 1 allocation");
        }
        assertThat(folder.resolve("profiles")).doesNotExist();
        assertThat(launch(Checked.class, Map.of("warpgauge.enabled", "false")).get("leaks()"))
                .startsWith("ABORTED");
    }

    @GpuProfiled
    static class Busy {
        @Test
        void works() {
            COLLECTOR.launch(2);
        }
    }

    private String printed(String amount) {
        PrintStream usual = System.out;
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        System.setOut(new PrintStream(text, true, UTF_8));
        try {
            launch(Busy.class, Map.of("warpgauge.print", amount));
        } finally {
            System.setOut(usual);
        }
        return text.toString(UTF_8);
    }

    @Test
    void aSettingSaysHowMuchIsPrinted() {
        assertThat(printed("table")).contains("Launches");
        assertThat(printed("line")).hasLineCount(2).contains("Busy.works: 2 launches in 2 ms");
        assertThat(printed("none")).hasLineCount(1).contains("1 test profiled");
    }
}
