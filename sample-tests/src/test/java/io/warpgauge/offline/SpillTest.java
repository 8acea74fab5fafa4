package io.warpgauge.offline;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.compiled.CompiledKernels;
import io.warpgauge.samples.Saxpy;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** These need NVIDIA's ptxas and cuobjdump, but no GPU. */
class SpillTest {
    @Test
    void aSpillIsCaughtAndItsFixPasses() throws IOException {
        CompiledKernels chains = CompiledKernels.ofResource(Saxpy.class, "chain.ptx", "sm_80", "sm_90");

        assertThat(chains)
                .kernel("chain")
                .hasNoSpills()
                .hasRegistersAtMost(64)
                .hasTheoreticalOccupancyAtLeast(50, 1024);
        assertThatThrownBy(() -> assertThat(chains).kernel("chain_crowded").hasNoSpills())
                .hasMessageMatching("(?s).*chain_crowded on sm_80 spills \\d+ bytes with its 32 registers.*");
    }

    @Test
    void theOtherSamplesNeedNoLocalMemory() throws IOException {
        assertThat(CompiledKernels.ofResource(Saxpy.class, "kernels.ptx", "sm_75", "sm_90"))
                .hasNoStack();
    }
}
