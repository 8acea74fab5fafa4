package io.warpgauge.internal.check;

/** How a figure must compare with its limit. */
public enum Bound {
    EXACTLY(""),
    AT_MOST("at most "),
    BELOW("below "),
    AT_LEAST("at least ");

    final String words;

    Bound(String words) {
        this.words = words;
    }

    boolean holds(double actual, double limit) {
        return switch (this) {
            case EXACTLY -> actual == limit;
            case AT_MOST -> actual <= limit;
            case BELOW -> actual < limit;
            case AT_LEAST -> actual >= limit;
        };
    }
}
