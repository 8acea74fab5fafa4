package io.warpgauge.assertj;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Bandwidth;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.check.Bound;
import io.warpgauge.internal.check.KernelChecks;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.Units;
import java.time.Duration;
import org.assertj.core.api.AbstractAssert;

/**
 * Assertions on one kernel, or on several combined.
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

    /**
     * Verifies that the kernel was executed exactly so many times. After three launches, {@code hasLaunchCount(3)}
     * passes and {@code hasLaunchCount(4)} fails.
     */
    public KernelAssert hasLaunchCount(long expected) {
        checks().launches(Bound.EXACTLY, expected);
        return this;
    }

    /**
     * Verifies that the kernel was executed at most so many times. After three launches,
     * {@code hasLaunchCountAtMost(3)} passes and {@code hasLaunchCountAtMost(2)} fails.
     */
    public KernelAssert hasLaunchCountAtMost(long limit) {
        checks().launches(Bound.AT_MOST, limit);
        return this;
    }

    /**
     * Verifies that the kernel was executed at least so many times. After three launches,
     * {@code hasLaunchCountAtLeast(3)} passes and {@code hasLaunchCountAtLeast(4)} fails.
     */
    public KernelAssert hasLaunchCountAtLeast(long limit) {
        checks().launches(Bound.AT_LEAST, limit);
        return this;
    }

    /**
     * Verifies that the sum of the kernel's launches' durations is below the limit. For launches of 1, 2 and 3 ms,
     * {@code Duration.ofMillis(7)} passes and {@code Duration.ofMillis(6)} fails.
     */
    public KernelAssert hasTotalTimeBelow(Duration limit) {
        checks().time("total", KernelStats::totalTime, limit);
        return this;
    }

    /**
     * Verifies that the mean duration of the kernel's launches is below the limit. For launches of 1, 2 and 6 ms,
     * {@code Duration.ofMillis(4)} passes and {@code Duration.ofMillis(3)} fails.
     */
    public KernelAssert hasMeanTimeBelow(Duration limit) {
        checks().time("mean", KernelStats::meanTime, limit);
        return this;
    }

    /**
     * Verifies that the median duration of the kernel's launches, which one slow launch hardly moves, is below the
     * limit. For launches of 1, 2 and 6 ms, {@code Duration.ofMillis(3)} passes and {@code Duration.ofMillis(2)} fails.
     */
    public KernelAssert hasMedianTimeBelow(Duration limit) {
        checks().time("median", KernelStats::medianTime, limit);
        return this;
    }

    /**
     * Verifies that every launch of the kernel took less than the limit. For launches of 1, 2 and 3 ms,
     * {@code Duration.ofMillis(4)} passes and {@code Duration.ofMillis(3)} fails.
     */
    public KernelAssert hasMaxTimeBelow(Duration limit) {
        checks().time("longest", KernelStats::maxTime, limit);
        return this;
    }

    /**
     * Verifies that a percentile of the durations of the kernel's launches is below the limit. It is interpolated, so
     * for launches of 1, 2 and 3 ms the 75th is 2.5 ms.
     *
     * @param percentile from 0 to 100
     */
    public KernelAssert hasPercentileTimeBelow(double percentile, Duration limit) {
        Arguments.requirePercent("A percentile", percentile);
        checks().time("p" + Units.decimal(percentile), kernel -> kernel.percentileTime(percentile), limit);
        return this;
    }

    /**
     * Verifies that the kernel's block size, registers and shared memory let it fill at least this percentage of an
     * SM's warp slots, in every shape that it was launched in.
     */
    public KernelAssert hasTheoreticalOccupancyAtLeast(double percent) {
        checks().occupancy(percent);
        return this;
    }

    /**
     * Verifies that theoretical occupancy, scaled down where the grid is too small to fill the GPU, is at least this
     * percentage. For a kernel of 75% whose grid fills half the GPU, 37 passes and 38 fails.
     */
    public KernelAssert hasEstimatedOccupancyAtLeast(double percent) {
        checks().estimatedOccupancy(percent);
        return this;
    }

    /**
     * Verifies that the kernel's grid fills the GPU at least so many times over. For a grid with half the blocks that
     * the GPU can hold at once, 0.5 passes and 1 fails.
     */
    public KernelAssert hasWavesPerSmAtLeast(double waves) {
        checks().wavesPerSm(waves);
        return this;
    }

    /**
     * Verifies that the kernel's counters show no fault of this kind. They come from {@code GpuSession.diagnose} or from Nsight Compute.
     *
     * <pre>{@code assertThat(gpu.diagnose(transpose::launch)).kernel("transpose").hasNoFinding(Finding.Kind.BANK_CONFLICTS);}</pre>
     */
    public KernelAssert hasNoFinding(Finding.Kind kind) {
        checks().noFinding(requireNonNull(kind, "kind"));
        return this;
    }

    /**
     * Verifies that the kernel reaches this percentage of the roof above it on the roofline: the GPU's peak rate of arithmetic, or what its peak
     * bandwidth allows. A copy at 600 GB/s on a GPU of 1,000 GB/s passes 60 and fails 61.
     */
    public KernelAssert hasShareOfRoofAtLeast(double percent) {
        checks().shareOfRoof(percent);
        return this;
    }

    /** Goes on with the kernel's hardware counters, which need {@code GpuSession.diagnose} or {@code CounterRequest.perKernel}. */
    public CounterAssert counters() {
        return chain.next(CounterAssert.class, CounterAssert::new, checks().counters());
    }

    /** Declares the bytes that each launch reads and writes, for {@link #hasBandwidthAtLeast}, in place of any that the session declared. */
    public KernelAssert movingBytesPerLaunch(long bytes) {
        Arguments.requirePositive("The bytes moved by a launch", bytes);
        bytesPerLaunch = bytes;
        return this;
    }

    /**
     * Verifies that the bytes that the kernel is declared to move, over its time, reach the limit. Declare them with
     * {@link #movingBytesPerLaunch} or {@code GpuSession.declareTraffic}.
     *
     * <pre>{@code
     * assertThat(profile).kernel("saxpy").movingBytesPerLaunch(12L * n).hasBandwidthAtLeast(percentOfPeak(70));
     * }</pre>
     */
    public KernelAssert hasBandwidthAtLeast(Bandwidth limit) {
        checks().bandwidth(bytesPerLaunch, requireNonNull(limit, "limit"));
        return this;
    }

    private KernelChecks checks() {
        chain.take(info);
        return checks;
    }
}
