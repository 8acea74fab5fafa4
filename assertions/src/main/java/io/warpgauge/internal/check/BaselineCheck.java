package io.warpgauge.internal.check;

import io.warpgauge.Measured;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.TimeChange;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.gate.Gate;
import io.warpgauge.internal.report.ComparisonText;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.TestScope;
import java.io.IOException;
import java.util.List;

/** Holds a profile to its baseline. */
final class BaselineCheck {
    private static final int MOST_ROWS = 10;

    private final Judge judge;
    private final Gate gate;
    private final String wanted;

    private BaselineCheck(Judge judge, Gate gate, String name) {
        this.judge = judge;
        this.gate = gate;
        wanted = "the GPU work" + judge.scope + " to match its baseline" + (name.isEmpty() ? "" : " \"" + name + "\"");
    }

    static void run(Judge judge, String name, ComparisonOptions options) {
        TestScope test = TestScope.onThisThread() == null ? judge.profile.scope() : TestScope.onThisThread();
        Gate gate = test == null ? new Gate(Settings.current(), () -> "") : Gate.of(test);
        String folder = gate.claim(name);
        try {
            new BaselineCheck(judge, gate, name).check(folder, options);
        } finally {
            // Under the extension, candidates wait until the test's own result is known.
            if (test == null) {
                gate.settle(true);
            }
        }
    }

    private void check(String folder, ComparisonOptions options) {
        if (RepeatChecks.isComparable(judge, wanted)) {
            gate.complain(wanted);
            compare(folder, options);
        }
    }

    private void compare(String folder, ComparisonOptions options) {
        Measured<Comparison> compared;
        try {
            compared = gate.compare(folder, Baseline.of(judge.data), options);
        } catch (IOException e) {
            if (!gate.isAccepting()) {

                judge.fail(wanted, "it is unusable. " + e.getMessage(), List.of(gate.howToAccept(folder)));
            }
            return;
        }
        if (!compared.isPresent()) {
            if (!gate.isAccepting()) {

                judge.outcomes.unchecked(judge.profile, wanted, compared.reason());
            }
            return;
        }
        Comparison comparison = compared.get();
        if (comparison.isRegression() && !gate.isAccepting()) {

            List<String> lines = ComparisonText.lines(comparison, MOST_ROWS);
            lines.addAll(advice(comparison));
            lines.add(gate.howToAccept(folder));
            judge.fail(wanted, comparison.toString(), lines);
            return;
        }
        System.out.println("Against the baseline, " + ComparisonText.of(comparison, Judge.MOST_ROWS));
        if (comparison.verdict() == Verdict.INCONCLUSIVE && !gate.isAccepting()) {
            judge.outcomes.inconclusive(
                    judge.profile, wanted, comparison + ". Give it more samples with GpuSession.repeat");
        }
    }

    private List<String> advice(Comparison comparison) {
        return comparison.kernels().stream()
                .filter(TimeChange::isRegression)
                .findFirst()
                .map(change -> Explanations.kernel(judge.profile, judge.profile.kernel(change.name())))
                .orElse(List.of());
    }
}
