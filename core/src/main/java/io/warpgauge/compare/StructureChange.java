package io.warpgauge.compare;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.CountKind;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.util.Optional;

/** A count that changed: a kernel's launches or hardware counts, or copies, bytes, memsets, synchronisations, allocations or memory, or what a compiled kernel uses. */
public final class StructureChange {
    final String counted;
    private final String part;
    private final Optional<CountKind> kind;
    private final double oldCount;
    private final double newCount;
    private final boolean regression;
    private final String remark;
    boolean isOfCounter;

    StructureChange(
            String counted,
            String part,
            Optional<CountKind> kind,
            double oldCount,
            double newCount,
            boolean regression) {
        this(
                counted,
                part,
                kind,
                oldCount,
                newCount,
                regression,
                regression
                                && oldCount == 0
                                && kind.filter(CountKind::isOfTheWholeTest).isPresent()
                        ? "if tests share memory that is allocated on first use, allocate it in @BeforeAll"
                        : "");
    }

    static StructureChange ofCounter(
            String counted, String part, double oldCount, double newCount, boolean regression, String remark) {
        StructureChange change =
                new StructureChange(counted, part, Optional.empty(), oldCount, newCount, regression, remark);
        change.isOfCounter = true;
        return change;
    }

    /** Makes a change in compiled kernels. */
    StructureChange(String counted, double oldCount, double newCount, boolean regression, String remark) {
        this(counted, "", Optional.empty(), oldCount, newCount, regression, remark);
    }

    private StructureChange(
            String counted,
            String part,
            Optional<CountKind> kind,
            double oldCount,
            double newCount,
            boolean regression,
            String remark) {
        this.counted = counted;
        this.part = part;
        this.kind = kind;
        this.oldCount = oldCount;
        this.newCount = newCount;
        this.regression = regression;
        this.remark = remark;
    }

    /**
     * Returns what is counted, unless that is plain work such as launches and copies.
     *
     * @hidden
     */
    @Internal
    public Optional<CountKind> kind() {
        return kind;
    }

    /** Returns, for example, "launches of saxpy" or "host-to-device bytes". */
    public String what() {
        return counted
                + (part.isEmpty()
                                || kind.filter(each -> each.isOfTheWholeTest() || each == CountKind.GROWTH)
                                        .isPresent()
                        ? ""
                        : part.equals(Baseline.OUTSIDE) ? " " + part : " in " + part);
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

    /**
     * Returns what the change costs, such as a loss of occupancy, or an empty text.
     *
     * @hidden
     */
    @Internal
    public String remark() {
        return remark;
    }

    @Override
    public String toString() {
        return Printable.of(what()) + " went from " + Units.amount(oldCount) + " to " + Units.amount(newCount)
                + (oldCount == 0 ? " (new)" : newCount == 0 ? " (gone)" : "")
                + (remark.isEmpty() ? "" : ": " + remark);
    }
}
