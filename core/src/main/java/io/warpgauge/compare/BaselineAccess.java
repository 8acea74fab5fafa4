package io.warpgauge.compare;

import io.warpgauge.internal.Comparisons;
import io.warpgauge.internal.baseline.Baseline;

/** Lets the internal packages compare baselines, whose type isn't public. */
final class BaselineAccess extends Comparisons {
    static {
        install(new BaselineAccess());
    }

    @Override
    public Comparison compare(Baseline old, Baseline now, ComparisonOptions options, int others) {
        return new Comparison(old, now, options, others);
    }
}
