package io.warpgauge.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuSession;
import io.warpgauge.MemoryGauge;
import io.warpgauge.Repeats;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.text.StableHash;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.simulator.Simulator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole tests against their baselines, on the simulator: worse work fails, and unchanged work doesn't. */
class BelievableGateTest {
    private static final long MS = 1_000_000;

    /** It is given the number of the call. */
    private static IntConsumer step;

    private static Repeats plan;
    private static List<Integer> sizes;
    private static long nanosPerItem;

    @TempDir
    Path folder;

    private final Cuda cuda = new Cuda();

    static class Stepping {
        @Test
        @GpuBaseline
        void steps(GpuSession gpu) {
            AtomicInteger calls = new AtomicInteger();
            gpu.repeat(plan, () -> step.accept(calls.getAndIncrement()));
        }
    }

    static class Sized {
        static List<Integer> sizes() {
            return sizes;
        }

        @ParameterizedTest
        @MethodSource("sizes")
        @GpuBaseline
        void scales(int size) {
            Simulator.launch("k", size * nanosPerItem + 1, 5);
        }
    }

    static class Broken {
        @Test
        @GpuProfiled
        void steps(GpuSession gpu) {
            GpuAssertions.assertThat(gpu.measure(() -> Simulator.launch("k", 1000, 1)))
                    .matchesBaseline();
            throw new AssertionError("wrong result");
        }
    }

    @BeforeEach
    void reset() {
        plan = Repeats.defaults().withTimeLimit(Duration.ofSeconds(2));
        step = call -> Simulator.launch("k", MS, 1);
        nanosPerItem = 100;
    }

    @AfterEach
    void close() {
        cuda.close();
    }

    private Map<String, String> run(Class<?> tests, String... settings) {
        return JUnitRun.of(
                tests,
                Stream.concat(
                                Stream.of(
                                        "outputDir=" + folder.resolve("out"), "baselineDir=" + folder.resolve("base")),
                                Arrays.stream(settings))
                        .map(setting -> "warpgauge." + setting)
                        .toArray(String[]::new));
    }

    private String after(IntConsumer changed) {
        assertThat(run(Stepping.class, "accept=true")).containsEntry("steps", "SUCCESSFUL");
        step = changed;
        return run(Stepping.class, "required=true").get("steps");
    }

    private String command(Object... arguments) throws Exception {
        Command.Result result = Command.java("io.warpgauge.internal.cli.Main", List.of(arguments))
                .run();
        return result.status() + " " + result.output();
    }

    @Test
    void everySixthStepGainsAKernelAndAWait() {
        assertThat(after(call -> {
                    Simulator.launch("k", MS, 1);
                    if (call % 6 == 0) {
                        Simulator.launch("checkpoint", 50 * MS, 1);
                        Simulator.synchronize();
                    }
                }))
                .startsWith("FAILED")
                .contains("launches of checkpoint went from 0 to 0.1", "synchronisations went from 0 to 0.1");
    }

    @Test
    void everySixthStepTakesFarLonger() {
        assertThat(after(call -> Simulator.launch("k", call % 6 == 0 ? 50 * MS : MS, 1)))
                .startsWith("FAILED")
                .contains("is SLOWER");
    }

    @Test
    void theHostStalls() {
        assertThat(after(call -> {
                    Simulator.launch("k", MS, 1);
                    LockSupport.parkNanos(20 * MS);
                }))
                .startsWith("FAILED")
                .contains("elapsed time is SLOWER");
    }

    @Test
    void eachStepLeaks() {
        List<DeviceArray> leaked = new ArrayList<>();
        step = call -> {
            new DeviceArray(256).close();
            Simulator.launch("k", MS, 1);
        };
        String outcome = after(call -> {
            leaked.add(new DeviceArray(256));
            Simulator.launch("k", MS, 1);
        });
        leaked.forEach(DeviceArray::close);

        assertThat(outcome).startsWith("FAILED").contains("leaked bytes went from 0 to 1,024");
    }

    @Test
    void eachStepLeaksInsideAPool() {
        AtomicLong pool = new AtomicLong();
        MemoryGauge gauge = MemoryGauge.register("pool", pool::get);
        String outcome = after(call -> {
            pool.addAndGet(64);
            Simulator.launch("k", MS, 1);
        });
        gauge.close();

        assertThat(outcome).startsWith("FAILED").contains("leaked bytes went from 0 to 64");
    }

