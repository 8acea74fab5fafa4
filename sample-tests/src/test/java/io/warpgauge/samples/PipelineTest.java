package io.warpgauge.samples;

import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.CopyDirection.HOST_TO_DEVICE;
import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.Bandwidth;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.CopyEvent;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class PipelineTest extends OnTheGpu {
    @Test
    void movesEachByteOnceThroughPinnedMemory(GpuSession gpu) {
        try (Pipeline pipeline = new Pipeline(cuda, 8, 1 << 20)) {
            pipeline.run();
            GpuProfile profile = gpu.measure(pipeline::run);

            assertThat(profile)
                    .hasLaunchCount(8)
                    .hasCopiedBytes(HOST_TO_DEVICE, pipeline.bytes())
                    .hasCopiedBytes(DEVICE_TO_HOST, pipeline.bytes())
                    .hasCopyBandwidthAtLeast(HOST_TO_DEVICE, Bandwidth.gigabytesPerSecond(2))
                    .hasSynchronizationCountAtMost(2)
                    .hasNoAllocations();
            assertThat(profile.events(CopyEvent.class))
                    .noneMatch(
                            copy -> copy.source() == MemoryKind.PAGEABLE || copy.destination() == MemoryKind.PAGEABLE);
        }
    }

    @Test
    void computesTheRightValues() {
        assumeKernelsExecute();
        try (Pipeline pipeline = new Pipeline(cuda, 5, 4096)) {
            pipeline.run();

            assertThat(IntStream.range(0, 5 * 4096)).allMatch(i -> pipeline.outputAt(i) == 3 * pipeline.inputAt(i));
        }
    }
}
