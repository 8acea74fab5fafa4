package io.warpgauge.testng;

import static io.warpgauge.testing.FakeBackend.COLLECTOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.settings.RunScope;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuLeakCheck;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;
import org.testng.xml.XmlSuite;

/** Real runs of the scenarios nested here, on a fake collector. */
class GpuListenerTest {
    private static TestListenerAdapter run(Class<?> scenarios, XmlSuite.ParallelMode mode) {
        TestListenerAdapter results = new TestListenerAdapter();
        TestNG testng = new TestNG(false);
        testng.setTestClasses(new Class<?>[] {scenarios});
        testng.setParallel(mode);
        testng.addListener(results);
        testng.run();
        return results;
    }

    private static List<String> told(List<ITestResult> results) {
        return results.stream()
                .map(each -> each.getName() + Arrays.toString(each.getParameters()) + " " + each.getThrowable())
                .toList();
    }

    @GpuBudget(maxLaunches = 2)
    public static class Sizes {
        @BeforeMethod
        public void warmUp() {
            COLLECTOR.launch(5);
        }

        @DataProvider(parallel = true)
        public Object[][] sizes() {
            return new Object[][] {{1}, {2}, {3}};
        }

        @Test(dataProvider = "sizes")
        public void provided(int launches) {
            COLLECTOR.launch(launches);
        }

        @Test(timeOut = 60_000)
        public void timed() {
            assertThat(GpuListener.session()
                            .measure(() -> COLLECTOR.launch(2))
                            .launchCount()
                            .get())
                    .isEqualTo(2);
        }

        @Test(expectedExceptions = ArithmeticException.class)
        public void throwsAsExpected() {
            COLLECTOR.launch(4);
            throw new ArithmeticException();
        }

        @Test
        @GpuBaseline
        public void withoutABaseline() {
            COLLECTOR.launch(1);
        }
    }

    @org.junit.jupiter.api.Test
    void parallelTestsAreEachHeldToTheirBudgetWithoutTheirFixtures() {
        TestListenerAdapter results = run(Sizes.class, XmlSuite.ParallelMode.METHODS);

        assertThat(told(results.getFailedTests()))
                .hasSize(2)
                .anyMatch(text -> text.startsWith("provided[3]") && text.contains("at most 2, but it was 3"))
                .anyMatch(text -> text.startsWith("throwsAsExpected") && text.contains("at most 2, but it was 4"));
        assertThat(results.getPassedTests()).hasSize(3);
        assertThat(told(results.getSkippedTests())).singleElement().asString().contains("there is no baseline");
    }

    @GpuLeakCheck
    public static class Leaky {
        @AfterMethod
        public void free() {
            COLLECTOR.memory(RowKind.FREE, 1);
        }

        @Test(priority = 1)
        public void freedByAFixture() {
            COLLECTOR.memory(RowKind.ALLOCATION, 1);
        }

        @Test(priority = 2)
        public void leaks() {
            COLLECTOR.memory(RowKind.ALLOCATION, 2);
        }
    }

    @org.junit.jupiter.api.Test
    void aLeakFailsTheLastFixtureOfItsTest() {
        TestListenerAdapter results = run(Leaky.class, XmlSuite.ParallelMode.NONE);

        assertThat(results.getPassedTests()).hasSize(2);
        assertThat(told(results.getConfigurationFailures()))
                .singleElement()
                .asString()
                .contains("in 1 of 1 allocation");
    }

    public static class Thrice {
        @Test(invocationCount = 3, invocationTimeOut = 60_000)
        @GpuBudget(maxLaunches = 5)
        public void within() {
            COLLECTOR.launch(5);
        }

        @Test(invocationCount = 3, invocationTimeOut = 500)
        @GpuBudget(maxLaunches = 5)
        public void tooLongTogether() throws InterruptedException {
            COLLECTOR.launch(1);
            Thread.sleep(200);
        }
    }

    @org.junit.jupiter.api.Test
    void invocationsThatShareATimeoutEachHaveTheirOwnBudget() {
        TestListenerAdapter results = run(Thrice.class, XmlSuite.ParallelMode.NONE);

        assertThat(told(results.getPassedTests()))
                .filteredOn(text -> text.startsWith("within"))
                .hasSize(3);
        assertThat(told(results.getFailedTests()))
                .isNotEmpty()
                .allMatch(text -> text.startsWith("tooLongTogether") && text.contains("time-out"));
    }

    public static class FailsAfterwards {
        @Test
        @GpuBaseline
        public void work() {
            COLLECTOR.launch(1);
        }

        @org.testng.annotations.AfterMethod
        public void verify() {
            throw new AssertionError("wrong result");
        }
    }

    @org.junit.jupiter.api.Test
    void neitherADryRunNorATestWhoseFixtureFailsLeavesABaseline(@TempDir Path folder) {
        Settings accepting = Settings.load(Map.of(
                "warpgauge.accept",
                "true",
                "warpgauge.baselineDir",
                folder.resolve("base").toString(),
                "warpgauge.outputDir",
                folder.resolve("out").toString()));
        RunScope scope = RunScope.open(() -> accepting);
        try (scope) {
            System.setProperty("testng.mode.dryrun", "true");
            assertThat(run(FailsAfterwards.class, XmlSuite.ParallelMode.NONE).getPassedTests())
                    .hasSize(1);
            assertThat(folder).isEmptyDirectory();

            System.clearProperty("testng.mode.dryrun");
            assertThat(run(FailsAfterwards.class, XmlSuite.ParallelMode.NONE).getConfigurationFailures())
                    .hasSize(1);
            assertThat(folder.resolve("base")).doesNotExist();
        } finally {
            System.clearProperty("testng.mode.dryrun");
        }
    }
}
