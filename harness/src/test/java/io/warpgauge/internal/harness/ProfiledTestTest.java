package io.warpgauge.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Measured;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.testing.FakeCollector;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

class ProfiledTestTest {
    private static final Demands NOTHING = new Demands(Optional.empty(), Optional.empty(), false);
    private static final Demands BASELINE =
            new Demands(Optional.empty(), Optional.of(ComparisonOptions.defaults()), false);

    /** A made-up framework's way to skip. */
    private static final class Skip extends RuntimeException {
        Skip(String reason) {
            super(reason);
        }
    }

    private static final Framework FRAMEWORK = new Framework() {
        @Override
        public RuntimeException skip(String reason) {
            return new Skip(reason);
        }

        @Override
        public boolean isSkip(Throwable thrown) {
            return thrown instanceof Skip;
        }
    };

    @TempDir
    Path folder;

    private final FakeCollector collector = new FakeCollector();
    private Gpu gpu = new Gpu(Measured.of(collector), Measured.absent("none"));

    private TestRun runWith(String... namesAndValues) {
        Map<String, String> settings = new HashMap<>();
        List.of(Setting.OUTPUT_DIR, Setting.BASELINE_DIR, Setting.LOCK_DIR)
                .forEach(path ->
                        settings.put(path.key(), folder.resolve(path.name()).toString()));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            settings.put(Setting.PREFIX + namesAndValues[i], namesAndValues[i + 1]);
        }
        return new TestRun(Settings.of(Map.of(), Map.of(), settings), FRAMEWORK, () -> gpu);
    }

    private static TestName named(String name) {
        return new TestName(name, name, name);
    }

    private static Demands launchesAtMost(long limit) {
        return new Demands(
                Optional.of(new Budget(List.of(new Budget.Limits(limit, -1, -1, -1, -1, -1, -1)), false)),
                Optional.empty(),
                false);
    }

    /** Runs a test's whole life, and returns what makes it anything but a pass. */
    private static Throwable outcome(TestRun run, Demands demands, ThrowingConsumer<GpuSession> body) {
        ProfiledTest test = ProfiledTest.begin(run, named("t"), demands);
        return catchThrowable(() -> test.run(() -> {
            body.accept(test.session());
            return null;
        }));
    }

    private Path file(String kind, String test) {
        return folder.resolve("outputDir").resolve(kind).resolve(named(test).key() + ".json");
    }

    private long savedLaunches(String test) throws IOException {
        return GpuProfile.read(file("profiles", test)).launchCount().get();
    }

    private static void checkWhatWasNotRecorded() {
        GpuAssertions.assertThat(Profiles.example()
                        .lacking(Capability.ALLOCATIONS, "lean")
                        .build())
                .hasNoLeaks();
    }

    @Test
    void aPassLeavesAProfileOfTheBodyAloneAResultAndAPage() throws Throwable {
        try (TestRun run = runWith()) {
            ProfiledTest test = ProfiledTest.begin(run, named("t"), launchesAtMost(2));
            collector.launch(5);
            test.record(() -> launching(2));
            collector.launch(7);
            test.judge(null);
            test.end(null);
        }

        assertThat(savedLaunches("t")).isEqualTo(2);
        assertThat(file("results", "t")).content().contains("\"status\":\"passed\"");
        assertThat(folder.resolve("outputDir/index.html"))
                .content()
                .contains(named("t").key());
    }

    private int launching(int count) {
        collector.launch(count);
        return count;
    }

    @Test
    void aBudgetFailsWithExpectedAndActual() {
        assertThat(outcome(runWith(), launchesAtMost(2), gpu -> collector.launch(3)))
                .isInstanceOfSatisfying(
                        AssertionFailedError.class,
                        failure -> assertThat(List.of(
                                        failure.getExpected().getValue(),
                                        failure.getActual().getValue()))
                                .containsExactly("at most 2", "3"));
        assertThat(file("results", "t")).content().contains("\"status\":\"failed\"");
    }

    @Test
    void aTestsOwnFailureComesBeforeItsBudgetAndItsUncheckedChecks() throws IOException {
        IOException own = new IOException("own");

        assertThat(outcome(runWith(), launchesAtMost(0), gpu -> {
                    collector.launch(3);
                    checkWhatWasNotRecorded();
                    throw own;
                }))
                .isSameAs(own);
        assertThat(savedLaunches("t")).isEqualTo(3);
    }

    @Test
    void aCheckThatCannotBeMadeSkipsInTheFrameworksWayUnlessASettingSaysOtherwise() {
        ThrowingConsumer<GpuSession> body = gpu -> checkWhatWasNotRecorded();

        assertThat(outcome(runWith(), NOTHING, body)).isInstanceOf(Skip.class).hasMessageEndingWith(": lean");
        assertThat(file("results", "t")).content().contains("\"status\":\"skipped\"");
        assertThat(outcome(runWith("unchecked", "pass"), NOTHING, body)).isNull();
        assertThat(outcome(runWith("required", "true"), NOTHING, body)).isInstanceOf(AssertionFailedError.class);
    }

    @Test
    void aBreakdownOutranksAPassAndASkipButNotAFailure() {
        IllegalStateException own = new IllegalStateException("own");

        assertThat(afterBreakdown(() -> {})).hasMessageContaining("stuck");
        assertThat(afterBreakdown(() -> {
                    throw new Skip("assumed");
                }))
                .hasMessageContaining("stuck");
        assertThat(afterBreakdown(() -> {
                    throw own;
                }))
                .isSameAs(own);
        assertThat(own.getSuppressed()).singleElement().asString().contains("stuck");
    }

    private Throwable afterBreakdown(Runnable rest) {
        collector.breakdown = null;
        return outcome(runWith(), NOTHING, gpu -> {
            collector.breakdown = new IllegalStateException("stuck");
            rest.run();
        });
    }

    @Test
    void theTurnIsHeldFromTheBeginningToTheEnd() {
        TestRun run = runWith("lockTimeoutSeconds", "1");
        Supplier<Throwable> another = () -> CompletableFuture.supplyAsync(
                        () -> catchThrowable(() -> ProfiledTest.begin(run, named("second"), NOTHING)
                                .end(null)),
                        task -> new Thread(task).start())
                .join();

        ProfiledTest first = ProfiledTest.begin(run, named("first"), NOTHING);
        Throwable meanwhile = another.get();
        first.end(null);

        assertThat(meanwhile).hasMessageContaining("held by first");
        assertThat(another.get()).isNull();
    }

    @Test
    void childrenHaveTheirOwnWindowsAndTheirParentsSession() throws Throwable {
        ProfiledTest parent = ProfiledTest.begin(runWith(), named("parent"), NOTHING);
        try {
            assertThatThrownBy(parent.session()::profile).hasMessageContaining("before the test began");
            for (int count : List.of(1, 2)) {
                parent.beginChild(named("child" + count), NOTHING).run(() -> {
                    collector.launch(count);
                    return GpuAssertions.assertThat(parent.session().profile()).hasLaunchCount(count);
                });
            }
        } finally {
            parent.end(null);
        }

        assertThat(List.of(savedLaunches("child1"), savedLaunches("child2"))).containsExactly(1L, 2L);
    }

    @Test
    void aBodyThatStartsAfterItsVerdictOpensNoWindow() {
        ProfiledTest test = ProfiledTest.begin(runWith(), named("t"), NOTHING);
        TimeoutException timeout = new TimeoutException();
        test.judge(timeout);
        test.end(timeout);

        assertThatThrownBy(() -> test.record(() -> launching(1)))
                .hasMessage("The test timed out before its body began");
    }

    @Test
    void onlyATestThatIsOtherwiseSoundBecomesABaseline() throws Throwable {
        ProfiledTest spoilt = ProfiledTest.begin(runWith("accept", "true"), named("t"), BASELINE);
        spoilt.record(() -> launching(3));
        spoilt.judge(null);
        spoilt.end(new IllegalStateException("a fixture failed"));
        assertThat(folder.resolve("baselineDir")).doesNotExist();

        assertThat(outcome(runWith(), BASELINE, gpu -> collector.launch(3)))
                .hasMessageContaining("there is no baseline");
        assertThat(outcome(runWith("accept", "true"), BASELINE, gpu -> collector.launch(3)))
                .isNull();
        assertThat(outcome(runWith(), BASELINE, gpu -> collector.launch(4)))
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageContaining("to match its baseline");
    }

    @Test
    void aBaselineThatCannotBeAcceptedFailsTheTestAndItsResult() throws IOException {
        Files.writeString(folder.resolve("baselineDir"), "in the way");

        assertThat(outcome(runWith("accept", "true"), BASELINE, gpu -> collector.launch(3)))
                .isInstanceOf(UncheckedIOException.class);
        assertThat(file("results", "t")).content().contains("\"status\":\"failed\"");
    }

    @Test
    void aQuietTestWithNoWorkLeavesNothingNotEvenAnEarlierRunsFiles() {
        assertThat(outcome(runWith(), NOTHING, gpu -> collector.launch(1))).isNull();
        assertThat(file("profiles", "t")).exists();

        assertThat(outcome(runWith(), new Demands(Optional.empty(), Optional.empty(), true), gpu -> {}))
                .isNull();
        assertThat(List.of(file("profiles", "t"), file("results", "t"))).noneMatch(Files::exists);
    }

    @Test
    void aTestThatNeedsAGpuIsSkippedWithoutOneOrFailsIfOneIsRequired() {
        assertThat(runWith().reasonToSkip(named("t"))).isEmpty();

        gpu = Gpu.missing("it is unplugged");
        assertThat(runWith().reasonToSkip(named("t"))).contains("@RequiresGpu: it is unplugged");
        assertThatThrownBy(() -> runWith("required", "true").reasonToSkip(named("t")))
                .hasMessageContaining("unplugged");
        assertThatThrownBy(() -> ProfiledTest.begin(runWith("required", "true"), named("t"), NOTHING))
                .hasMessageContaining("unplugged");
    }

    @Test
    void withoutAGpuNothingIsWrittenUnlessTheReportIsAskedFor() {
        gpu = Gpu.missing("it is unplugged");
        try (TestRun run = runWith()) {
            assertThat(outcome(run, launchesAtMost(1), session -> {})).isInstanceOf(Skip.class);
            assertThat(run.reasonToSkip(named("needy"))).isPresent();
        }
        assertThat(folder.resolve("outputDir")).doesNotExist();

        try (TestRun run = runWith("report", "true")) {
            assertThat(outcome(run, launchesAtMost(1), session -> {})).isInstanceOf(Skip.class);
            assertThat(run.reasonToSkip(named("needy"))).isPresent();
        }
        assertThat(folder.resolve("outputDir/index.html"))
                .content()
                .contains(named("t").key(), named("needy").key(), "it is unplugged");
    }

    @Test
    void aRunThatHasLostItsGpuLeavesNoEarlierPassStanding() {
        try (TestRun run = runWith()) {
            assertThat(outcome(run, NOTHING, session -> collector.launch(1))).isNull();
        }
        gpu = Gpu.missing("it is unplugged");

        try (TestRun run = runWith()) {
            assertThat(run.reasonToSkip(named("t"))).isPresent();
        }

        assertThat(List.of(file("profiles", "t"), file("results", "t"))).noneMatch(Files::exists);
        assertThat(folder.resolve("outputDir/index.html"))
                .content()
                .doesNotContain(named("t").key());
    }
}
