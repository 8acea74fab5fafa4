package io.warpgauge.internal.check;

import java.time.Duration;

/**
 * A measured value, with what could make it wrong.
 *
 * @param lowest the least that it could be, given the clock's margin
 * @param highest the most that it could be
 * @param remark what to print after the value
 */
record Figure(double value, double lowest, double highest, String remark) {
    static Figure exact(double value) {
        return new Figure(value, value, value, "");
    }

    /** Returns a time that may be off by the margin. */
    static Figure time(Duration time, long marginNanos) {
        double nanos = (double) time.toNanos();
        return new Figure(nanos, Math.max(0, nanos - marginNanos), nanos + marginNanos, "");
    }

    /** Returns a value that was divided by a time that may be off by the margin. */
    static Figure rate(double value, Duration time, long marginNanos) {
        if (marginNanos == 0) {
            return exact(value);
        }
        Figure divisor = time(time, marginNanos);
        return new Figure(value, value * divisor.value / divisor.highest, value * divisor.value / divisor.lowest, "");
    }

    Figure with(String newRemark) {
        return new Figure(value, lowest, highest, newRemark);
    }
}
