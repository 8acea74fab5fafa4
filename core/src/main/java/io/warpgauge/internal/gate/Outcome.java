package io.warpgauge.internal.gate;

import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.settings.Shortfall;
import java.util.Optional;

/**
 * What the gate decided of one run. Tests, JMH and {@code compare} only present it.
 *
 * @param cause the fact behind a finding that the comparison doesn't tell, or empty
 * @param shortfall for a check that could not be made, whether and why that fails
 * @param howToAccept the command that would make the run the baseline, or empty if it can't be one
 */
public record Outcome(
        Finding finding,
        Optional<Comparison> comparison,
        String cause,
        Optional<Shortfall> shortfall,
        String howToAccept) {
    /** What was found. */
    public enum Finding {
        NO_WORSE,
        /** The run is to become the baseline, or be added to it, if its test passes. */
        TO_BE_ACCEPTED,
        REGRESSION,
        UNDECIDED,
        /** Nothing is worse, but hardware counts were asked for and are missing. */
        UNCOUNTED,
        NO_BASELINE,
        DAMAGED_BASELINE,
        /** The run was to be added to the baseline, and isn't like its runs. */
        REFUSED,
        /** The run could not be recorded here, as without a GPU. */
        NOT_RECORDED,
        /** The run failed, lost records or did no GPU work. */
        FAULTY_RUN
    }

    /** What that makes of the check. */
    public enum Status {
        PASSED,
        UNCHECKED,
        FAILED
    }

    /** Judges a comparison. */
    public static Outcome of(Comparison comparison, Shortfall ifUndecided, String howToAccept) {
        Finding finding = comparison.isRegression()
                ? Finding.REGRESSION
                : comparison.verdict() == Verdict.INCONCLUSIVE
                        ? Finding.UNDECIDED
                        : comparison.uncheckedCounts().isPresent() ? Finding.UNCOUNTED : Finding.NO_WORSE;
        return new Outcome(
                finding,
                Optional.of(comparison),
                "",
                Optional.of(ifUndecided).filter(unused -> finding == Finding.UNDECIDED || finding == Finding.UNCOUNTED),
                howToAccept);
    }

    public Status status() {
        return switch (finding) {
            case NO_WORSE, TO_BE_ACCEPTED -> Status.PASSED;
            case REGRESSION, DAMAGED_BASELINE, REFUSED, FAULTY_RUN -> Status.FAILED;
            case UNDECIDED, UNCOUNTED, NO_BASELINE, NOT_RECORDED ->
                shortfall.orElseThrow().fails() ? Status.FAILED : Status.UNCHECKED;
        };
    }

    /** Returns whether the run itself is sound, so that failing for this outcome alone still lets it be accepted. */
    public boolean leavesCandidate() {
        return finding != Finding.NOT_RECORDED && finding != Finding.FAULTY_RUN;
    }
}
