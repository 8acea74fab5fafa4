package io.warpgauge.live;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static io.warpgauge.assertj.GpuSoftAssertions.assertGpuSoftly;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.CopyDirection;
import io.warpgauge.CounterRequest;
import io.warpgauge.GpuArchitecture;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.LaunchShape;
import io.warpgauge.MemoryGauge;
import io.warpgauge.Occupancy;
import io.warpgauge.diagnosis.Diagnosis;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.event.CopyEvent;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.replay.Dependence;
import io.warpgauge.replay.Direction;
import io.warpgauge.replay.EventValues;
import io.warpgauge.replay.Replay;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.WorkEvent;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.telemetry.GpuStep;
import io.warpgauge.telemetry.GpuTracker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's examples, word for word, which {@code ManualTest} checks. */
@GpuProfiled
class ManualExamplesTest {
    private final Model model = new Model();

    private static final class Model {
        void encode() {
            Simulator.launch("work", 400_000, 1);
        }

        void decode() {
            Simulator.launch("work", 400_000, 1);
        }

        void step() {
            encode();
            decode();
        }

        void fusedStep() {
            Simulator.launch("fused", 200_000, 1);
        }

        int result() {
            return 42;
        }
    }

    private static final class Pool {
        long handedOut;

        long bytesInUse() {
            return handedOut;
        }
    }

    /** A program for a child JVM. */
    public static final class Child {
        public static void main(String[] none) {
            new Model().step();
        }
    }

    private static void needsCounters() {
        Assumptions.assumeFalse(
                String.valueOf(System.getenv("GPUSIM")).contains("cuda=12"),
                "the simulator has counters only as CUDA 13");
    }

    @BeforeEach
    void playCounters() {
        Simulator.playCounters(Stream.of(
                        Metric.LOAD_CONFLICTS,
                        Metric.STORE_CONFLICTS,
                        Metric.LOAD_WAVEFRONTS,
                        Metric.STORE_WAVEFRONTS,
                        Metric.LOADED_SECTORS,
                        Metric.STORED_SECTORS,
                        Metric.BYTES_PER_LOADED_SECTOR,
                        Metric.BYTES_PER_STORED_SECTOR)
                .map(metric -> "work\t" + metric.id() + "\t0\n")
                .collect(Collectors.joining()));
    }

    @AfterEach
    void forgetCounters() {
        Simulator.playCounters("");
    }

    @Test
    @GpuBudget(maxLaunches = 3, maxLeakedBytes = 0)
    void existingTest() {
        model.step();
    }

    @Test
    void encodesWithoutCopies(GpuSession gpu) {
        GpuProfile profile = gpu.measure(() -> {
            gpu.range("encode", model::encode);
            gpu.range("decode", model::decode);
        });

        assertThat(profile).range("encode").hasLaunchCount(1).hasNoCopies();
    }

    @Test
    void usesMemoryWell(GpuSession gpu) {
        GpuProfile profile = gpu.diagnose(model::step);

        assertThat(profile).kernel("work").hasNoFinding(Finding.Kind.UNCOALESCED_ACCESS);
    }

    /** It needs a baseline, so the next test runs it. */
    static class Counted {
        private final Model model = new Model();

        @Test
        @GpuBaseline(counters = true)
        void doesNoMoreWork(GpuSession gpu) {
            gpu.repeat(model::step);
        }
    }

    @Test
    void theCountedBaselineIsRecordedAndThenHolds(@TempDir Path folder) throws Exception {
        Path table = Files.writeString(
                folder.resolve("counters.tsv"),
                Stream.of(
                                Metric.INSTRUCTIONS,
                                Metric.THREAD_INSTRUCTIONS,
                                Metric.LOADED_SECTORS,
                                Metric.STORED_SECTORS,
                                Metric.LOCAL_LOADS,
                                Metric.LOCAL_STORES)
                        .map(metric -> "work\t" + metric.id() + "\t1000\n")
                        .collect(Collectors.joining()));
        for (boolean accept : List.of(true, false)) {
            assertThat(Command.java(
                                    "-Dwarpgauge.accept=" + accept,
                                    "-Dwarpgauge.baselineDir=" + folder,
                                    "-Dwarpgauge.outputDir=" + folder.resolve("out"),
                                    JUnitRun.class.getName(),
                                    Counted.class.getName())
                            .onSimulator("")
                            .with("GPUSIM_COUNTERS", table.toString())
                            .run()
                            .output())
                    .contains("doesNoMoreWork SUCCESSFUL");
        }
    }

