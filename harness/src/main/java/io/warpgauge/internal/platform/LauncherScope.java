package io.warpgauge.internal.platform;

import io.warpgauge.internal.check.OpenChecks;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.RunScope;
import io.warpgauge.internal.settings.Settings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Puts JUnit's configuration parameters in force for a whole launch, so that they also reach code outside profiled tests.
 * It also tells such code's baselines how their test ended. */
public final class LauncherScope implements TestExecutionListener {
    private final Map<TestPlan, RunScope> open = new ConcurrentHashMap<>();

    private final Map<TestIdentifier, OpenChecks> running = new ConcurrentHashMap<>();

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (Requirements.platformWillDo()) {
            open.put(plan, RunScope.open(() -> Settings.lookUp(plan.getConfigurationParameters()::get)));
            Gpu.attachIfFirst();
        }
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (!open.isEmpty()) {
            running.put(test, OpenChecks.begin());
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        // Before 5.5, JUnit can't even load the extension, which so can't speak for itself.
        Requirements.behind(result.getThrowable()).ifPresent(System.err::println);
        if (!open.isEmpty() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            test.getSource()
                    .filter(MethodSource.class::isInstance)
                    .map(MethodSource.class::cast)
                    .ifPresent(source -> OtherEngines.passed(source.getClassName(), source.getMethodName()));
        }
        OpenChecks checks = running.remove(test);
        if (checks != null) {
            checks.end(
                    result.getStatus() == TestExecutionResult.Status.FAILED
                            ? result.getThrowable().orElseGet(AssertionError::new)
                            : null);
        }
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        RunScope scope = open.remove(plan);
        if (scope != null) {
            scope.close();
            OpenChecks.writePages();
        }
    }
}
