package io.warpgauge.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.compare.Comparison;
import io.warpgauge.harness.Command;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A name with a line break in it must not begin a line of any output, where a CI server would obey it. */
class NamesStayTextTest {
    private static final String NAME = "a\n::error::b\u001b[2J ##[error]c";

    @TempDir
    Path folder;

    private static GpuProfile profile(long nanos, int launches) {
        try (GpuSession gpu = GpuSession.open()) {
            return gpu.measure(() -> gpu.range(NAME, () -> {
                Simulator.launch(NAME, nanos, launches);
                Simulator.launch("::error::d", nanos, launches);
                Simulator.synchronize();
            }));
        }
    }

    private static void assertIsText(String output) {
        assertThat(output).isNotBlank().doesNotContain("\u001b", "##[").doesNotContainPattern("(?m)^\\s*::error::");
    }

    @Test
    void inFailuresAndReports() {
        GpuProfile before = profile(100_001, 5);
        GpuProfile after = profile(500_001, 6);
        Comparison comparison = Comparison.of(before, after);

        assertIsText(comparison + "\n" + comparison.totals() + comparison.structure() + after
                + GpuAnalysis.of(after).advice());
        List<ThrowableAssert.ThrowingCallable> failing = List.of(
                () -> GpuAssertions.assertThat(after.range(NAME)).hasLaunchCount(1),
                () -> GpuAssertions.assertThat(after).kernel(NAME).hasLaunchCount(1),
                () -> GpuAssertions.assertThat(after).kernel("absent").hasLaunchCount(1),
                () -> GpuAssertions.assertThat(after.range("absent")).hasLaunchCount(1));
        failing.forEach(check -> assertIsText(catchThrowable(check).getMessage()));
    }

    @Test
    void inCommands() throws Exception {
        Path before = folder.resolve("before.json");
        Path after = folder.resolve("after.json");
        profile(100_001, 5).write(before);
        profile(500_001, 6).write(after);

        for (List<?> words : List.of(
                List.of("summary", after),
                List.of("analyze", after),
                List.of("compare", before, after),
                List.of("compare", before, after, "--markdown"))) {
            assertIsText(Command.java("-jar", Inputs.checkout().resolve("cli/target/warpgauge.jar"), words)
                    .run()
                    .output());
        }
    }
}
