package io.warpgauge.compare;

/** What a comparison says of one time. */
public enum Verdict {
    /** Any change is less than the minimum effect. */
    SAME,
    /** It fell by at least the minimum effect, and chance or drift can't explain a fall. */
    FASTER,
    /** It rose by at least the minimum effect, and chance or drift can't explain a rise. */
    SLOWER,
    /** There are too few samples, or too much noise, to say. */
    INCONCLUSIVE
}
