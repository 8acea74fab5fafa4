package io.warpgauge.compare;

/** What a comparison says of one time. */
public enum Verdict {
    /** No change is shown: it is less than the minimum effect, within what the old runs span, or a fall that noise can explain. */
    SAME,
    /** It fell by at least the minimum effect, and chance or drift can't explain a fall. */
    FASTER,
    /** It rose by at least the minimum effect, and chance or drift can't explain a rise. */
    SLOWER,
    /** It may have risen by the minimum effect, but there are too few samples, or too much noise, to say. */
    INCONCLUSIVE
}
