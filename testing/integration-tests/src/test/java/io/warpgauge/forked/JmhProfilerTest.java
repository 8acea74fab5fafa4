package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.Played;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -prof gpu} through real forks. */
@Tag("slow")
class JmhProfilerTest {
    @TempDir
    Path folder;

    private Command jmh(String benchmark, String options) {
        return Command.java(
                "org.openjdk.jmh.Main", "KnownWork." + benchmark, common(), List.of(options.split(" ", -1)));
    }

    private List<String> common() {
        return List.of("-rf", "json", "-rff", folder.resolve("results.json").toString());
    }

    private Command shadedJar(Object... arguments) {
        return Command.java(
                "-jar", Inputs.checkout().resolve("sample-tests/target/benchmarks.jar"), List.of(arguments), common());
    }

    private Map<String, Double> scores() throws IOException {
        Map<String, Double> scores = new TreeMap<>();
        new ObjectMapper()
                .readTree(folder.resolve("results.json").toFile())
                .get(0)
                .get("secondaryMetrics")
                .properties()
                .forEach(metric -> scores.put(
                        metric.getKey(), metric.getValue().get("score").asDouble()));
        return scores;
    }

    @Test
    void theShadedJarGivesEveryResultInTextAndJson() throws Exception {
        String output = shadedJar("pipeline", "-prof", "gpu", "-wi", "1", "-w", "100ms", "-i", "2", "-r", "1100ms")
                .onSimulator("")
                .run()
                .succeeded()
                .output();

        assertThat(scores())
                .containsOnlyKeys(
                        "gpu.copy.bandwidth",
                        "gpu.copy.bytes.norm",
                        "gpu.idle",
                        "gpu.kernel.time.norm",
                        "gpu.kernel.time.norm:saxpy",
                        "gpu.launches.norm",
                        "gpu.occupancy.theoretical",
                        "gpu.power",
                        "gpu.utilization")
                .containsEntry("gpu.launches.norm", 8.0)
                .containsEntry("gpu.copy.bytes.norm", 16.0 * (1 << 20))
                .containsEntry("gpu.occupancy.theoretical", 100.0);
        assertThat(scores().get("gpu.copy.bandwidth")).isBetween(23.0, 24.0);
        assertThat(output)
                .contains(
                        "KernelBenchmark.pipeline:gpu.idle",
                        "Simulated GPU",
                        "include the GPU work of @Setup and @TearDown")
                .doesNotContain("[warpgauge] WARNING");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-t 3 -f 2 -r 200ms", "-f 0 -r 200ms", "-bm ss -t 2 -f 1", "-bm sample -f 1 -r 200ms"})
    void figuresPerOperationAreExact(String options) throws Exception {
        String output = jmh("twoKernels", "-prof gpu -wi 1 -w 100ms -i 2 " + options)
                .onSimulator("")
                .run()
                .succeeded()
                .output();

        assertThat(scores())
                .containsEntry("gpu.launches.norm", 3.0)
                .containsEntry("gpu.kernel.time.norm", 400.0)
                .containsEntry("gpu.kernel.time.norm:long", 300.0)
                .containsEntry("gpu.kernel.time.norm:" + KernelNames.shortName("void brief<int>()"), 100.0)
                .doesNotContainKeys("gpu.copy.bandwidth");
        assertThat(scores().get("gpu.idle")).isStrictlyBetween(0.0, 100.0);
        assertThat(output).containsOnlyOnce("[warpgauge] Recording").doesNotContain("outlived");
    }

    @ParameterizedTest
    @CsvSource({"-r 200ms, 1", "-bm ss -bs 5, 5"})
    void anOperationIsWhatThePrimaryScoreCounts(String options, double launches) throws Exception {
        jmh("fourAtOnce", "-prof gpu:top=0 -f 1 -wi 0 -i 1 " + options)
                .onSimulator("")
                .run()
                .succeeded();

        assertThat(scores().get("gpu.launches.norm")).isCloseTo(launches, within(1e-9));
        assertThat(scores()).doesNotContainKey("gpu.kernel.time.norm:k");
    }

    @Test
    void warnsWhenWorkOutlivesTheIteration() throws Exception {
        String output = jmh("neverWaits", "-prof gpu -f 1 -wi 0 -i 1 -r 1s")
                .onSimulator("")
                .run()
                .succeeded()
                .output();

        assertThat(output).containsOnlyOnce("outlived an iteration");
        assertThat(scores()).containsEntry("gpu.kernel.time.norm", 1000.0);
    }

    @Test
    void anIterationWithoutAFigureDoesNotCountAsZero() throws Exception {
        jmh("onlyInEvenIterations", "-prof gpu -f 1 -wi 0 -i 4 -bm ss")
                .onSimulator("")
                .run()
                .succeeded();

        assertThat(scores()).containsEntry("gpu.occupancy.theoretical", 100.0).containsEntry("gpu.launches.norm", 1.5);
    }

    @Test
    void countersReplaceTimesEvenWhenTheFixtureReleasesItsContext() throws Exception {
        String output = new Played()
                .kernel("saxpy", Played.COALESCED)
                .in(
                        shadedJar(
                                "saxpy$",
                                "-prof",
                                "gpu:metrics=lts__t_sectors.sum;required=true",
                                "-wi",
                                "1",
                                "-w",
                                "50ms",
                                "-i",
                                "2",
                                "-r",
                                "100ms"),
                        folder)
                .onSimulator("")
                .run()
                .succeeded()
                .output();

        assertThat(scores())
                .containsOnlyKeys(
                        "gpu.launches.norm",
                        "gpu.copy.bytes.norm",
                        "gpu.sm.efficiency",
                        "gpu.warp.efficiency",
                        "gpu.occupancy.achieved",
                        "gpu.dram.bytes.norm",
                        "gpu.metric.norm:lts__t_sectors.sum")
                .containsEntry("gpu.dram.bytes.norm", Played.value(Played.COALESCED, Metric.DRAM_BYTES));
        assertThat(scores().get("gpu.warp.efficiency")).isCloseTo(100, within(1e-6));
        assertThat(output)
                .as("the export lacks that one")
                .containsOnlyOnce("[warpgauge] WARNING")
                .contains("no value for lts__t_request_hit_rate.pct");
    }

    @Test
    void aBaselineHoldsEachKernelToItsCountsAndItsTimes() throws Exception {
        Played same = new Played().kernel("saxpy", Played.COALESCED);
        Played more = new Played().kernel("saxpy", Played.COALESCED).scaled("saxpy", Metric.INSTRUCTIONS, 1.02);
        Function<String, Command> gated = option -> shadedJar(
                "saxpy$",
                "-prof",
                "gpu:baseline=true;counters=true;ignoreElapsed=true;baselineDir=" + folder.resolve("base")
                        + ";outputDir=" + folder.resolve("out") + option,
                "-wi",
                "2",
                "-w",
                "100ms",
                "-i",
                "3",
                "-r",
                "50ms");

        same.in(gated.apply(";accept=true"), folder).onSimulator("").run().succeeded();
        same.in(gated.apply(";required=true"), folder).onSimulator("").run().succeeded();
        assertThat(scores()).containsKey("gpu.kernel.time.norm");
        Command.Result risen = more.in(gated.apply(""), folder).onSimulator("").run();
        assertThat(risen.status()).isEqualTo(1);
        assertThat(risen.output()).contains("instructions of saxpy went from", "2% more instructions");
        assertThat(more.in(gated.apply(""), folder)
                        .onSimulator("fail.cuptiProfilerInitialize=35")
                        .run()
                        .succeeded()
                        .output())
                .contains("has no hardware counts", "CAP_SYS_ADMIN");
    }

    @Test
    void deniedCountersWarnAndAnUnknownMetricIsAnError() throws Exception {
        Command.Result unknown = jmh("twoKernels", "-prof gpu:metrics=no.such -f 1 -wi 1 -i 1 -bm ss")
                .onSimulator("")
                .run();

        assertThat(unknown.status()).isNotZero();
        assertThat(unknown.output()).contains("has no metric named no.such");
        assertThat(jmh("twoKernels", "-prof gpu:counters=true -f 1 -wi 1 -i 1 -bm ss")
                        .onSimulator("fail.cuptiProfilerInitialize=35")
                        .run()
                        .succeeded()
                        .output())
                .containsOnlyOnce("CAP_SYS_ADMIN");
        assertThat(scores()).containsOnlyKeys("gpu.launches.norm", "gpu.copy.bytes.norm");
    }

    @Test
    void lostRecordsAreAnErrorAndGiveNoFigures() throws Exception {
        Command.Result result = jmh("twoKernels", "-prof gpu -f 1 -wi 0 -i 3 -bm ss")
                .onSimulator("drop=2")
                .run();

        assertThat(result.status()).isNotZero();
        assertThat(result.output()).contains("2 records were lost").doesNotContain("KnownWork.twoKernels:gpu.");
    }

    @Test
    void withoutAGpuThereIsOneWarningAndNoResults() throws Exception {
        assertThat(jmh("onTheCpu", "-prof gpu -f 2 -wi 0 -i 2 -bm ss")
                        .withoutDriver()
                        .run()
                        .succeeded()
                        .output())
                .containsOnlyOnce("[warpgauge]")
                .contains("no usable NVIDIA driver");
        assertThat(scores()).isEmpty();
    }

    @Test
    void underRequiredTheRunExitsWithAnError() throws Exception {
        String options = "-prof gpu:required=true -f 1 -wi 0 -i 1 -bm ss";
        Command.Result noDriver = jmh("onTheCpu", options).withoutDriver().run();
        Command.Result cuptiHeld =
                jmh("twoKernels", options).onSimulator("otherSubscriber").run();
        Command.Result noWork = jmh("onTheCpu", options).onSimulator("").run();

        assertThat(List.of(noDriver.status(), cuptiHeld.status(), noWork.status()))
                .doesNotContain(0);
        assertThat(noDriver.output()).contains("warpgauge.required is true, but no usable NVIDIA driver");
        assertThat(cuptiHeld.output()).contains("CUPTI is held by another tool");
        assertThat(noWork.output()).contains("did no GPU work");
    }

    @Test
    void withoutAForkRequiredFailsTheIteration() throws Exception {
        Command.Result result = jmh("onTheCpu", "-prof gpu:required=true -f 0 -foe true -wi 0 -i 1 -bm ss")
                .onSimulator("")
                .run();

        assertThat(result.status()).isNotZero();
        assertThat(result.output()).contains("did no GPU work").doesNotContain("there are no GPU results");
    }

    @Test
    void aBenchmarksOwnErrorIsNotHidden() throws Exception {
        Command.Result result = jmh("broken", "-prof gpu:required=true -f 0 -foe true -wi 0 -i 1 -bm ss")
                .onSimulator("")
                .run();

        assertThat(result.status()).isNotZero();
        assertThat(result.output()).contains("the benchmark's own error").doesNotContain("did no GPU work");
    }

    @Test
    void anIterationThatJmhAbandonsDoesNotKeepTheGpu() throws Exception {
        String output = jmh(
                        "(fourAtOnce|twoKernels)",
                        "-prof gpu -prof " + KnownWork.FailsOnce.class.getName() + " -f 0 -wi 0 -i 1 -bm ss")
                .onSimulator("")
                .run()
                .succeeded()
                .output();

        assertThat(output).contains("another profiler's error");
        assertThat(scores()).containsEntry("gpu.launches.norm", 3.0);
    }

    @Test
    void itDescribesItself() throws Exception {
        assertThat(shadedJar("saxpy", "-prof", "gpu:help").run().output())
                .contains("required=<true|false>", "top=<int>");
        assertThat(shadedJar("-lprof").withoutDriver().run().output()).contains("gpu: GPU kernels");
    }

    @ParameterizedTest
    @ValueSource(strings = {"inARange", "inAnNvtxRange"})
    void aRangeLeavesFixturesOut(String benchmark) throws Exception {
        jmh(benchmark, "-f 1 -wi 1 -w 100ms -i 1 -r 200ms -prof gpu:range=work;required=true")
                .onSimulator("")
                .run()
                .succeeded();

        assertThat(scores())
                .containsEntry("gpu.launches.norm", 3.0)
                .containsEntry("gpu.kernel.time.norm", 400.0)
                .doesNotContainKey("gpu.kernel.time.norm:refill");
    }

    @Test
    void aRangeThatNeverOpensIsNamed() throws Exception {
        Command.Result result = jmh("inARange", "-f 1 -wi 0 -i 1 -r 100ms -prof gpu:range=wrok;required=true")
                .onSimulator("")
                .run();

        assertThat(result.status()).isNotZero();
        assertThat(result.output()).contains("the range never opened", "wrok");
    }

    @Test
    void savedProfilesAreComparedForEachOperation() throws Exception {
        for (String run : List.of("old 100 200ms", "longer 100 500ms", "slower 115 200ms")) {
            String[] parts = run.split(" ", -1);
            jmh("twoKernels", "-f 1 -wi 0 -i 2 -r " + parts[2] + " -prof gpu:save=" + folder.resolve(parts[0]))
                    .onSimulator("stretchPercent=" + parts[1])
                    .run()
                    .succeeded();
        }

        assertThat(compare("longer").succeeded().output()).contains("KnownWork.twoKernels thrpt: SAME");
        Command.Result slower = compare("slower");
        assertThat(slower.status()).isEqualTo(1);
        assertThat(slower.output()).contains("is SLOWER", "+15%");
    }

    @Test
    void aBaselineIsOfAllForksAndARegressionFailsTheRunAfterItsResultsAreWritten() throws Exception {
        String options = "-f 2 -wf 1 -wi 0 -i 2 -r 100ms -prof gpu:ignoreElapsed=true;outputDir="
                + folder.resolve("out") + ";baselineDir=" + folder.resolve("base");
        assertThat(jmh("twoKernels", options + ";accept=true")
                        .onSimulator("")
                        .run()
                        .succeeded()
                        .output())
                .contains("Accepted", "simulated-gpu.json");
        Path accepted = Files.move(folder.resolve("results.json"), folder.resolve("accepted.json"));
        Baseline stored = BaselineJson.read(
                        WholeFiles.under(folder.resolve("base"), 2).get(0))
                .get(0);
        assertThat(stored.totals().get(Baseline.ELAPSED).mean().degreesOfFreedom())
                .as("four measured iterations")
                .isEqualTo(3);

        options = options.replace("-f 2 -wf 1", "-f 1").replace("-i 2", "-i 3");
        assertThat(jmh("twoKernels", options).onSimulator("").run().succeeded().output())
                .contains("thrpt: SAME");
        Command.Result slower =
                jmh("twoKernels", options).onSimulator("stretchPercent=115").run();
        assertThat(slower.status()).isEqualTo(1);
        assertThat(slower.output()).contains("ERROR: ", "is a regression", "+15%", "warpgauge accept");

        Command.Result compared = Command.java(
                        "io.warpgauge.internal.cli.Main", "compare", accepted, folder.resolve("results.json"))
                .run();
        assertThat(compared.status()).isEqualTo(1);
        assertThat(compared.output()).contains("total GPU time", "+15%");
        assertThat(jmh("twoKernels", options).onSimulator("lose=1").run().output())
                .contains("ERROR: ", "can't be held to its baseline");
    }

    private Command.Result compare(String run) throws Exception {
        return Command.java(
                        "io.warpgauge.internal.cli.Main",
                        "compare",
                        "--ignore-elapsed",
                        folder.resolve("old"),
                        folder.resolve(run))
                .run();
    }

    @Test
    void aBatchSizeLeavesLaunchesExact() throws Exception {
        jmh("tiny", "-prof gpu -bm avgt -bs 1000 -f 1 -wi 1 -w 200ms -i 2 -r 500ms")
                .onSimulator("")
                .run()
                .succeeded();

        assertThat(scores().get("gpu.launches.norm")).isCloseTo(1000, within(1e-6));
    }

    @Test
    void fullDetailCountsWaitsAndLeaks() throws Exception {
        jmh("leaks", "-prof gpu:detail=full -f 1 -wi 1 -w 100ms -i 2 -r 100ms")
                .onSimulator("")
                .run()
                .succeeded();

        assertThat(scores())
                .containsEntry("gpu.synchronizations.norm", 1.0)
                .containsEntry("gpu.leaked.bytes.norm", 1024.0);
    }
}
