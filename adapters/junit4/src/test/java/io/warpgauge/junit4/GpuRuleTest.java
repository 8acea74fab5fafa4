package io.warpgauge.junit4;

import static io.warpgauge.testing.FakeBackend.COLLECTOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.internal.store.RowKind;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuLeakCheck;
import java.util.List;
import org.junit.After;
import org.junit.Rule;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Real launches of the scenarios nested here, through the vintage engine and on a fake collector. */
class GpuRuleTest {
    private static TestExecutionSummary launch(Class<?> scenarios) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(scenarios))
                                .build(),
                        listener);
        return listener.getSummary();
    }

    @RunWith(Parameterized.class)
    @GpuBudget(maxLaunches = 2)
    @GpuLeakCheck
    public static class Sizes {
        @Rule
        public final GpuRule gpu = new GpuRule();

        @Parameterized.Parameter
        public int launches;

        @Parameterized.Parameters(name = "n={0}")
        public static List<Integer> sizes() {
            return List.of(2, 3);
        }

        @After
        public void free() {
            COLLECTOR.memory(RowKind.FREE, 1);
        }

        @org.junit.Test(timeout = 60_000)
        public void timed() {
            COLLECTOR.memory(RowKind.ALLOCATION, 1);
            assertThat(gpu.session()
                            .measure(() -> COLLECTOR.launch(launches))
                            .launchCount()
                            .get())
                    .isEqualTo(launches);
        }

        @org.junit.Test
        @GpuBaseline
        @GpuBudget(maxLaunches = 3)
        public void withoutABaseline() {
            COLLECTOR.launch(launches);
        }
    }

    @Test
    void eachCaseIsHeldToItsBudgetAndAnUncheckedOneIsSkipped() {
        TestExecutionSummary summary = launch(Sizes.class);

        assertThat(summary.getFailures()).singleElement().satisfies(failure -> {
            assertThat(failure.getTestIdentifier().getDisplayName()).isEqualTo("timed[n=3]");
            assertThat(failure.getException()).hasMessageContaining("at most 2, but it was 3");
        });
        assertThat(summary.getTestsSucceededCount()).isEqualTo(1);
        assertThat(summary.getTestsAbortedCount()).isEqualTo(2);
    }

    public static class NoRule {
        @org.junit.Test
        @GpuBudget(maxLaunches = 1)
        public void unenforced() {}
    }

    @Test
    void anAnnotationWithoutTheRuleIsAnError() {
        assertThatThrownBy(() -> launch(NoRule.class))
                .hasStackTraceContaining("which nothing enforces")
                .hasStackTraceContaining("new GpuRule()");
    }

    public static class Overspending {
        @org.junit.Test
        @GpuBudget(maxLaunches = 1)
        public void launchesTwice() {
            COLLECTOR.launch(2);
        }
    }

    public static class AsATestRule extends Overspending {
        @Rule
        public final org.junit.rules.TestRule gpu = new GpuRule();
    }

    public static class InAChain extends Overspending {
        @Rule
        public final org.junit.rules.RuleChain rules = org.junit.rules.RuleChain.outerRule(
                        new org.junit.rules.TestName())
                .around(new GpuRule());
    }

    public static class InAnotherChain extends Overspending {
        @Rule
        public final org.junit.rules.RuleChain rules =
                org.junit.rules.RuleChain.outerRule(new org.junit.rules.TestName());
    }

    @Test
    void theRuleCountsWhateverHoldsItAndAChainWithoutItIsAnError() {
        for (Class<?> type : List.of(AsATestRule.class, InAChain.class)) {
            assertThat(launch(type).getFailures().get(0).getException())
                    .hasMessageContaining("at most 1, but it was 2");
        }
        assertThatThrownBy(() -> launch(InAnotherChain.class)).hasStackTraceContaining("which nothing enforces");
    }
}
