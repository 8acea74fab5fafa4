package io.warpgauge.assertj;

import io.warpgauge.analysis.LateSenders;
import io.warpgauge.internal.check.AnalysisChecks;
import io.warpgauge.internal.check.Outcomes;
import java.time.Duration;
import java.util.function.Consumer;
import org.assertj.core.api.AbstractAssert;

/**
 * Assertions on how long processes waited for one another. They fail if nothing was matched, or not everything. The
 * examples below concern two late sends, of 1 and 2 ms.
 */
public final class LateSendersAssert extends AbstractAssert<LateSendersAssert, LateSenders> {
    private final Description description = new Description();
    private final Outcomes outcomes;

    LateSendersAssert(LateSenders late, Consumer<AssertionError> failures) {
        super(late, LateSendersAssert.class);
        isNotNull();
        outcomes = new Outcomes(failure -> failures.accept(description.applyTo(failure)), abort -> {
            throw abort;
        });
    }

    /** Verifies the sum of all processes' waits. A limit of 3 ms passes, and 2 ms fails. */
    public LateSendersAssert hasTotalWaitAtMost(Duration limit) {
        description.take(info);
        AnalysisChecks.waitAtMost(actual, "the total wait", actual.totalWait(), limit, outcomes);
        return this;
    }

    /** Verifies each process's wait at each message and collective. A limit of 2 ms passes, and 1 ms fails. */
    public LateSendersAssert hasLongestWaitAtMost(Duration limit) {
        description.take(info);
        AnalysisChecks.waitAtMost(actual, "the longest wait", actual.longestWait(), limit, outcomes);
        return this;
    }
}
