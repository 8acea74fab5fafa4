package io.warpgauge.internal.check;

import io.warpgauge.Measured;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.report.ComparisonText;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.store.Capability;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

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
        Gate gate = test == null ? Gate.outsideATest() : Gate.of(test);
        String folder = gate.claim(name);
        try {
            new BaselineCheck(judge, gate, name).check(folder, options);
        } finally {
            // Under the extension, candidates wait until the test's own result is known.
            if (test == null) {
                gate.settle(false);
            }
        }
    }

    private void check(String folder, ComparisonOptions options) {
        if (!judge.hasWork(wanted)) {
            return;
        }
        Optional<String> obstacle = Baseline.obstacle(judge.data);
        if (obstacle.isEmpty()) {
            compare(folder, options);
        } else if (judge.data.has(Capability.TIMING)
                && (judge.data.clock().isSound() || !judge.data.losses().isEmpty())) {
            judge.fail(wanted, obstacle.get(), List.of());
        } else {
            judge.outcomes.unchecked(judge.profile, wanted, obstacle.get());
        }
    }

    private void compare(String folder, ComparisonOptions options) {
        Measured<Comparison> compared;
        try {
            compared = gate.compare(folder, Baseline.of(judge.data), options);
        } catch (IOException e) {
            if (!gate.isAccepting()) {
                gate.blameBaseline();
                judge.fail(wanted, "it is unusable. " + e.getMessage(), List.of(gate.howToAccept()));
            }
            return;
        }
        if (!compared.isPresent()) {
            if (!gate.isAccepting()) {
                gate.blameBaseline();
                judge.outcomes.unchecked(judge.profile, wanted, compared.reason());
            }
            return;
        }
        Comparison comparison = compared.get();
        if (comparison.isRegression() && !gate.isAccepting()) {
            gate.blameBaseline();
            List<String> lines = ComparisonText.lines(comparison, MOST_ROWS);
            lines.addAll(advice(comparison));
            lines.add(gate.howToAccept());
            judge.fail(wanted, comparison.toString(), lines);
            return;
        }
        System.out.println("Against the baseline, " + ComparisonText.of(comparison, Judge.MOST_ROWS));
        if (comparison.verdict() == Verdict.INCONCLUSIVE && !gate.isAccepting()) {
            judge.outcomes.undecided(
                    judge.profile,
                    "Could not check for " + wanted + ": " + comparison
                            + ". Give it more samples with GpuSession.repeat");
        }
    }

    private List<String> advice(Comparison comparison) {
        return comparison.kernels().stream()
                .filter(change -> change.verdict() == Verdict.SLOWER)
                .findFirst()
                .map(change -> Explanations.kernel(judge.profile, judge.profile.kernel(change.name())))
                .orElse(List.of());
    }
}
