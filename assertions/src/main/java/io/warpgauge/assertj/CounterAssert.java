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
 * Assertions on what {@code GpuSession.measureCounters} measured.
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

    /** Verifies that an SM had a warp to run for at least this percentage of the time, on average over the SMs. */
    public CounterAssert hasSmEfficiencyAtLeast(double percent) {
        return check("the SM efficiency", Quantity.PERCENT, Bound.AT_LEAST, percent, CounterStats::smEfficiencyPercent);
    }

    /**
     * Verifies that at least this percentage of a warp's 32 threads were active in the instructions that it executed.
     * Branches that diverge lower it.
     */
    public CounterAssert hasWarpEfficiencyAtLeast(double percent) {
        return check(
                "the warp efficiency", Quantity.PERCENT, Bound.AT_LEAST, percent, CounterStats::warpEfficiencyPercent);
    }

    /** Verifies that an active SM had at least this percentage of its warp slots filled, on average. */
    public CounterAssert hasAchievedOccupancyAtLeast(double percent) {
        return check(
                "the achieved occupancy",
                Quantity.PERCENT,
                Bound.AT_LEAST,
                percent,
                CounterStats::achievedOccupancyPercent);
    }

    /** Verifies that at least this percentage of the requests to the L2 cache hit. */
    public CounterAssert hasL2HitRateAtLeast(double percent) {
        return check("the L2 hit rate", Quantity.PERCENT, Bound.AT_LEAST, percent, CounterStats::l2HitRatePercent);
    }

    /** Verifies that all the launches together read and wrote at most so many bytes of device memory. */
    public CounterAssert hasDramBytesAtMost(long bytes) {
        return check("the DRAM traffic", Quantity.BYTES, Bound.AT_MOST, (double) bytes, CounterStats::dramBytes);
    }

    /** Verifies that all the launches together executed at most so many instructions, each counted once for its warp. Noise can't change that count. */
    public CounterAssert hasInstructionsAtMost(long instructions) {
        return check(
                "the executed instructions",
                Quantity.COUNT,
                Bound.AT_MOST,
                (double) instructions,
                CounterStats::instructions);
    }

    /**
     * Verifies that a collected metric, by NVIDIA's name, is at least the limit, as in
     * {@code hasMetricAtLeast("smsp__inst_executed.sum", 1e6)}.
     */
    public CounterAssert hasMetricAtLeast(String name, double limit) {
        return check(
                requireNonNull(name, "name"),
                Quantity.NUMBER,
                Bound.AT_LEAST,
                limit,
                counters -> counters.metric(name));
    }

    /**
     * Verifies that a collected metric, by NVIDIA's name, is at most the limit, as in
     * {@code hasMetricAtMost("dram__bytes.sum", 4000)}.
     */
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
