package io.warpgauge.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.warpgauge.GpuSession;
import io.warpgauge.Repeats;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.harness.Played;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.simulator.Simulator;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Baselines with counts, of a body that runs once and of one that repeats, while every launch's time is up to 10% off. */
class CountGateTest {
    private static final Repeats BRIEFLY = Repeats.defaults().withTimeLimit(Duration.ofMillis(100));
    private static long nanos;
    private static String kernel;

    @TempDir
    Path folder;

    @GpuBaseline(counters = true, ignoreElapsed = true)
    static class Gated {
        @BeforeEach
        void makeAContext() {
            Simulator.launch("warm", 1000, 1);
        }

        @Test
        void once(GpuSession gpu) {
            Simulator.launch(kernel, nanos, 50);
            GpuAssertions.assertThat(gpu.measure(() -> Simulator.launch(kernel, nanos, 50)))
                    .hasLaunchCount(50);
        }

        @Test
        void repeated(GpuSession gpu) {
            gpu.repeat(BRIEFLY, () -> Simulator.launch(kernel, nanos, 10));
        }
    }

    @GpuBaseline(counters = true, countTolerancePercent = 5, ignoreElapsed = true)
    static class Tolerant extends Gated {}

    private static Played played() {
        return new Played().kernel(kernel, Played.COALESCED);
    }

    @BeforeEach
    void accept() {
        assumeFalse(System.getenv("GPUSIM").contains("cuda=12"), "CUPTI 12.1 has no range profiler");
        nanos = 50_000;
        kernel = "k";
        Simulator.set("noisePercent", 10);
        played().play();
        expect(run(Gated.class, "accept=true"), "SUCCESSFUL", "");
    }

    @AfterEach
    void reset() {
        Simulator.set("noisePercent", 0);
        Simulator.set("fail.cuptiRangeProfilerEnable", 0);
        Simulator.playCounters("");
    }

    private Collection<String> run(Class<?> tests, String setting) {
        return JUnitRun.of(
                        tests,
                        "warpgauge.outputDir=" + folder.resolve("out"),
                        "warpgauge.baselineDir=" + folder.resolve("base"),
                        "warpgauge.print=none",
                        "warpgauge." + setting)
                .values();
    }

    private Collection<String> run() {
        return run(Gated.class, "required=false");
    }

    private static void expect(Collection<String> outcomes, String status, String... words) {
        assertThat(outcomes)
                .hasSize(2)
                .allSatisfy(outcome -> assertThat(outcome).startsWith(status).contains(words));
    }

    @Test
    void twoPercentMoreInstructionsFailAndUnchangedWorkPasses() {
        for (int i = 0; i < 5; i++) {
            expect(run(Gated.class, "required=true"), "SUCCESSFUL", "");
        }
        expect(run(Tolerant.class, "accept=true"), "SUCCESSFUL", "");
        played().scaled("k", Metric.LOADED_SECTORS, 1.009).play();
        expect(run(), "SUCCESSFUL", "");

        played().scaled("k", Metric.INSTRUCTIONS, 1.02).play();
        expect(run(), "FAILED", "instructions of k went from", "2% more instructions");
        expect(run(Tolerant.class, "required=true"), "SUCCESSFUL", "");
        nanos = 40_000;
        expect(run(), "FAILED", "instructions of k went from");
        kernel = "renamed";
        played().scaled("renamed", Metric.INSTRUCTIONS, 1.01).play();
        expect(run(), "FAILED", "instructions of renamed (was k) went from");
    }

    @Test
    void aSlowerKernelSaysWhatChanged() {
        nanos = 100_000;
        expect(run(), "FAILED", "is SLOWER", "with the same instructions and sectors: look for bank conflicts");
        played().scaled("k", Metric.LOADED_SECTORS, 8).play();
        expect(
                run(),
                "FAILED",
                "is SLOWER",
                "the same instructions, but 8 times the sectors loaded: its accesses are no longer coalesced");
    }

    @Test
    void deniedCountersLeaveTheTimesGatedAndTheCountsUnchecked() {
        Simulator.set("fail.cuptiRangeProfilerEnable", 35);
        expect(run(), "ABORTED", "nothing is slower, but the new run has no hardware counts", "CAP_SYS_ADMIN");
        expect(run(Gated.class, "required=true"), "FAILED", "no hardware counts");
        nanos = 100_000;
        expect(run(), "FAILED", "is SLOWER");
    }

    @GpuBaseline(counters = true, ignoreElapsed = true)
    static class Around extends Gated {
        @Test
        @Override
        void once(GpuSession gpu) {
            gpu.repeat(BRIEFLY, () -> Simulator.launch("fixed", 50_000, 10));
            Simulator.launch(kernel, nanos, 1);
        }

        @Test
        @Override
        void repeated(GpuSession gpu) {
            Simulator.launch(kernel, nanos, 1);
            gpu.repeat(BRIEFLY, () -> Simulator.launch("fixed", 50_000, 10));
        }
    }

    @Test
    void workAroundTheRepeatsIsHeldToItsCountsToo() {
        played().kernel("fixed", Played.PADDED).play();
        expect(run(Around.class, "accept=true"), "SUCCESSFUL", "");
        expect(run(Around.class, "required=true"), "SUCCESSFUL", "");

        played().kernel("fixed", Played.PADDED)
                .scaled("k", Metric.INSTRUCTIONS, 3)
                .play();
        expect(run(Around.class, "required=false"), "FAILED", "instructions of k outside the repeats went from");
    }

    @Test
    void countsAreNeitherAcceptedAwayNorALateRefusalASkip() {
        nanos = 100_000;
        Simulator.set("fail.cuptiRangeProfilerEnable", 35);
        expect(run(Gated.class, "accept=true"), "FAILED", "would lose its hardware counts");
        Simulator.set("fail.cuptiRangeProfilerEnable", 0);

        Simulator.set("fail.cuptiRangeProfilerDecodeData", 35);
        Collection<String> outcomes = run();
        Simulator.set("fail.cuptiRangeProfilerDecodeData", 0);
        expect(outcomes, "FAILED", "");
    }
}
