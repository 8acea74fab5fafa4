package io.warpgauge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class OccupancyTest {
    private static final GpuArchitecture HOPPER = GpuArchitecture.ofComputeCapability(9, 0);
    private static final LaunchShape SHAPE = LaunchShape.ofBlock(256).withRegistersPerThread(32);

    @Test
    void largeSharedMemoryNeedsTheOptIn() {
        LaunchShape large = SHAPE.withSharedBytes(0, 100 * 1024);

        assertThat(Occupancy.of(HOPPER, large).blocksPerSm()).isZero();
        assertThat(Occupancy.of(HOPPER, large.withSharedMemoryOptIn(true)))
                .hasToString("25%, 2 blocks per SM, limited by shared memory");
    }

    @Test
    void theCarveoutShrinksThePool() {
        assertThat(Occupancy.of(HOPPER, SHAPE.withSharedBytes(16 * 1024, 0).withCarveoutPercent(25))
                        .blocksPerSm())
                .isEqualTo(3);
    }

    @Test
    void registersAreAllocatedInUnits() {
        assertThat(Occupancy.of(HOPPER, SHAPE.withRegistersPerThread(33)))
                .hasToString("75%, 6 blocks per SM, limited by registers");
    }

    @Test
    void badInputIsNamed() {
        assertThatThrownBy(() -> GpuArchitecture.ofComputeCapability(6, 1))
                .hasMessageStartingWith("compute capability 6.1 is not one that Warpgauge knows (7.0, ");
        assertThatThrownBy(() -> LaunchShape.ofBlock(0))
                .hasMessage("Each dimension of a block must be at least 1, but they were [0, 1, 1]");
        assertThatThrownBy(() -> SHAPE.withCarveoutPercent(101)).hasMessageContaining("101");
        assertThatThrownBy(() -> Bandwidth.percentOfPeak(Double.NaN)).hasMessageContaining("NaN");
    }
}
