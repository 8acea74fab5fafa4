package io.warpgauge.samples;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static io.warpgauge.diagnosis.Finding.Kind.BANK_CONFLICTS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Measured;
import io.warpgauge.compare.Comparison;
import io.warpgauge.diagnosis.Diagnosis;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The whole path from a slow kernel to its cure. */
@GpuProfiled
@RequiresGpu
class TransposeTest extends OnTheGpu {
    @Test
    void paddingTheTileCuresItsBankConflicts(GpuSession gpu) throws IOException {
        try (Zoo zoo = new Zoo()) {
            // 1. Ask why the transpose is slow.
            GpuProfile slow = gpu.diagnose(zoo.kernel("transpose_conflicts")::launch);
            Measured<Diagnosis> diagnosis = slow.kernel("transpose_conflicts").diagnosis();
            assumeTrue(diagnosis.flatMap(Diagnosis::limit).isPresent(), "needs hardware counters: " + diagnosis);
            Finding first = diagnosis.get().findings().get(0);
            System.out.println(first);
            assertEquals(BANK_CONFLICTS, first.kind());

            // 2. The finding says to pad the tile, as transpose_padded does. Hold it to that from now on.
            GpuProfile cured = gpu.diagnose(zoo.kernel("transpose_padded")::launch);
            assertThat(cured)
                    .kernel("transpose_padded")
                    .hasNoFinding(BANK_CONFLICTS)
                    .hasShareOfRoofAtLeast(50);

            // 3. Should anyone undo it, a comparison says what changed.
            Comparison undone = Comparison.of(cured, slow);
            undone.notes().forEach(System.out::println);
            assertTrue(slow.kernelTime().get().compareTo(cured.kernelTime().get()) > 0, undone::toString);
        }
    }
}
