package io.warpgauge.samples;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warpgauge.Bandwidth;
import io.warpgauge.CounterRequest;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How block size and shared memory change occupancy and bandwidth. Each test prints its table. */
@GpuProfiled
@RequiresGpu
class SweepTest extends OnTheGpu {
    private static final int N = 1 << 22;

    private DeviceArray from;
    private DeviceArray to;

    @BeforeEach
    void allocate() {
        from = new DeviceArray(N).fill(1);
        to = new DeviceArray(N);
    }

    @AfterEach
    void free() {
        from.close();
        to.close();
    }

    @Test
    void smallBlocksLeaveWarpSlotsEmpty(GpuSession gpu) {
        List<Double> occupancies = Stream.of(32, 64, 128, 256, 512, 1024)
                .map(threads -> measure(gpu, threads, 0))
                .toList();

        assertThat(occupancies.get(0)).isLessThanOrEqualTo(50);
        assertThat(occupancies.get(3)).isEqualTo(100);
    }

    @Test
    void sharedMemoryCrowdsBlocksOut(GpuSession gpu) {
        List<Double> occupancies = Stream.of(0, 8, 16, 32, 48)
                .map(kibibytes -> measure(gpu, 128, kibibytes << 10))
                .toList();

        assertThat(occupancies).isSortedAccordingTo(Comparator.reverseOrder()).startsWith(100.0);
        assertThat(occupancies.get(4)).isLessThan(50);
    }

    @Test
    void aStreamingCopyUsesWholeWarps(GpuSession gpu) {
        Kernel copy = copy(256, 0);
        copy.launch(); // counters need a context, and count the one that was used last

        GpuProfile profile = gpu.measureCounters(CounterRequest.perKernel(), copy::launch);

        assumeTrue(
                profile.counters().warpEfficiencyPercent().isPresent(),
                "needs hardware counters: " + profile.counters());
        assertThat(profile)
                .kernel("stream_copy")
                .counters()
                .hasWarpEfficiencyAtLeast(99)
                .hasDramBytesAtMost(16L * N);
    }

    /** Prints a row, and returns the theoretical occupancy. */
    private double measure(GpuSession gpu, int blockThreads, int sharedBytes) {
        gpu.declareBuffer("from", 4L * N);
        gpu.declareBuffer("to", 4L * N);
        gpu.declareTraffic("stream_copy", 4L * N, 4L * N);
        Kernel copy = copy(blockThreads, sharedBytes);
        copy.launch();

        GpuProfile profile = gpu.measure(() -> IntStream.range(0, 10).forEach(round -> copy.launch()));

        assertThat(profile)
                .kernel("stream_copy")
                .hasWavesPerSmAtLeast(1)
                .hasBandwidthAtLeast(Bandwidth.percentOfPeak(1));
        KernelStats kernel = profile.kernel("stream_copy");
        System.out.printf(
                Locale.ROOT,
                "%4d threads, %2d KiB shared: %s on %s; occupancy %s%n",
                blockThreads,
                sharedBytes >> 10,
                kernel.bandwidth(8L * N),
                profile.devices().get(0),
                kernel.theoreticalOccupancy());
        return kernel.theoreticalOccupancy().get().percent();
    }

    private Kernel copy(int blockThreads, int sharedBytes) {
        return cuda.kernel("stream_copy")
                .over(N, blockThreads)
                .withSharedBytes(sharedBytes)
                .with(N, from.address(), to.address());
    }
}
