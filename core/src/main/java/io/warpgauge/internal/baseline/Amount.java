package io.warpgauge.internal.baseline;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.MathContext;

/** A number in a baseline's file, which isn't negative. A whole one is written without a fraction. */
record Amount(double value) {
    // Significant digits. More would only make a diff of noise.
    private static final int OF_COUNTS = 15;
    private static final int OF_TIMES = 6;
    private static final int OF_SPREADS = 2;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Amount checked(double value) {
        if (!(value >= 0 && value <= Long.MAX_VALUE)) {
            throw new IllegalArgumentException("out of range");
        }
        return new Amount(value);
    }

    static Amount count(double value) {
        return rounded(value, OF_COUNTS);
    }

    static Amount time(double nanos) {
        return rounded(nanos, OF_TIMES);
    }

    static Amount spread(double value) {
        return rounded(value, OF_SPREADS);
    }

    private static Amount rounded(double value, int digits) {
        return new Amount(
                BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue());
    }

    @JsonValue
    Number written() {
        if (value == Math.rint(value)) {
            return (long) value;
        }
        return value;
    }
}
