package io.warpgauge.internal.text;

/** Checks on the numbers that users pass in. */
public final class Arguments {
    private Arguments() {}

    public static void requirePercent(String what, double percent) {
        if (!(percent >= 0 && percent <= 100)) {
            throw new IllegalArgumentException(what + " must be from 0 to 100, but was " + percent);
        }
    }

    public static void requirePositive(String what, long value) {
        if (value <= 0) {
            throw new IllegalArgumentException(what + " must be positive, but was " + value);
        }
    }

    public static void requireNotNegative(String what, long value) {
        if (value < 0) {
            throw new IllegalArgumentException(what + " must not be negative, but was " + value);
        }
    }

    public static void requireFiniteAndNotNegative(String what, double value) {
        if (!Double.isFinite(value) || value < 0) {
            throw new IllegalArgumentException(what + " must be finite and not negative, but was " + value);
        }
    }
}
