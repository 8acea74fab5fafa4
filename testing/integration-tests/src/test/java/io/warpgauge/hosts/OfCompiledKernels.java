package io.warpgauge.hosts;

import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.compiled.CompiledKernels;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Its tests aren't profiled. */
@ExtendWith(UnderJupiter.Selection.class)
class OfCompiledKernels {
    private static void check(Job job) throws IOException {
        GpuAssertions.assertThat(
                        CompiledKernels.read(Path.of(System.getenv(job.isWorse() ? "SPILLING_PTX" : "PTX")), "sm_90"))
                .matchesBaseline("job " + job.number());
        Job.checkResult();
    }

    @Test
    void plain() throws IOException {
        check(Job.PLAIN);
    }

    @ParameterizedTest
    @MethodSource("io.warpgauge.hosts.UnderJupiter#jobs")
    void each(Job job) throws IOException {
        check(job);
    }
}