    @Test
    void assertions(GpuSession gpu) {
        GpuProfile profile = gpu.measure(model::step);

        assertThat(profile).hasLaunchCount(2).hasNoCopies(CopyDirection.DEVICE_TO_HOST);
        assertThat(profile).kernel("work").hasMedianTimeBelow(Duration.ofMillis(10));
        assertGpuSoftly(softly -> {
            softly.assertThat(profile).hasNoLeaks().hasNoSynchronizations();
            softly.assertThat(model.result()).isEqualTo(42);
        });
        Duration slowest = profile.kernel("work").percentileTime(99).get();
        List<CopyEvent> copies = profile.events(CopyEvent.class);
        List<String> caveats = profile.warnings();
        assertThat(slowest).isEqualTo(Duration.ofNanos(400_000));
        assertThat(copies).isEmpty();
        assertThat(caveats).isEmpty();
    }

    @Test
    void aGauge(GpuSession gpu) {
        Pool pool = new Pool();
        MemoryGauge gauge = MemoryGauge.register("my pool", pool::bytesInUse);
        try (gauge) {
            assertThat(gpu.measure(() -> {
                                model.step();
                                pool.handedOut += 64;
                            })
                            .leakedBytes()
                            .get())
                    .isEqualTo(64);
        }
    }

    @Test
    void twoVersions(GpuSession gpu) {
        assertThat(gpu.interleave(model::fusedStep, model::step)).firstIsFasterBy(1.5);
    }

    @Test
    void aDiagnosis(GpuSession gpu) {
        needsCounters();
        GpuProfile profile = gpu.diagnose(model::step);

        assertThat(profile).kernel("work").hasNoFinding(Finding.Kind.BANK_CONFLICTS);
        Diagnosis diagnosis = profile.kernel("work").diagnosis().get();
        assertThat(diagnosis.findings()).noneMatch(finding -> finding.kind() == Finding.Kind.BANK_CONFLICTS);
    }

    @Test
    void countersInOneRun(GpuSession gpu) {
        model.step(); // Counters follow the context that was used last.
        GpuProfile profile = gpu.measureCounters(CounterRequest.perKernel(), model::step);

        assertThat(profile).kernel("work").counters().hasWarpEfficiencyAtLeast(95);
    }

    @Test
    void occupancyWithNoGpu() {
        Occupancy occupancy = Occupancy.of(
                GpuArchitecture.ofComputeCapability(9, 0),
                LaunchShape.ofBlock(256).withRegistersPerThread(33));
        assertThat(occupancy.percent()).isEqualTo(75);
    }

    @Test
    void anAnalysisOfOnesOwn(GpuSession gpu) {
        GpuProfile profile = gpu.measure(model::step);

        Trace trace = Trace.of(profile);
        EventValues<Long> delays = trace.newValues();

        new Replay()
                .forward("delay", WorkEvent.class, Dependence.NONE, (work, direction) -> {
                    work.launch().ifPresent(call -> delays.put(work, work.timeNanos() - call.timeNanos()));
                })
                .run(trace, Direction.FORWARD);
        assertThat(delays.values()).hasSize(2);
    }

    @Test
    void aChild(GpuSession gpu) throws Exception {
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName());

        gpu.include(new ProcessBuilder(command)).start().waitFor();
        assertThat(gpu.profile()).hasLaunchCount(2);
    }

    @Test
    void aTracker(GpuSession gpu) {
        try (GpuTracker tracker = GpuTracker.open()) {
            tracker.start();
            try (GpuStep step = tracker.step("train")) {
                model.step();
                step.processed(32);
            }
            System.out.println(tracker.statistics(0).meanUtilizationPercent());
        }
        assertThat(gpu.profile()).hasLaunchCount(2);
    }
}
