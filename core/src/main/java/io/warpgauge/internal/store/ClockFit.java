package io.warpgauge.internal.store;

import io.warpgauge.internal.text.Units;

/**
 * How well a profile's times fit the JVM's clock.
 *
 * @param marginNanos how far a time may be off
 * @param problem why the margin is wider than usual, or empty
 */
public record ClockFit(long marginNanos, String problem) {
    public static final ClockFit EXACT = new ClockFit(0, "");

    public boolean isSound() {
        return problem.isEmpty();
    }

    /** Returns the fit over this stretch of time and the next. Errors from separate faults add up. */
    public ClockFit then(ClockFit next) {
        if (!isSound() && !next.isSound()) {
            return new ClockFit(marginNanos + next.marginNanos, problem);
        }
        return new ClockFit(Math.max(marginNanos, next.marginNanos), problem + next.problem);
    }

    public String describe() {
        return problem + ", so times may be off by up to " + Units.nanos((double) marginNanos);
    }
}
