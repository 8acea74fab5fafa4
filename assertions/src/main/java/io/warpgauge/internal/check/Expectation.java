package io.warpgauge.internal.check;

import io.warpgauge.internal.text.Arguments;

/**
 * One comparison of a figure with a limit.
 *
 * @param subject what is compared, as in "the launch count"
 */
public record Expectation(String subject, Quantity quantity, Bound bound, double limit) {
    /** Rejects a limit that makes no sense, on machines without a GPU too. */
    public static Expectation of(String subject, Quantity quantity, Bound bound, double limit) {
        if (quantity == Quantity.PERCENT || quantity == Quantity.IDLE) {
            Arguments.requirePercent("The limit on " + subject, limit);
        } else {
            Arguments.requireFiniteAndNotNegative("The limit on " + subject, limit);
        }
        return new Expectation(subject, quantity, bound, limit);
    }

    String describe(String scope) {
        return subject + scope + " to be " + allowed();
    }

    /** Returns the values that pass, as in "at most 3". */
    String allowed() {
        return bound.words + quantity.format(limit);
    }

    /** Lost records can only have added to a count, so one that is already high enough stands. */
    boolean survivesLoss() {
        return bound == Bound.AT_LEAST && quantity == Quantity.COUNT;
    }
}
