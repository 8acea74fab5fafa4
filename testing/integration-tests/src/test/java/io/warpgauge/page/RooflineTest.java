package io.warpgauge.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.compare.Comparison;
import io.warpgauge.harness.Played;
import io.warpgauge.internal.page.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RooflineTest {
    @RegisterExtension
    final Reader reader = new Reader();

    @TempDir
    Path folder;

    @Test
    void aFailureShowsOldAndNewUnderTheirRoofs() throws IOException {
        GpuProfile cured = Played.profile("instructionMix/sobelFloat");
        GpuProfile slow = Played.profile("instructionMix/sobelDouble");
        Pages.save(folder, "a.SobelTest.edges", "It is slower", slow, result -> {}, Comparison.of(cured, slow));

        reader.open(Pages.ofResults(folder));

        assertThat(reader.text(".diagnosed"))
                .contains(
                        "it now computes in double precision",
                        "Before: ",
                        "Now: near the peak of the FP64 pipe",
                        "literals without an f");
        assertThat(reader.find(".roofline").getText()).contains("FP32 peak", "FP64 peak");
        assertThat(reader.find(".roofline circle:not(.before)").getRect().y)
                .as("it has fallen")
                .isGreaterThan(reader.find(".roofline circle.before").getRect().y);
        assertThat(reader.text("main")).contains("What limits each kernel", "There is no timeline");
        assertThat(Report.of(List.of(folder), false).markdown())
                .contains("### Findings", "double-precision arithmetic");
    }
}
