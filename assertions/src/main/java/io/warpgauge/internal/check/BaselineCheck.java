package io.warpgauge.internal.check;

import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.gate.Entrant;
import io.warpgauge.internal.gate.Gate;
import io.warpgauge.internal.gate.Outcome;
import io.warpgauge.internal.report.OutcomeText;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.spi.CompiledCode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.MultipleFailuresError;

/** Brings a profile or compiled kernels to the gate, and presents what it decides as an assertion's result. */
public final class BaselineCheck {
    /** What a failure that only concerns a baseline has as its expected value. That survives the copies that soft assertions make. */
    private record Wanted(String words) implements Serializable {
        @Override
        public String toString() {
            return words;
        }
    }

    private BaselineCheck() {}

    static void ofProfile(Judge judge, String name, ComparisonOptions options) {
        TestScope test = TestScope.onThisThread() == null ? judge.profile.scope() : TestScope.onThisThread();
        Gate gate = test == null ? OpenChecks.current().newGate() : Gate.of(test);
        Outcome outcome = gate.check(name, Entrant.of(judge.data), options);
        OutcomeText.print(outcome, gate.settings());
        present(
                outcome,
                "the GPU work" + judge.scope + " to match its baseline" + (name.isEmpty() ? "" : " \"" + name + "\""),
                judge.profile,
                judge.outcomes);
    }

    /** Compiled kernels go by their name alone, so that it makes no difference whether their test is profiled. */
    static void ofCompiled(
            String wanted, String name, CompiledCode code, ComparisonOptions options, Outcomes outcomes) {
        OpenChecks open = OpenChecks.current();
        Gate gate = open.newGate();
        Outcome outcome = gate.check(name, Entrant.of(Measured.of(Baseline.ofCompiled(name, code))), options);
        open.report(gate, "Compiled kernels: " + name, outcome);
        OutcomeText.print(outcome, gate.settings());
        present(outcome, wanted, null, outcomes);
    }

    private static void present(Outcome outcome, String wanted, @Nullable GpuProfile profile, Outcomes outcomes) {
        String found = OutcomeText.found(outcome);
        if (outcome.status() == Outcome.Status.UNCHECKED) {
            outcomes.skip(profile, Outcomes.couldNotCheck(wanted, found));
        } else if (outcome.status() == Outcome.Status.FAILED) {
            List<String> lines = new ArrayList<>(
                    profile == null || outcome.shortfall().isPresent() ? List.of() : TextReport.devices(profile));
            lines.addAll(OutcomeText.details(
                    outcome,
                    profile == null
                            ? List.of()
                            : outcome.comparison()
                                    .map(comparison -> Explanations.of(comparison, profile))
                                    .orElse(List.of())));
            outcomes.failWith(
                    outcome.shortfall().isPresent()
                            ? Outcomes.couldNotCheck(wanted, found) + "\n" + TextReport.indented(lines)
                            : Outcomes.message(wanted, found, lines),
                    outcome.leavesCandidate() ? new Wanted(wanted) : wanted,
                    found);
        }
    }

    /** Returns whether all that a failure says is that work doesn't match its baseline. Such a run can still be accepted. */
    public static boolean isAllThatFailed(Throwable failure) {
        if (failure instanceof MultipleFailuresError several) {
            return Stream.concat(several.getFailures().stream(), Arrays.stream(several.getSuppressed()))
                    .allMatch(BaselineCheck::isAllThatFailed);
        }
        return failure instanceof AssertionFailedError single
                && single.isExpectedDefined()
                && single.getExpected().getValue() instanceof Wanted
                && failure.getSuppressed().length == 0;
    }
}
