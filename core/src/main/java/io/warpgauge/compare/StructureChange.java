package io.warpgauge.compare;

import io.warpgauge.internal.text.Units;

/** A count that changed: a kernel's launches, or copies, bytes, memsets, synchronisations, allocations or memory. */
public final class StructureChange {
    private final String what;
    private final double oldCount;
    private final double newCount;
    private final boolean regression;

    StructureChange(String what, double oldCount, double newCount, boolean regression) {
        this.what = what;
        this.oldCount = oldCount;
        this.newCount = newCount;
        this.regression = regression;
    }

    /** Returns, for example, "launches of saxpy" or "host-to-device bytes". */
    public String what() {
        return what;
    }

    /** Returns the count before, for one repeat or operation. It is 0 for a new kernel. */
    public double oldCount() {
        return oldCount;
    }

    /** Returns the count now, which is 0 for a missing kernel. */
    public double newCount() {
        return newCount;
    }

    /** Returns whether it rose past the tolerance. Doing less never fails. */
    public boolean isRegression() {
        return regression;
    }

    @Override
    public String toString() {
        return what + " went from " + Units.amount(oldCount) + " to " + Units.amount(newCount)
                + (oldCount == 0 ? " (new)" : newCount == 0 ? " (gone)" : "");
    }
}
