package io.warpgauge.assertj;

import static java.util.Objects.requireNonNull;

import io.warpgauge.CounterStats;
import io.warpgauge.Measured;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.check.Bound;
import io.warpgauge.internal.check.CounterChecks;
import io.warpgauge.internal.check.Expectation;
import io.warpgauge.internal.check.Quantity;
import java.util.function.Function;
import org.assertj.core.api.AbstractAssert;

/**
 * Assertions on what {@code GpuSession.measureCounters} measured. The examples below concern an SM efficiency of 90%, a
 * warp efficiency of 50%, an achieved occupancy of 60%, an L2 hit rate of 25% and 4,000 bytes of DRAM traffic.
 */
public class CounterAssert extends AbstractAssert<CounterAssert, Measured<CounterStats>> {
    private final CounterChecks checks;
    private final Chain chain;

    /**
     * For AssertJ's soft proxies, which are also why the class isn't final. It is not to be extended.
     *
     * @hidden
     */
    @Internal
    protected CounterAssert(Link<CounterChecks> link) {
        super(link.checks().counters(), CounterAssert.class);
        checks = link.checks();
        chain = link.chain();
    }

    /** A limit of 90 passes, and 91 fails. */
    public CounterAssert hasSmEfficiencyAtLeast(double percent) {
        return check("the SM efficiency", Quantity.PERCENT, Bound.AT_LEAST, percent, CounterStats::smEfficiencyPercent);
    }

    /** A limit of 50 passes, and 51 fails. */
    public CounterAssert hasWarpEfficiencyAtLeast(double percent) {
        return check(
                "the warp efficiency", Quantity.PERCENT, Bound.AT_LEAST, percent, CounterStats::warpEfficiencyPercent);
    }

    /** A limit of 60 passes, and 61 fails. */
    public CounterAssert hasAchievedOccupancyAtLeast(double percent) {
        return check(
                "the achieved occupancy",
                Quantity.PERCENT,
                Bound.AT_LEAST,
                percent,
                CounterStats::achievedOccupancyPercent);
    }

    /** A limit of 25 passes, and 26 fails. */
    public CounterAssert hasL2HitRateAtLeast(double percent) {
        return check("the L2 hit rate", Quantity.PERCENT, Bound.AT_LEAST, percent, CounterStats::l2HitRatePercent);
    }

    /** Verifies the bytes of all launches together. A limit of 4,000 passes, and 3,999 fails. */
    public CounterAssert hasDramBytesAtMost(long bytes) {
        return check("the DRAM traffic", Quantity.BYTES, Bound.AT_MOST, (double) bytes, CounterStats::dramBytes);
    }

    /** Verifies any collected metric. {@code hasMetricAtLeast("dram__bytes.sum", 4000)} passes, and 4,001 fails. */
    public CounterAssert hasMetricAtLeast(String name, double limit) {
        return check(
                requireNonNull(name, "name"),
                Quantity.NUMBER,
                Bound.AT_LEAST,
                limit,
                counters -> counters.metric(name));
    }

    /** Verifies any collected metric. {@code hasMetricAtMost("dram__bytes.sum", 4000)} passes, and 3,999 fails. */
    public CounterAssert hasMetricAtMost(String name, double limit) {
        return check(
                requireNonNull(name, "name"), Quantity.NUMBER, Bound.AT_MOST, limit, counters -> counters.metric(name));
    }

    private CounterAssert check(
            String subject,
            Quantity quantity,
            Bound bound,
            double limit,
            Function<CounterStats, Measured<? extends Number>> figure) {
        chain.take(info);
        checks.check(Expectation.of(subject, quantity, bound, limit), figure);
        return this;
    }
}
