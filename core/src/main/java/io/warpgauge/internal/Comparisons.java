package io.warpgauge.internal;

import static java.util.Objects.requireNonNull;

import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.baseline.Baseline;
import org.jspecify.annotations.Nullable;

/** Compares baselines. The compare package installs the one instance. */
public abstract class Comparisons {
    private static volatile @Nullable Comparisons instance;

    protected static void install(Comparisons access) {
        instance = access;
    }

    public static Comparisons get() {
        if (instance == null) {
            Access.initialize("io.warpgauge.compare.BaselineAccess");
        }
        return requireNonNull(instance);
    }

    /** The last argument is how many comparisons share the allowance for false alarms, this one included. */
    public abstract Comparison compare(Baseline old, Baseline now, ComparisonOptions options, int others);
}
