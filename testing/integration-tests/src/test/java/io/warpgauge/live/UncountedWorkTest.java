package io.warpgauge.live;

import static io.warpgauge.samples.Cuda.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.bytedeco.cuda.global.cudart.cuMemAllocAsync;
import static org.bytedeco.cuda.global.cudart.cuMemAllocHost;
import static org.bytedeco.cuda.global.cudart.cuMemFreeAsync;
import static org.bytedeco.cuda.global.cudart.cuMemFreeHost;
import static org.bytedeco.cuda.global.cudart.cuMemcpyHtoD;
import static org.bytedeco.cuda.global.cudart.cuMemcpyHtoDAsync;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.GpuWork;
import io.warpgauge.MemoryGauge;
import io.warpgauge.Repeats;
import io.warpgauge.analysis.CriticalPath;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.analysis.IdleCause;
import io.warpgauge.analysis.IdleCauses;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuBudget;
import io.warpgauge.junit.GpuLeakCheck;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Saxpy;
import io.warpgauge.samples.SaxpyGraph;
import io.warpgauge.simulator.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.BytePointer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Worse work that leaves the launches and the bytes of the repeats as they were, on the simulator. */
class UncountedWorkTest {
    private static final long MS = 1_000_000;
    private static final Repeats TEN = Repeats.defaults().withCount(10, 10);

    private static Consumer<GpuSession> body;

    @TempDir
    Path folder;

    private final Cuda cuda = new Cuda();

    static class Gated {
        @Test
        @GpuBaseline
        void work(GpuSession gpu) {
            body.accept(gpu);
        }
    }

    static class Budgeted {
        @Test
        @GpuBudget(maxLaunches = 10)
        void work(GpuSession gpu) {
            body.accept(gpu);
        }
    }

    static class Leaking {
        @Test
        @GpuLeakCheck
        void work(GpuSession gpu) {
            body.accept(gpu);
        }
    }

    @AfterEach
    void close() {
        cuda.close();
    }

    private String run(Class<?> test, Consumer<GpuSession> work, String... settings) {
        body = work;
        return JUnitRun.of(
                        test,
                        Stream.concat(
                                        Stream.of(
                                                "outputDir=" + folder.resolve("out"),
                                                "baselineDir=" + folder.resolve("base")),
                                        Stream.of(settings))
                                .map(setting -> "warpgauge." + setting)
                                .toArray(String[]::new))
                .get("work");
    }

    /** Checks that unchanged work passes, and returns how the changed work fails. */
    private String failure(Consumer<GpuSession> before, Consumer<GpuSession> after) {
        assertThat(run(Gated.class, before, "accept=true")).isEqualTo("SUCCESSFUL");
        assertThat(run(Gated.class, before, "required=true")).isEqualTo("SUCCESSFUL");
        String outcome = run(Gated.class, after);
        assertThat(outcome).startsWith("FAILED");
        return outcome;
    }

    private static Consumer<GpuSession> times(int count, Runnable step) {
        return gpu -> {
            Simulator.launch("k", 20 * MS, 1);
            IntStream.range(0, count).forEach(i -> step.run());
        };
    }

    @Test
    void copiesBecomeBlockingOrPageable() {
        BytePointer pinned = new BytePointer();
        check(cuMemAllocHost(pinned, 1 << 22));
        try (DeviceArray array = new DeviceArray(1 << 20);
                BytePointer pageable = new BytePointer(1 << 22)) {
            Consumer<GpuSession> queued =
                    times(10, () -> check(cuMemcpyHtoDAsync(array.address(), pinned, 1 << 22, null)));

            assertThat(failure(queued, times(10, () -> check(cuMemcpyHtoD(array.address(), pinned, 1 << 22)))))
                    .contains("blocking copies went from 0 to 10");
            assertThat(failure(
                            queued,
                            times(10, () -> check(cuMemcpyHtoDAsync(array.address(), pageable, 1 << 22, null)))))
                    .contains("bytes copied to or from pageable memory went from 0 to 41,943,040")
                    .containsPattern("Advice: .*pageable");
        } finally {
            check(cuMemFreeHost(pinned));
        }
    }

    @Test
    void allocationsStopBeingStreamOrdered() {
        Runnable ordered = () -> {
            long[] address = new long[1];
            check(cuMemAllocAsync(address, 1024, null));
            check(cuMemFreeAsync(address[0], null));
        };

        assertThat(failure(times(5, ordered), times(5, () -> new DeviceArray(256).close())))
                .contains("allocations that are not stream-ordered went from 0 to 5");
    }

    @Test
    void aGraphBecomesItsLaunches() {
        try (Saxpy saxpy = new Saxpy(cuda, 1 << 20);
                SaxpyGraph graph = new SaxpyGraph(saxpy, 50)) {
            assertThat(failure(gpu -> graph.launch(), gpu -> saxpy.launch(50)))
                    .contains("calls that launch a kernel or a graph went from 1 to 50");
        }
    }