    @Test
    void aKernelOnEverySecondStepPassesWhereverTheRepeatsStopButNotOnEveryStep() {
        IntFunction<IntConsumer> every = period -> call -> {
            Simulator.launch("k", MS, 1);
            Simulator.launch("tiny", 100, call % period == 0 ? 1 : 0);
        };
        step = every.apply(2);
        plan = plan.withCount(11, 11);
        run(Stepping.class, "accept=true");
        for (int repeats = 10; repeats < 16; repeats++) {
            int shift = repeats / 2;
            plan = plan.withCount(repeats, repeats);
            step = call -> every.apply(2).accept(call + shift);
            assertThat(run(Stepping.class).get("steps")).doesNotStartWith("FAILED");
        }
        step = every.apply(1);

        assertThat(run(Stepping.class).get("steps")).contains("launches of tiny went from 0.");
    }

    @Test
    void workThatLooksSlowerIsMeasuredAgainBeforeItFails() {
        AtomicInteger calls = new AtomicInteger();
        plan = plan.withCount(10, 10);

        assertThat(after(call -> Simulator.launch("k", calls.incrementAndGet() <= 17 ? 2 * MS : MS, 1)))
                .doesNotStartWith("FAILED");
        assertThat(calls).as("a first call, and twice six and ten").hasValue(33);
    }

    @Test
    void aSettingMakesAnUnclearResultFail() {
        plan = plan.withCount(1, 1);
        // The host's part is long and even, so that only the kernel's time is in doubt.
        LongFunction<IntConsumer> taking = nanos -> call -> {
            Simulator.launch("k", nanos, 1);
            LockSupport.parkNanos(40 * MS);
        };
        step = taking.apply(20_001);

        assertThat(after(taking.apply(23_001)))
                .startsWith("FAILED")
                .contains("INCONCLUSIVE", "warpgauge.required is true");
        assertThat(run(Stepping.class).get("steps")).startsWith("ABORTED").contains("INCONCLUSIVE");
        assertThat(run(Stepping.class, "failOnInconclusive=true").get("steps"))
                .startsWith("FAILED")
                .contains("failOnInconclusive is true");
    }

    @Test
    void aParameterisedTestsBaselinesFollowItsArguments() throws Exception {
        sizes = List.of(1000, 4000);
        run(Sized.class, "accept=true");
        Files.move(folder.resolve("out"), folder.resolve("before"));
        sizes = List.of(100, 1000, 4000);
        nanosPerItem = 190;

        assertThat(run(Sized.class).values().stream().map(outcome -> outcome.split(" ", 2)[0]))
                .containsExactly("ABORTED", "FAILED", "FAILED");
        for (String old : List.of("base", "before")) {
            assertThat(command("compare", folder.resolve(old), folder.resolve("out")))
                    .startsWith("1 ")
                    .contains("+90%")
                    .doesNotContain("FASTER");
        }
    }

    /** The first format's folders are named by position, and its file holds the name that JUnit showed. */
    @Test
    void aFirstFormatBaselineStillGatesItsOwnCaseAfterThatHasMoved() throws Exception {
        String first = "-1-"
                + StableHash.of(
                        "[engine:junit-jupiter]/[class:" + Sized.class.getName()
                                + "]/[test-template:scales(int)]/[test-template-invocation:#1]",
                        8);
        Path former = folder.resolve("base").resolve(WholeFiles.safeStem(Sized.class.getName() + ".scales") + first);
        Files.writeString(Files.createDirectories(former).resolve("simulated-gpu.json"), """
                {"format": "warpgauge-baseline", "version": 1, "test": "Sized.scales [1] 1000", "gpu": "Simulated GPU",
                 "driver": "", "detail": "full", "tickNanos": 1, "perOperation": false, "conditions": [],
                 "counts": [{"of": "synchronisations", "count": 0}],
                 "totals": [{"of": "total GPU time", "nanos": 500005, "errorNanos": 1, "degreesOfFreedom": 4, "flat": true}],
                 "kernels": [{"name": "k", "shape": "grid 1x1x1, block 256x1x1", "launches": 5, "nanos": 100001, "errorNanos": 1,
                   "degreesOfFreedom": 2, "flat": true, "totalNanos": 500005}]}
                """);
        sizes = List.of(1000);
        assertThat(run(Sized.class).values()).containsExactly("SUCCESSFUL");

        sizes = List.of(100, 1000);
        nanosPerItem = 190;
        assertThat(run(Sized.class).values().stream().map(outcome -> outcome.split(" ", 2)[0]))
                .containsExactly("ABORTED", "FAILED");
        assertThat(command("compare", folder.resolve("base"), folder.resolve("out")))
                .startsWith("1 ")
                .contains("+90%");

        run(Sized.class, "accept=true");
        assertThat(former).doesNotExist();
        assertThat(run(Sized.class).values()).containsOnly("SUCCESSFUL");
    }

