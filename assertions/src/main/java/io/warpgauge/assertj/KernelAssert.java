package io.warpgauge.assertj;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Bandwidth;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.check.Bound;
import io.warpgauge.internal.check.KernelChecks;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.Units;
import java.time.Duration;
import org.assertj.core.api.AbstractAssert;

/**
 * Assertions on one kernel, or on several combined. The examples below concern a kernel whose three launches take 1,
 * 2 and 3 ms, at 75% occupancy.
 */
public class KernelAssert extends AbstractAssert<KernelAssert, Measured<KernelStats>> {
    private final KernelChecks checks;
    private final Chain chain;
    private long bytesPerLaunch;

    /**
     * For AssertJ's soft proxies, which are also why the class isn't final. It is not to be extended.
     *
     * @hidden
     */
    @Internal
    protected KernelAssert(Link<KernelChecks> link) {
        super(link.checks().kernel(), KernelAssert.class);
        checks = link.checks();
        chain = link.chain();
    }

    /** {@code hasLaunchCount(3)} passes, and 2 or 4 fails. */
    public KernelAssert hasLaunchCount(long expected) {
        checks().launches(Bound.EXACTLY, expected);
        return this;
    }

    /** {@code hasLaunchCountAtMost(3)} passes, and 2 fails. */
    public KernelAssert hasLaunchCountAtMost(long limit) {
        checks().launches(Bound.AT_MOST, limit);
        return this;
    }

    /** {@code hasLaunchCountAtLeast(3)} passes, and 4 fails. */
    public KernelAssert hasLaunchCountAtLeast(long limit) {
        checks().launches(Bound.AT_LEAST, limit);
        return this;
    }

    /** A limit of 7 ms passes, and 6 ms fails. */
    public KernelAssert hasTotalTimeBelow(Duration limit) {
        checks().time("total", KernelStats::totalTime, limit);
        return this;
    }

    /** A limit of 3 ms passes, and 2 ms fails. */
    public KernelAssert hasMeanTimeBelow(Duration limit) {
        checks().time("mean", KernelStats::meanTime, limit);
        return this;
    }

    /** A limit of 3 ms passes, and 2 ms fails. One slow launch moves the median least. */
    public KernelAssert hasMedianTimeBelow(Duration limit) {
        checks().time("median", KernelStats::medianTime, limit);
        return this;
    }

    /** A limit of 4 ms passes, and 3 ms fails. */
    public KernelAssert hasMaxTimeBelow(Duration limit) {
        checks().time("longest", KernelStats::maxTime, limit);
        return this;
    }

    /** For the 75th percentile, which is interpolated, a limit of 2.6 ms passes and 2.5 ms fails. */
    public KernelAssert hasPercentileTimeBelow(double percentile, Duration limit) {
        Arguments.requirePercent("A percentile", percentile);
        checks().time("p" + Units.decimal(percentile), kernel -> kernel.percentileTime(percentile), limit);
        return this;
    }

    /** Verifies the lowest occupancy among the kernel's launch shapes. A limit of 75 passes, and 76 fails. */
    public KernelAssert hasTheoreticalOccupancyAtLeast(double percent) {
        checks().occupancy(percent);
        return this;
    }

    /** Verifies the estimate of achieved occupancy from the grid's size. For half a wave, 37.5 passes and 38 fails. */
    public KernelAssert hasEstimatedOccupancyAtLeast(double percent) {
        checks().estimatedOccupancy(percent);
        return this;
    }

    /** Verifies how many times over the grid fills the GPU. For half a wave, 0.5 passes and 1 fails. */
    public KernelAssert hasWavesPerSmAtLeast(double waves) {
        checks().wavesPerSm(waves);
        return this;
    }

    /** Goes on with the kernel's hardware counters, which need {@code CounterRequest.perKernel}. */
    public CounterAssert counters() {
        return chain.next(CounterAssert.class, CounterAssert::new, checks().counters());
    }

    /** Declares the bytes that each launch reads and writes, for {@link #hasBandwidthAtLeast}, in place of any that the session declared. */
    public KernelAssert movingBytesPerLaunch(long bytes) {
        Arguments.requirePositive("The bytes moved by a launch", bytes);
        bytesPerLaunch = bytes;
        return this;
    }

    /** Verifies the declared bytes over the kernel's time. With 2,000,000 bytes, 1 GB/s passes and 2 GB/s fails. */
    public KernelAssert hasBandwidthAtLeast(Bandwidth limit) {
        checks().bandwidth(bytesPerLaunch, requireNonNull(limit, "limit"));
        return this;
    }

    private KernelChecks checks() {
        chain.take(info);
        return checks;
    }
}
