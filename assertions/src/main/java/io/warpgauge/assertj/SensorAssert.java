package io.warpgauge.assertj;

import io.warpgauge.Measured;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.check.Bound;
import io.warpgauge.internal.check.Expectation;
import io.warpgauge.internal.check.ProfileChecks;
import io.warpgauge.internal.check.Quantity;
import io.warpgauge.internal.check.SensorChecks;
import io.warpgauge.telemetry.SensorStats;
import java.util.List;
import java.util.function.Function;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on sensors, which cover every process on a device. Those of a window shorter than a second can't be
 * checked. The examples below concern readings of 60% and 80% utilisation, 100 W and 300 W, 50 and 70 °C, 1,000 and
 * 2,000 of 8,000 bytes used, and 400 J in all.
 */
public class SensorAssert extends AbstractAssert<SensorAssert, List<SensorStats>> {
    private final SensorChecks checks;
    private final Chain chain;

    /**
     * For AssertJ's soft proxies, which are also why the class isn't final. It is not to be extended.
     *
     * @hidden
     */
    @Internal
    protected SensorAssert(Link<SensorChecks> link) {
        super(link.checks().devices(), SensorAssert.class);
        checks = link.checks();
        chain = link.chain();
    }

    static SensorAssert of(@Nullable SensorStats stats, Chain chain) {
        return chain.next(
                SensorAssert.class,
                SensorAssert::new,
                chain.start(
                        stats,
                        "a device's sensor statistics",
                        given -> SensorChecks.of(given, chain.outcomes),
                        ProfileChecks.none()::sensors));
    }

    /** A limit of 70 passes, and 71 fails. */
    public SensorAssert hasMeanUtilizationAtLeast(double percent) {
        return check(
                "mean utilisation", Quantity.PERCENT, Bound.AT_LEAST, percent, SensorStats::meanUtilizationPercent);
    }

    /** A limit of 70 passes, and 69 fails. */
    public SensorAssert hasMeanUtilizationAtMost(double percent) {
        return check("mean utilisation", Quantity.PERCENT, Bound.AT_MOST, percent, SensorStats::meanUtilizationPercent);
    }

    /** Verifies the highest reading of used memory. A limit of 2,000 passes, and 1,999 fails. */
    public SensorAssert hasPeakMemoryBytesAtMost(long bytes) {
        return check("peak used memory", Quantity.BYTES, Bound.AT_MOST, (double) bytes, SensorStats::peakMemoryBytes);
    }

    /** A limit of 25 passes, and 24 fails. */
    public SensorAssert hasPeakMemoryPercentAtMost(double percent) {
        return check("peak used memory", Quantity.PERCENT, Bound.AT_MOST, percent, SensorStats::peakMemoryPercent);
    }

    /** A limit of 200 passes, and 199 fails. */
    public SensorAssert hasMeanPowerAtMost(double watts) {
        return check("mean power", Quantity.WATTS, Bound.AT_MOST, watts, SensorStats::meanPowerWatts);
    }

    /** A limit of 300 passes, and 299 fails. */
    public SensorAssert hasPeakPowerAtMost(double watts) {
        return check("peak power", Quantity.WATTS, Bound.AT_MOST, watts, SensorStats::peakPowerWatts);
    }

    /** A limit of 400 passes, and 399 fails. */
    public SensorAssert hasEnergyAtMost(double joules) {
        return check("energy", Quantity.JOULES, Bound.AT_MOST, joules, SensorStats::energyJoules);
    }

    /** A limit of 70 passes, and 69 fails. */
    public SensorAssert hasPeakTemperatureAtMost(double celsius) {
        return check("peak temperature", Quantity.CELSIUS, Bound.AT_MOST, celsius, SensorStats::peakTemperatureCelsius);
    }

    /** Verifies that no reading gave a power or thermal reason for lower clocks. One that did fails even a short window. */
    public SensorAssert wasNotThrottled() {
        chain.take(info);
        checks.notThrottled();
        return this;
    }

    private SensorAssert check(
            String subject,
            Quantity quantity,
            Bound bound,
            double limit,
            Function<SensorStats, Measured<? extends Number>> figure) {
        chain.take(info);
        checks.check(Expectation.of(subject, quantity, bound, limit), figure);
        return this;
    }
}