    @Test
    void acceptTakesOnlyWhatItIsAskedForFromTheLastRun() throws Exception {
        run(Stepping.class);
        run(Broken.class);
        List<Object> accept = List.of("accept", "--from", folder.resolve("out"), "--to", folder.resolve("base"));
        assertThat(command(accept.toArray())).startsWith("2 ").contains("1 candidate of earlier runs is left out");

        sizes = List.of(1000, 4000);
        String printed = run(Sized.class).values().iterator().next().replaceFirst("(?s).*'(\\^[^']*)'.*", "$1");
        assertThat(command(Stream.concat(accept.stream(), Stream.of(printed)).toArray()))
                .startsWith("0 ");
        assertThat(folder.resolve("base").toFile().list())
                .singleElement()
                .asString()
                .contains("scales-1000-");
    }

    @Test
    void smallStepsDoNotCreepIn() {
        sizes = List.of(1000);
        for (nanosPerItem = 100; nanosPerItem <= 104; nanosPerItem += 4) {
            run(Sized.class, "accept=true");
        }

        assertThat(run(Sized.class).values())
                .singleElement()
                .asString()
                .startsWith("FAILED")
                .contains("100 us to 108 us");
    }

    @Test
    void addedRunsWidenWhatCountsAsTheSame() {
        sizes = List.of(1000);
        for (long nanos : List.of(100, 108, 99)) {
            nanosPerItem = nanos;
            run(Sized.class, "addRun=true");
        }
        nanosPerItem = 107;
        assertThat(run(Sized.class).values()).containsExactly("SUCCESSFUL");
        nanosPerItem = 115;
        assertThat(run(Sized.class).values()).singleElement().asString().startsWith("FAILED");
    }

    @Test
    void comparingAnOutputFolderFailsWhereATestHasNothingToCompare() throws Exception {
        sizes = List.of(1000, 4000);
        run(Sized.class, "accept=true");
        after(call -> {});
        assertThat(command("compare", folder.resolve("base"), folder.resolve("out")))
                .startsWith("2 ")
                .contains("no device work was recorded");

        step = call -> {
            Simulator.set("lose", 1);
            Simulator.launch("k", MS, 2);
        };
        run(Stepping.class);
        assertThat(command("compare", folder.resolve("base"), folder.resolve("out")))
                .startsWith("2 ")
                .contains("records were lost");
    }

    @Test
    void anotherGpusBaselineStillSaysWhatTheCountsDid() throws IOException {
        run(Stepping.class, "accept=true");
        Path file = WholeFiles.under(folder.resolve("base"), 2).get(0);
        Files.writeString(
                file.resolveSibling("other.json"), Files.readString(file).replace("Simulated GPU", "Other GPU"));
        Files.delete(file);
        step = call -> Simulator.launch("k", MS, 2);

        assertThat(run(Stepping.class).get("steps"))
                .startsWith("ABORTED")
                .contains("Against Other GPU", "launches of k went from 1 to 2");
    }

    @Test
    void theRunsLastLinesNameWhatIsMissing() {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            run(Stepping.class);
        } finally {
            System.setOut(console);
        }

        assertThat(printed.toString(UTF_8))
                .matches(
                        "(?s).*1 baseline is missing:\n  \\S+Stepping.steps-\\w+\n.* warpgauge accept --from \\S+ --to \\S+ --missing\n");
    }
}
