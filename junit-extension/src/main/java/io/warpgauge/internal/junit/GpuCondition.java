package io.warpgauge.internal.junit;

import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.junit.RequiresGpu;
import java.util.List;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Behind {@link RequiresGpu}. */
public final class GpuCondition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        TestRun run = TestRun.of(context);
        Gpu gpu = run.gpu();
        gpu.failIfRequiredAndMissing(run.settings);
        if (gpu.collector().isPresent()) {
            run.forget(TestName.of(context));
            return ConditionEvaluationResult.enabled("GPU work is being recorded");
        }
        if (!run.settings.is(Setting.ENABLED) && Gpu.seemsPresent()) {
            return ConditionEvaluationResult.enabled("Warpgauge is disabled, but there is a GPU to run the test on");
        }
        run.countSkippedWithoutGpu();
        TestName name = TestName.of(context);
        run.save(
                new TestResult(
                        name.key(),
                        context.getTestMethod().isPresent() ? name.display() : context.getDisplayName(),
                        TestResult.Status.SKIPPED,
                        "@RequiresGpu: " + gpu.collector().reason(),
                        "",
                        List.of()),
                null);
        return ConditionEvaluationResult.disabled(
                "@RequiresGpu: " + gpu.collector().reason());
    }
}
