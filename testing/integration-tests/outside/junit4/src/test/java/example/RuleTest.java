package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;

import com.carrotsearch.randomizedtesting.RandomizedRunner;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import io.warpgauge.junit4.GpuRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;

@RunWith(RandomizedRunner.class)
@RequiresGpu
public class RuleTest {
    /** ci/check-install raises this, and expects two of the tests to fail. */
    private static final int MORE = Integer.parseInt(System.getenv().getOrDefault("MORE_LAUNCHES", "0"));

    @Rule
    public GpuRule gpu = new GpuRule();

    @Test(timeout = 60_000)
    @GpuProfiled
    public void passes() {
        Mine mine = new Mine();
        assertThat(gpu.session().measure(() -> mine.launch(5))).kernel("mine").hasLaunchCount(5);
    }

    @Test
    @GpuBudget(maxLaunches = 1)
    public void hasABudget() {
        new Mine().launch(1 + MORE);
    }

    @Test
    @GpuBaseline
    public void hasABaseline() {
        new Mine().launch(5 + MORE);
    }
}
