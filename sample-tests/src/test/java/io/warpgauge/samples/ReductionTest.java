package io.warpgauge.samples;

import static io.warpgauge.CopyDirection.DEVICE_TO_HOST;
import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.analysis.Advice;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A copy and a synchronisation inside a loop, caught by counts that don't depend on timing. */
@GpuProfiled
@RequiresGpu
class ReductionTest extends OnTheGpu {
    private static final int N = 1 << 18;
    private static final int ROUNDS = 50;

    private Reduction reduction;

    @BeforeEach
    void allocate() {
        reduction = new Reduction(cuda, N);
    }

    @AfterEach
    void free() {
        reduction.close();
    }

    @Test
    void theMistakeIsCaught(GpuSession gpu) {
        GpuProfile profile = gpu.measure(() -> reduction.sumOnTheHost(ROUNDS));

        assertThatThrownBy(() -> assertThat(profile).hasCopyCountAtMost(DEVICE_TO_HOST, 1))
                .hasMessageStartingWith("Expected the count of device-to-host copies to be at most 1, but it was 50.");
        assertThatThrownBy(() -> assertThat(profile).hasNoSynchronizations())
                .hasMessageStartingWith("Expected the synchronisation count to be at most 0, but it was 50.");
    }

    @Test
    void theAnalysisNamesTheMistake(GpuSession gpu) {
        GpuProfile profile = gpu.measure(() -> reduction.sumOnTheHost(ROUNDS));

        assertThatThrownBy(() -> assertThat(profile).hasNoAdvice(Advice.Kind.SYNC_IN_LOOP))
                .hasMessageContaining("50 synchronisations between launches");
    }

    @Test
    void theFixPasses(GpuSession gpu) {
        GpuProfile profile = gpu.measure(() -> reduction.sumOnTheDevice(ROUNDS));

        assertThat(profile)
                .hasCopyCountAtMost(DEVICE_TO_HOST, 1)
                .hasNoSynchronizations()
                .hasLaunchCount(ROUNDS);
    }

    @Test
    void computesTheRightValues() {
        assumeKernelsExecute();
        assertThat(reduction.sumOnTheHost(ROUNDS)).isEqualTo((float) (N * ROUNDS));
        assertThat(reduction.sumOnTheDevice(ROUNDS)).isEqualTo((float) (N * ROUNDS));
    }
}
