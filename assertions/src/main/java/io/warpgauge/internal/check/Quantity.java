package io.warpgauge.internal.check;

import io.warpgauge.internal.text.Units;
import java.math.BigDecimal;

/** What a check compares, which decides how it prints and what can distort it. */
public enum Quantity {
    COUNT(false),
    BYTES(false),
    PERCENT(false),
    NUMBER(false),
    WATTS(false),
    JOULES(false),
    CELSIUS(false),
    /** A count of what an analysis of times found. */
    FINDINGS(true),
    TIME(true),
    IDLE(true),
    RATE(true),
    ITEMS_PER_SECOND(true),
    SHARE_OF_PEAK(true);

    final boolean dependsOnTimes;

    Quantity(boolean dependsOnTimes) {
        this.dependsOnTimes = dependsOnTimes;
    }

    String format(double value) {
        return switch (this) {
            case COUNT, FINDINGS -> Units.count((long) value);
            case BYTES -> Units.bytes((long) value);
            case PERCENT, IDLE -> Units.percent(value);
            case NUMBER -> Units.decimal(value);
            case WATTS -> Units.decimal(value) + " W";
            case JOULES -> Units.decimal(value) + " J";
            case CELSIUS -> Units.decimal(value) + " C";
            case TIME -> Units.nanos(value);
            case ITEMS_PER_SECOND -> Units.amount(value) + " items a second";
            case RATE -> Units.rate(value);
            case SHARE_OF_PEAK -> Units.percent(value) + " of peak";
        };
    }

    /** Formats a value so that it can't be mistaken for another that rounds the same way. */
    String formatApartFrom(double value, double other) {
        if (value == other || !format(value).equals(format(other))) {
            return format(value);
        }
        return this == TIME
                ? Units.count((long) value) + " ns"
                : format(value) + " (" + BigDecimal.valueOf(value).toPlainString() + ")";
    }
}
