package io.warpgauge.assertj;

import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;

import io.warpgauge.Bandwidth;
import io.warpgauge.testing.Profiles;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Every assertion, just inside and just outside its limit on {@link Profiles#example}. */
final class Checks {
    /** What a check rests on, besides every record having arrived. */
    enum Needs {
        RECORDS,
        KERNEL_TIMES,
        /** A lower bound that lost records could only have helped. */
        NOTHING_MORE
    }

    record Check(Needs needs, Consumer<GpuProfileAssert> passing, Consumer<GpuProfileAssert> failing, String message) {
        @Override
        public String toString() {
            return message;
        }
    }

    private Checks() {}

    static Stream<Check> all() {
        return Stream.of(
                exact(p -> p.hasLaunchCount(3), p -> p.hasLaunchCount(4), "the launch count to be 4, but it was 3"),
                exact(
                        p -> p.hasLaunchCountAtMost(3),
                        p -> p.hasLaunchCountAtMost(2),
                        "the launch count to be at most 2, but it was 3"),
                new Check(
                        Needs.NOTHING_MORE,
                        p -> p.hasLaunchCountAtLeast(3),
                        p -> p.hasLaunchCountAtLeast(4),
                        "the launch count to be at least 4, but it was 3"),
                timed(
                        p -> p.hasKernelTimeBelow(ofNanos(6_000_001)),
                        p -> p.hasKernelTimeBelow(ofMillis(6)),
                        "the total kernel time to be below 6 ms, but it was 6 ms"),
                timed(
                        p -> p.hasIdlePercentBelow(40.001),
                        p -> p.hasIdlePercentBelow(40),
                        "idle time to be below 40%, but it was 40% on device 0"),
                exact(
                        p -> p.hasNoCopies(DEVICE_TO_HOST),
                        p -> p.hasNoCopies(HOST_TO_DEVICE),
                        "the count of host-to-device copies to be 0, but it was 1"),
                exact(
                        p -> p.hasCopyCountAtMost(1),
                        GpuProfileAssert::hasNoCopies,
                        "the count of copies to be 0, but it was 1"),
                exact(
                        p -> p.hasCopyCountAtMost(1),
                        p -> p.hasCopyCountAtMost(0),
                        "the count of copies to be at most 0, but it was 1"),
                exact(
                        p -> p.hasCopyCount(HOST_TO_DEVICE, 1),
                        p -> p.hasCopyCount(HOST_TO_DEVICE, 2),
                        "the count of host-to-device copies to be 2, but it was 1"),
                exact(
                        p -> p.hasCopyCountAtMost(HOST_TO_DEVICE, 1),
                        p -> p.hasCopyCountAtMost(HOST_TO_DEVICE, 0),
                        "the count of host-to-device copies to be at most 0, but it was 1"),
                exact(
                        p -> p.hasCopiedBytes(HOST_TO_DEVICE, 1000),
                        p -> p.hasCopiedBytes(HOST_TO_DEVICE, 1001),
                        "the size of all host-to-device copies to be 1,001 bytes, but it was 1,000 bytes"),
                exact(
                        p -> p.hasCopiedBytesAtMost(1000),
                        p -> p.hasCopiedBytesAtMost(999),
                        "the size of all copies to be at most 999 bytes, but it was 1,000 bytes"),
                exact(
                        p -> p.hasCopiedBytesAtMost(DEVICE_TO_HOST, 0),
                        p -> p.hasCopiedBytesAtMost(HOST_TO_DEVICE, 999),
                        "the size of all host-to-device copies to be at most 999 bytes, but it was 1,000 bytes"),
                exact(
                        p -> p.hasCopyBandwidthAtLeast(HOST_TO_DEVICE, Bandwidth.gigabytesPerSecond(1)),
                        p -> p.hasCopyBandwidthAtLeast(HOST_TO_DEVICE, Bandwidth.gigabytesPerSecond(1.001)),
                        "the bandwidth of host-to-device copies to be at least 1.001 GB/s, but it was 1 GB/s"),
                exact(
                        p -> p.hasCopyBandwidthAtLeast(HOST_TO_DEVICE, Bandwidth.percentOfPeak(10)),
                        p -> p.hasCopyBandwidthAtLeast(DEVICE_TO_HOST, Bandwidth.percentOfPeak(1)),
                        "the bandwidth of device-to-host copies to be at least 1% of peak, but there was no such copy"),
                exact(
                        p -> p.hasSynchronizationCountAtMost(1),
                        GpuProfileAssert::hasNoSynchronizations,
                        "the synchronisation count to be at most 0, but it was 1"),
                exact(
                        p -> p.hasAllocationCountAtMost(1),
                        GpuProfileAssert::hasNoAllocations,
                        "the allocation count to be at most 0, but it was 1"),
                exact(
                        p -> p.hasLeakedBytesAtMost(256),
                        p -> p.hasLeakedBytesAtMost(255),
                        "leaked memory to be at most 255 bytes, but it was 256 bytes"),
                exact(
                        p -> p.hasLeakedBytesAtMost(256),
                        GpuProfileAssert::hasNoLeaks,
                        "leaked memory to be at most 0 bytes, but it was 256 bytes"),
                new Check(
                        Needs.NOTHING_MORE,
                        GpuProfileAssert::ranOnGpu,
                        GpuProfileAssert::hasNoGpuWork,
                        "no device work, but 4 kernels, copies or memsets ran"),
                exact(
                        p -> p.device(0).hasLaunchCount(3),
                        p -> p.device(0).hasLaunchCount(2),
                        "the launch count on device 0 to be 2, but it was 3"),
                exact(
                        p -> saxpy(p).hasLaunchCount(3),
                        p -> saxpy(p).hasLaunchCount(2),
                        "the launch count of kernel saxpy to be 2, but it was 3"),
                exact(
                        p -> p.kernelsMatching("^sax").hasLaunchCountAtMost(3),
                        p -> p.kernelsMatching("^sax").hasLaunchCountAtMost(2),
                        "the launch count of kernels matching \"^sax\" to be at most 2, but it was 3"),
                new Check(
                        Needs.NOTHING_MORE,
                        p -> saxpy(p).hasLaunchCountAtLeast(3),
                        p -> saxpy(p).hasLaunchCountAtLeast(4),
                        "the launch count of kernel saxpy to be at least 4, but it was 3"),
                timed(
                        p -> saxpy(p).hasTotalTimeBelow(ofNanos(6_000_001)),
                        p -> saxpy(p).hasTotalTimeBelow(ofMillis(6)),
                        "the total time of kernel saxpy to be below 6 ms, but it was 6 ms"),
                timed(
                        p -> saxpy(p).hasMeanTimeBelow(ofNanos(2_000_001)),
                        p -> saxpy(p).hasMeanTimeBelow(ofMillis(2)),
                        "the mean time of kernel saxpy to be below 2 ms, but it was 2 ms"),
                timed(
                        p -> saxpy(p).hasMedianTimeBelow(ofNanos(2_000_001)),
                        p -> saxpy(p).hasMedianTimeBelow(ofMillis(2)),
                        "the median time of kernel saxpy to be below 2 ms, but it was 2 ms"),
                timed(
                        p -> saxpy(p).hasMaxTimeBelow(ofNanos(3_000_001)),
                        p -> saxpy(p).hasMaxTimeBelow(ofNanos(2_999_999)),
                        "the longest time of kernel saxpy to be below 3 ms, but it was 3,000,000 ns"),
                timed(
                        p -> saxpy(p).hasPercentileTimeBelow(75, ofNanos(2_500_001)),
                        p -> saxpy(p).hasPercentileTimeBelow(75, ofNanos(2_500_000)),
                        "the p75 time of kernel saxpy to be below 2.5 ms, but it was 2.5 ms"),
                exact(
                        p -> saxpy(p).hasTheoreticalOccupancyAtLeast(75),
                        p -> saxpy(p).hasTheoreticalOccupancyAtLeast(75.1),
                        "the theoretical occupancy of kernel saxpy to be at least 75.1%, but it was 75%, 6 blocks per SM, limited by registers"),
                timed(
                        p -> moving(p).hasBandwidthAtLeast(Bandwidth.gigabytesPerSecond(1)),
                        p -> moving(p).hasBandwidthAtLeast(Bandwidth.gigabytesPerSecond(1.001)),
                        "the bandwidth of kernel saxpy to be at least 1.001 GB/s, but it was 1 GB/s (moving 2,000,000 bytes a launch)"),
                timed(
                        p -> moving(p).hasBandwidthAtLeast(Bandwidth.percentOfPeak(10)),
                        p -> moving(p).hasBandwidthAtLeast(Bandwidth.percentOfPeak(10.01)),
                        "the bandwidth of kernel saxpy to be at least 10.01% of peak, but it was 10% of peak (1 GB/s, moving 2,000,000 bytes a launch)"));
    }

    private static KernelAssert saxpy(GpuProfileAssert profile) {
        return profile.kernel("saxpy");
    }

    private static KernelAssert moving(GpuProfileAssert profile) {
        return saxpy(profile).movingBytesPerLaunch(2_000_000);
    }

    private static Check exact(Consumer<GpuProfileAssert> passing, Consumer<GpuProfileAssert> failing, String message) {
        return new Check(Needs.RECORDS, passing, failing, message);
    }

    private static Check timed(Consumer<GpuProfileAssert> passing, Consumer<GpuProfileAssert> failing, String message) {
        return new Check(Needs.KERNEL_TIMES, passing, failing, message);
    }
}
