package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;

import io.warpgauge.GpuSession;
import org.testng.SkipException;
import org.testng.annotations.Test;

/** ci/check-install copies Mine beside this. */
public class PlainSessionTest {
    @Test
    public void launchesFiveTimes() {
        try (GpuSession gpu = GpuSession.open()) {
            if (!gpu.isAvailable()) {
                throw new SkipException(gpu.profile().launchCount().reason());
            }
            Mine mine = new Mine();
            assertThat(gpu.measure(() -> mine.launch(5)))
                    .kernel("mine")
                    .hasLaunchCount(Integer.getInteger("expected", 5));
        }
    }
}
