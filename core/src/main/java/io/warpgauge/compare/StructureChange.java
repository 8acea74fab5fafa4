package io.warpgauge.compare;

import io.warpgauge.internal.text.Units;

/** A count that changed: a kernel's launches, or copies, bytes, memsets, synchronisations, allocations or memory, or what a compiled kernel uses. */
public final class StructureChange {
    private final String what;
    private final double oldCount;
    private final double newCount;
    private final boolean regression;
    private final String remark;

    StructureChange(String what, double oldCount, double newCount, boolean regression) {
        this(what, oldCount, newCount, regression, "");
    }

    StructureChange(String what, double oldCount, double newCount, boolean regression, String remark) {
        this.remark = remark;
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

    /** Returns what the change costs, such as a loss of occupancy, or an empty text. */
    public String remark() {
        return remark;
    }

    @Override
    public String toString() {
        return what + " went from " + Units.amount(oldCount) + " to " + Units.amount(newCount)
                + (oldCount == 0 ? " (new)" : newCount == 0 ? " (gone)" : "")
                + (remark.isEmpty() ? "" : ": " + remark);
    }
}
