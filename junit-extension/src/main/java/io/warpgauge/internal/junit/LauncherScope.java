package io.warpgauge.internal.junit;

import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.RunScope;
import io.warpgauge.internal.settings.Settings;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Puts JUnit's configuration parameters in force for a whole launch, so that they also reach code outside profiled tests. */
public final class LauncherScope implements TestExecutionListener {
    private final Map<TestPlan, RunScope> open = new ConcurrentHashMap<>();

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (Requirements.areMet()) {
            open.put(plan, RunScope.open(() -> Settings.lookUp(plan.getConfigurationParameters()::get)));
            Gpu.attachIfFirst();
        }
    }

    /** Before 5.5, JUnit can't even load the extension, which so can't speak for itself. */
    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Requirements.behind(result.getThrowable()).ifPresent(System.err::println);
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        RunScope scope = open.remove(plan);
        if (scope != null) {
            scope.close();
        }
    }
}
