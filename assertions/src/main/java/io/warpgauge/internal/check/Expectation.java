package io.warpgauge.internal.check;

/**
 * One comparison of a figure with a limit.
 *
 * @param subject what is compared, as in "the launch count"
 */
record Expectation(String subject, Quantity quantity, Bound bound, double limit) {
    String describe(String scope) {
        return subject + scope + " to be " + bound.words + quantity.format(limit);
    }

    /** Lost records can only have added to a count, so one that is already high enough stands. */
    boolean survivesLoss() {
        return bound == Bound.AT_LEAST && quantity == Quantity.COUNT;
    }
}
