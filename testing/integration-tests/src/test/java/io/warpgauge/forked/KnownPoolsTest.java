package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;

import ai.rapids.cudf.Rmm;
import io.warpgauge.GpuSession;
import io.warpgauge.MemoryGauge;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.junit.GpuLeakCheck;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.simulator.Simulator;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Libraries that pool GPU memory. Once loaded they stay, so each test has a JVM of its own. */
class KnownPoolsTest {
    @GpuLeakCheck
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class WithRmm {
        @Test
        void aUsesNoCudf() {
            System.out.println("the first test ran");
        }

        @Test
        void bLoadsItAndLeaks() {
            Rmm.alloc(100);
        }

        @Test
        void cLeaksNothing() {
            Rmm.alloc(0);
        }

        @Test
        void dLeaks(GpuSession gpu) {
            Simulator.launch("k", 1000, 1);
            Rmm.alloc(200);
            GpuAssertions.assertThat(gpu.profile()).hasNoLeaks();
        }
    }

    static class WithTorch {
        @BeforeAll
        static void load() {
            System.load(System.getProperty("library"));
        }

        @Test
        @GpuLeakCheck
        void annotated() {}

        @Test
        @GpuProfiled
        void asserted(GpuSession gpu) {
            GpuAssertions.assertThat(gpu.measure(() -> Simulator.launch("k", 1000, 1)))
                    .hasNoLeaks();
        }

        @Test
        @GpuLeakCheck
        void covered() {
            MemoryGauge.register("torch", () -> 0).close();
        }
    }

    @Test
    void rmmIsReadOnceTheProgramHasLoadedIt() throws Exception {
        assertThat(Command.java(JUnitRun.class.getName(), WithRmm.class.getName())
                        .onSimulator("")
                        .run()
                        .succeeded()
                        .sound())
                .containsSubsequence("the first test ran", "Rmm was initialised")
                .contains("aUsesNoCudf SUCCESSFUL", "cLeaksNothing SUCCESSFUL")
                .containsPattern("bLoadsItAndLeaks FAILED .*100 bytes, in the pool \"cudf's RMM\"")
                .containsPattern("dLeaks FAILED .*200 bytes");
    }

    @Test
    void besideAPoolWithNoGaugeFindingNoLeakIsNoPass(@TempDir Path folder) throws Exception {
        Path library = folder.resolve("libtorch_cuda.so");
        Command.of("g++", "-shared", "-xc++", "/dev/null", "-o", library).run().succeeded();

        assertThat(Command.java("-Dlibrary=" + library, JUnitRun.class.getName(), WithTorch.class.getName())
                        .onSimulator("")
                        .run()
                        .succeeded()
                        .sound())
                .containsPattern("annotated ABORTED .*libtorch pools GPU memory.*MemoryGauge.register")
                .containsPattern("asserted ABORTED .*libtorch pools GPU memory")
                .contains("covered SUCCESSFUL");
    }
}
