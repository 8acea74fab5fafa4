package io.warpgauge.hosts;

import io.warpgauge.junit.GpuBaseline;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(UnderJupiter.Selection.class)
class UnderJupiter {
    /** Surefire can't select one case of Jupiter's, as an IDE can. */
    static class Selection implements ExecutionCondition {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            return context.getUniqueId().endsWith("#1]") && Job.BOTH.get(0).isLeftOut()
                    ? ConditionEvaluationResult.disabled("")
                    : ConditionEvaluationResult.enabled("");
        }
    }

    static List<Job> jobs() {
        return Job.BOTH;
    }

    @Test
    @GpuBaseline
    void plain() {
        Job.PLAIN.run();
    }

    @ParameterizedTest
    @MethodSource("jobs")
    @GpuBaseline
    void each(Job job) {
        job.run();
    }

    @AfterEach
    void check() {
        Job.checkResult();
    }
}
