package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Repeats;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.compare.Comparison;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import io.warpgauge.replay.Trace;
import io.warpgauge.report.GpuReports;
import io.warpgauge.telemetry.GpuTracker;
import io.warpgauge.telemetry.SampleStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reaches each part that uses Jackson or JUnit, in Java 8's syntax. */
@RequiresGpu
class EveryFeatureTest {
    @Test
    @GpuBaseline
    @GpuBudget(maxAllocations = 0)
    void gate(GpuSession gpu) {
        Mine mine = new Mine();
        gpu.repeat(Repeats.defaults().withCount(10, 10), () -> mine.launch(3));
    }

    @Test
    @GpuProfiled
    void reports(GpuSession gpu, @TempDir Path folder) throws IOException {
        Mine mine = new Mine();
        GpuProfile profile = gpu.measure(() -> gpu.range("step", () -> mine.launch(4)));

        profile.write(folder.resolve("profile.json"));
        GpuReports.writeChromeTrace(profile, folder.resolve("trace.json"));
        GpuReports.writeHtml(profile, folder.resolve("page.html"));
        GpuProfile read = GpuProfile.read(folder.resolve("profile.json"));

        assertThat(read).range("step").hasLaunchCount(4);
        assertThat(GpuProfile.read(folder.resolve("trace.json")).events(KernelEvent.class))
                .hasSize(4);
        assertThat(GpuReports.json(read)).isEqualTo(GpuReports.json(profile));
        assertThat(GpuReports.markdown(Comparison.of(profile, read))).contains("0 regressions");
        assertThat(GpuAnalysis.of(read).criticalPath().get().steps()).isNotEmpty();
        assertThat(Trace.of(read).events()).isNotEmpty();
        try (GpuTracker tracker = GpuTracker.open()) {
            tracker.setStore(SampleStore.jsonLines(folder.resolve("samples.jsonl")));
            tracker.sampleNow(0);
            assertThat(tracker.samples(0)).hasSize(1);
        }
    }
}