    private static Consumer<GpuSession> besideRepeats(Runnable once) {
        return gpu -> {
            once.run();
            gpu.repeat(
                    Repeats.defaults().withTimeLimit(Duration.ofMillis(300)),
                    () -> Simulator.launch("step", 5 * MS, 1));
        };
    }

    @Test
    void whatATestDoesOutsideItsRepeatsCounts() {
        List<DeviceArray> leaked = new ArrayList<>();
        Consumer<GpuSession> usual = besideRepeats(() -> {
            new DeviceArray(1024).close();
            Simulator.launch("fill", 1000, 1);
        });

        assertThat(failure(usual, besideRepeats(() -> leaked.add(new DeviceArray(1024)))))
                .contains("leaked bytes outside the repeats went from 0 to 4,096");
        assertThat(failure(usual, besideRepeats(() -> new DeviceArray(64 << 20).close())))
                .contains("peak allocated bytes outside the repeats went from 4,096 to 268,435,456");
        assertThat(failure(usual, besideRepeats(() -> Simulator.launch("fill", 1000, 100))))
                .contains("launches of fill outside the repeats went from 1 to 100");
        leaked.forEach(DeviceArray::close);
    }

    @Test
    void theMemoryOfAFirstCallAndOfASetUpCounts() {
        List<DeviceArray> held = new ArrayList<>();
        IntFunction<Consumer<GpuSession>> lazily = floats -> gpu -> {
            gpu.repeat(TEN, () -> {
                if (held.isEmpty()) {
                    held.add(new DeviceArray(floats));
                }
                Simulator.launch("k", 5 * MS, 1);
            });
            held.remove(0).close();
        };
        assertThat(failure(lazily.apply(1024), lazily.apply(64 << 20)))
                .contains("peak allocated bytes of the whole test went from 4,096 to 268,435,456");

        IntFunction<Consumer<GpuSession>> leakingInSetUp = floats -> gpu -> gpu.repeat(
                Repeats.defaults().withSetUp(() -> held.add(new DeviceArray(floats))),
                () -> Simulator.launch("k", 5 * MS, 1));
        assertThat(failure(leakingInSetUp.apply(256), leakingInSetUp.apply(512)))
                .contains("with its set-up went from 1,024 to 2,048");
        held.forEach(DeviceArray::close);
    }

    private static Consumer<GpuSession> series(Runnable... each) {
        return gpu -> Arrays.stream(each).forEach(work -> gpu.repeat(TEN, work::run));
    }

    @Test
    void seriesMayChangeTheirOrderButNotVanish() {
        Runnable one = () -> Simulator.launch("one", 5 * MS, 1);
        Runnable other = () -> Simulator.launch("other", 20 * MS, 1);

        assertThat(failure(series(one, other), series(one, () -> LockSupport.parkNanos(MS))))
                .contains("series of repeats that use the GPU went from 2 to 1");
        assertThat(run(Gated.class, series(other, one), "required=true")).isEqualTo("SUCCESSFUL");
    }

    @Test
    void beginningToRepeatHidesNoLeak() {
        List<DeviceArray> leaked = new ArrayList<>();
        assertThat(failure(
                        gpu -> Simulator.launch("step", 5 * MS, 1),
                        besideRepeats(() -> leaked.add(new DeviceArray(1024)))))
                .contains("leaked bytes outside the repeats");
        assertThat(run(Gated.class, besideRepeats(() -> {}))).isEqualTo("SUCCESSFUL");
        leaked.forEach(DeviceArray::close);
    }

    @Test
    void launchesOfTwoSizesAreNotTakenForNoise() {
        LongFunction<Consumer<GpuSession>> both = times -> gpu -> {
            Simulator.launch("k", times * 100_001, 1);
            Simulator.launch("k", times * 5 * MS, 1);
        };
        assertThat(failure(both.apply(1), both.apply(5))).contains("is SLOWER");
        assertThat(run(Gated.class, both.apply(5), "addRun=true")).contains("isn't like the others");
    }

    static class Verifying implements AfterEachCallback {
        @Override
        public void afterEach(ExtensionContext context) {
            throw new AssertionError("unverified");
        }
    }

    @ExtendWith(Verifying.class)
    static class FailedByAnother extends Gated {}

    @Test
    void aTestThatAnotherExtensionFailsIsNotAccepted() {
        assertThat(run(FailedByAnother.class, times(0, () -> {}), "accept=true"))
                .isEqualTo("FAILED unverified");
        assertThat(folder.resolve("base")).doesNotExist();
    }

