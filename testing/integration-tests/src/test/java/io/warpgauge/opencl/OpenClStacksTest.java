package io.warpgauge.opencl;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuSession;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.harness.TwoCallers;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class OpenClStacksTest {
    static class Scenarios extends OnOpenCl {
        @Test
        void twoCallers(GpuSession gpu, @TempDir Path folder) throws Exception {
            TwoCallers.check(gpu, () -> cl.launch(add, 64, 64), folder);
        }

        @Test
        void aLeakIsTracedToItsLine(GpuSession gpu) {
            spin(1);
            int line = new Throwable().getStackTrace()[0].getLineNumber();
            cl.floats(100);

            assertThatThrownBy(() -> GpuAssertions.assertThat(gpu.profile()).hasNoLeaks())
                    .hasMessageContainingAll(
                            "400 bytes in 1 allocation from:", "OpenClStacksTest.java:" + (line + 1) + ")");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void realKernelsGoToTheirCallers(int jdk) throws Exception {
        Setup.passing(
                new Setup(Setup.Driver.POCL_3, Setup.Loader.OCL_ICD, jdk)
                        .junit(Scenarios.class, "-Xmn200m", "-Dwarpgauge.callSites=true"),
                Scenarios.class);
    }
}
