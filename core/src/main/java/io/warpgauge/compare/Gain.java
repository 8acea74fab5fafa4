package io.warpgauge.compare;

import io.warpgauge.internal.baseline.Baseline;
import java.util.List;
import java.util.Optional;

/** What the times of a piece of work say for its counts, from the worst to the best. */
enum Gain {
    NONE,
    NO_SLOWER_ON_THE_GPU,
    FASTER_ON_THE_GPU,
    /** Elapsed time is clearly shorter too. */
    FASTER_IN_ALL;

    static Gain of(List<TimeChange> times, ElapsedRule elapsedRule) {
        Optional<TimeChange> whole = total(times, Baseline.WHOLE);
        if (whole.isEmpty() || whole.get().isRegression() || whole.get().countsAs(Verdict.INCONCLUSIVE)) {
            return NONE;
        }
        if (!whole.get().countsAs(Verdict.FASTER)) {
            return NO_SLOWER_ON_THE_GPU;
        }
        return total(times, Baseline.ELAPSED)
                        .filter(elapsedRule::isClearlyFaster)
                        .isPresent()
                ? FASTER_IN_ALL
                : FASTER_ON_THE_GPU;
    }

    static Optional<TimeChange> total(List<TimeChange> times, String name) {
        return times.stream()
                .filter(change -> change.shape().isEmpty() && change.name().equals(name))
                .findFirst();
    }

    boolean isAtLeast(Gain other) {
        return compareTo(other) >= 0;
    }
}