    @Test
    void aPoolsPeakAndItsLeaksCount() {
        AtomicLong pool = new AtomicLong();
        try (MemoryGauge gauge = MemoryGauge.register("pool", pool::get)) {
            LongFunction<Consumer<GpuSession>> holding = bytes -> times(1, () -> {
                pool.addAndGet(bytes);
                gauge.read();
                pool.addAndGet(-bytes);
            });

            assertThat(failure(holding.apply(1 << 20), holding.apply(8L << 30)))
                    .contains("peak bytes in memory pools went from 1,048,576 to 8,589,934,592");
            assertThat(run(Leaking.class, holding.apply(8L << 30))).isEqualTo("SUCCESSFUL");
            assertThat(run(Leaking.class, gpu -> pool.addAndGet(1 << 30)))
                    .startsWith("FAILED")
                    .contains("1,073,741,824 bytes, in the pool \"pool\"");
        }
    }

    @Test
    void aBudgetOnKernelsIsNotMetByRunningNone() {
        try (DeviceArray array = new DeviceArray(1024)) {
            assertThat(run(Budgeted.class, gpu -> array.upload(new float[1024])))
                    .startsWith("FAILED")
                    .contains("none ran");
        }
    }

    @ParameterizedTest
    @CsvSource({"true, was replaced after include", "false, no child JVM was recorded"})
    void aChildThatLostTheAgentIsNotPassedOver(boolean byTheTest, String cause) {
        assertThat(run(Budgeted.class, gpu -> {
                    Simulator.launch("k", 1000, 1);
                    ProcessBuilder child = gpu.include(new ProcessBuilder("env", "-u", "JAVA_TOOL_OPTIONS", "true"));
                    if (byTheTest) {
                        child.environment().put("JAVA_TOOL_OPTIONS", "-Xmx1g");
                    }
                    assertThatCode(() -> child.start().waitFor()).doesNotThrowAnyException();
                }))
                .startsWith("FAILED")
                .contains(cause);
    }

    @Test
    void aShortStallFailsABaselineAndAnAbCheck() {
        LongFunction<GpuWork<RuntimeException>> stalling = nanos -> () -> {
            for (long until = System.nanoTime() + nanos; System.nanoTime() < until; ) {
                Thread.onSpinWait();
            }
            Simulator.launch("k", 100_000, 1);
        };
        Repeats many = Repeats.defaults().withCount(200, 1000);

        assertThat(run(Gated.class, gpu -> gpu.repeat(many, stalling.apply(0)), "accept=true"))
                .isEqualTo("SUCCESSFUL");
        assertThat(run(Gated.class, gpu -> gpu.repeat(many, stalling.apply(400_000))))
                .startsWith("FAILED")
                .contains("elapsed time is SLOWER", "host code ran between launches");
        assertThat(run(
                        Leaking.class,
                        gpu -> GpuAssertions.assertThat(gpu.interleave(stalling.apply(400_000), stalling.apply(0)))
                                .firstIsNoSlower()))
                .startsWith("FAILED")
                .contains("in elapsed time it was only");
    }

    @Test
    void aSlowerKernelGetsNoAdviceOnAGridThatHasNotChanged() {
        assertThat(failure(gpu -> Simulator.launch("k", 10 * MS, 5), gpu -> Simulator.launch("k", 11 * MS, 5)))
                .contains("is SLOWER")
                .doesNotContain("Advice");
    }

    @Test
    void theWaitBetweenRepeatsIsAWaitForTheGpu() {
        try (GpuSession gpu = GpuSession.open()) {
            GpuProfile repeats =
                    gpu.repeat(TEN, () -> Simulator.launch("k", 20 * MS, 1)).profile();

            assertThat(GpuAnalysis.of(repeats).criticalPath().get().time(CriticalPath.Part.DEVICE_WORK))
                    .hasMillis(200);
        }
    }

    @Test
    void idleTimeAfterTheLastWorkIsNotALateLaunch() {
        try (GpuSession gpu = GpuSession.open()) {
            IdleCauses causes = GpuAnalysis.of(gpu.measure(() -> {
                        Simulator.launch("k", MS, 1);
                        assertThatCode(() -> Thread.sleep(50)).doesNotThrowAnyException();
                    }))
                    .idleCauses(0)
                    .get();

            assertThat(causes.time(IdleCause.AFTER_LAST_WORK)).isGreaterThan(Duration.ZERO);
            assertThat(causes.toString()).contains("in host code after the last work");
        }
    }

    @Test
    void nothingIsPrintedOfABaselineUnderPrintNone() {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            run(Gated.class, times(0, () -> {}), "print=none", "accept=true");
            run(Gated.class, times(0, () -> {}), "print=none");
        } finally {
            System.setOut(console);
        }

        assertThat(printed.toString(UTF_8).lines()).hasSize(2).allMatch(line -> line.contains("1 test profiled"));
    }
}
