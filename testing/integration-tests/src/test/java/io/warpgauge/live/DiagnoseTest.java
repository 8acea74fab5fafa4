package io.warpgauge.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.warpgauge.CounterRequest;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Repeats;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.diagnosis.Limit;
import io.warpgauge.harness.Played;
import io.warpgauge.simulator.Simulator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** User replay on the simulator, which ends the process for a call out of order. */
class DiagnoseTest {
    private static final Repeats FEW = Repeats.defaults().withCount(3, 3).withTimeLimit(Duration.ZERO);

    private final GpuSession gpu = GpuSession.open();
    private final List<String> calls = new ArrayList<>();

    @BeforeEach
    void play() {
        assumeFalse(System.getenv("GPUSIM").contains("cuda=12"), "CUPTI 12.1 has no range profiler");
        new Played()
                .kernel("slow", Played.CONFLICTS)
                .kernel("cured", Played.PADDED)
                .play();
    }

    @AfterEach
    void close() {
        Simulator.playCounters("");
        gpu.close();
    }

    private void work() {
        calls.add("work");
        Simulator.launch("slow", 1_421_000, 2);
        Simulator.launch("cured", 998_000, 1);
    }

    private int runsOfARepeat() {
        gpu.repeat(FEW, this::work);
        int runs = calls.size();
        calls.clear();
        return runs;
    }

    @Test
    void oneProfileHasTrueTimesAndCounters() {
        int timedRuns = runsOfARepeat();
        long before = gpu.profile().launchCount().get();

        GpuProfile profile = gpu.diagnose(FEW.withSetUp(() -> calls.add("set-up")), this::work);

        assertThat(String.join(" ", calls))
                .isEqualTo("set-up work ".repeat(timedRuns + 6).strip());
        assertThat(profile.kernelTime().get()).hasNanos(3_840_000);
        assertThat(profile.idlePercent().isPresent()).isTrue();
        assertThat(profile.kernel("slow").counters().instructions().get())
                .isEqualTo(2 * Played.sample(Played.CONFLICTS).instructions().get());
        assertThat(profile.kernel("slow").diagnosis().get().limit().get()).isEqualTo(Limit.NEAR_PEAK);
        GpuAssertions.assertThat(profile)
                .kernel("cured")
                .hasNoFinding(Finding.Kind.BANK_CONFLICTS)
                .hasShareOfRoofAtLeast(80)
                .counters()
                .hasInstructionsAtMost(23_592_960);
        assertThatThrownBy(() ->
                        GpuAssertions.assertThat(profile).kernel("slow").hasNoFinding(Finding.Kind.BANK_CONFLICTS))
                .hasMessageContainingAll("Bank conflicts cause 96%", "Pad the shared array");
        assertThatThrownBy(
                        () -> GpuAssertions.assertThat(profile).kernel("slow").hasShareOfRoofAtLeast(80))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> GpuAssertions.assertThat(profile)
                        .kernel("cured")
                        .counters()
                        .hasInstructionsAtMost(23_592_959))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(
                        () -> GpuAssertions.assertThat(profile).kernel("cured").hasNoFinding(Finding.Kind.STALL))
                .hasMessageContaining("stalls were not collected");
        GpuProfile whole = gpu.profile();
        assertThat(whole.launchCount().get()).as("the passes are the harness's").isEqualTo(2 * before);
        assertThat(whole.kernelTime().isPresent()).isTrue();
        assertThat(whole.warnings()).isEmpty();
    }

    @Test
    void aRequestOfSeveralPassesIsTaken() {
        GpuProfile profile =
                gpu.diagnose(FEW, CounterRequest.perKernel().with("lts__t_sector_hit_rate.pct"), this::work);

        assertThat(profile.kernel("cured")
                        .counters()
                        .metric("lts__t_sector_hit_rate.pct")
                        .get())
                .isEqualTo(Played.sample(Played.PADDED)
                        .metric("lts__t_sector_hit_rate.pct")
                        .get());
    }

    @Test
    void aPassThatDiffersOrThrowsLeavesNothingRunning() {
        int timedRuns = runsOfARepeat();

        assertThatThrownBy(() -> gpu.diagnose(FEW, () -> {
                    work();
                    Simulator.launch("cured", 1000, calls.size() == timedRuns + 3 ? 1 : 0);
                }))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("pass 3 had 2 launches of cured", "the timed run 1", "withSetUp");
        calls.clear();
        assertThatThrownBy(() -> gpu.diagnose(FEW, () -> {
                    work();
                    assertThat(calls).hasSizeLessThan(timedRuns + 2);
                }))
                .isInstanceOf(AssertionError.class);

        assertThat(gpu.diagnose(FEW, this::work).kernel("slow").diagnosis().isPresent())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Enable", "Start", "PushRange", "PopRange", "Stop", "DecodeData"})
    void refusedCountersLeaveTheTimes(String function) {
        Simulator.set("fail.cuptiRangeProfiler" + function, 35);
        GpuProfile profile = gpu.diagnose(FEW, this::work);
        Simulator.set("fail.cuptiRangeProfiler" + function, 0);

        assertThat(profile.kernelTime().get()).hasNanos(3_840_000);
        assertThat(profile.kernel("slow").diagnosis().reason()).contains("CAP_SYS_ADMIN");
    }
}
