package io.warpgauge.internal.bench;

import io.warpgauge.GpuSession;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

/** What Warpgauge adds to a JVM on a machine with no driver, for a test that is skipped and one that runs unchecked. */
public final class WithoutGpu {
    private WithoutGpu() {}

    static class Plain {
        @Test
        @Disabled("It stands for one that needs a GPU")
        void skipped() {}

        @Test
        void runs() {
            Assertions.assertThat(List.of(1)).hasSize(1);
        }
    }

    @GpuProfiled
    static class Profiled {
        @Test
        @RequiresGpu
        void skipped() {}

        @Test
        void runs(GpuSession gpu) {
            GpuAssertions.assertThat(
                            gpu.measure(() -> Assertions.assertThat(List.of(1)).hasSize(1)))
                    .hasLaunchCount(1);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Path scratch = Path.of(arguments[0]);
        double[] millis = Targets.medians(
                21,
                List.of(
                        () -> run(Plain.class, scratch).millis(),
                        () -> run(Profiled.class, scratch)
                                .printing("no usable NVIDIA driver")
                                .millis()));
        long mapped = run(Profiled.class, scratch)
                .printing("libjvm.so")
                .output()
                .lines()
                .filter(line -> line.matches(".*/lib(cu|nv|jni)[^/]*\\.so.*") && line.matches("\\p{XDigit}+-.*"))
                .count();
        Targets targets = new Targets();
        targets.report(mapped == 0, mapped + " mappings of NVIDIA's or JavaCPP's libraries. The target is none.");
        targets.reportRatio("a JVM without Warpgauge", millis[1], millis[0], 1.1);
        targets.exit();
    }

    private static Fork run(Class<?> tests, Path scratch) throws IOException, InterruptedException {
        // A file that can't be loaded hides a real driver too.
        Files.writeString(scratch.resolve("libcuda.so.1"), "");
        ProcessBuilder command =
                JUnitFork.command(tests, tests == Profiled.class, Files.createTempDirectory(scratch, "run"));
        command.environment().remove("LD_PRELOAD");
        command.environment().put("LD_LIBRARY_PATH", scratch.toString());
        return Fork.run(command).printing("2 tests, 0 failed");
    }
}
