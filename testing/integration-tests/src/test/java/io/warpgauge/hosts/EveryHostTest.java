package io.warpgauge.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One table of scenarios, which every host of the gate must end alike. Each has a plain test and two cases. */
class EveryHostTest {
    private static final List<SurefireBuild.Module> MODULES = List.of(
            new SurefireBuild.Module("jupiter", SurefireBuild.JUPITER, "junit", UnderJupiter.class.getSimpleName()),
            new SurefireBuild.Module("junit4", SurefireBuild.JUNIT_4, "junit4", "${jUnit4Tests}"),
            new SurefireBuild.Module("testng", SurefireBuild.TESTNG, "testng", UnderTestNg.class.getSimpleName()),
            new SurefireBuild.Module(
                    "compiled", SurefireBuild.JUPITER, "junit", OfCompiledKernels.class.getSimpleName()));

    /** The rows follow each other on one folder of baselines, under {@code required}. */
    private record Scenario(String name, Map<String, String> environment, boolean passes, int baselines) {
        boolean has(String variable) {
            return environment.containsKey(variable);
        }
    }

    private static final List<Scenario> TABLE = List.of(
            new Scenario("failed for another reason", Map.of("WARPGAUGE_ACCEPT", "true", "JOB_BROKEN", "1"), false, 0),
            new Scenario("accept", Map.of("WARPGAUGE_ACCEPT", "true"), true, 3),
            new Scenario("unchanged", Map.of(), true, 3),
            new Scenario("slower", Map.of("JOB_SLOWER", "0"), false, 3),
            new Scenario("one case slower, with a rerun", Map.of("JOB_SLOWER", "2", "JOB_RERUN", "1"), false, 3),
            new Scenario(
                    "one case slower only at first, with a rerun",
                    Map.of("JOB_SLOWER_ONCE", "2", "JOB_RERUN", "1"),
                    true,
                    3),
            new Scenario("one case selected, and slower", Map.of("JOB_ONLY", "2", "JOB_SLOWER", "2"), false, 3));

    @TempDir
    Path folder;

    private static Command in(Scenario scenario, Command command) {
        scenario.environment.forEach(command::with);
        return command.with("WARPGAUGE_REQUIRED", true).with("WARPGAUGE_SAMPLE_MILLIS", 0);
    }

    private static void expect(Scenario scenario, String host, boolean passed, Path baselines, String output)
            throws IOException {
        assertThat(passed)
                .as("%s passes \"%s\":%n%s", host, scenario.name, output)
                .isEqualTo(scenario.passes);
        assertThat(Files.exists(baselines) ? WholeFiles.under(baselines, 2) : List.of())
                .as("the baselines of %s after \"%s\":%n%s", host, scenario.name, output)
                .hasSize(scenario.baselines);
        assertThat(output)
                .as("%s in \"%s\"", host, scenario.name)
                .doesNotContain("there is no baseline")
                .containsPattern(
                        scenario.has("JOB_SLOWER")
                                ? "is SLOWER|spilled bytes"
                                : scenario.has("JOB_BROKEN")
                                        ? "wrong result"
                                        : scenario.has("WARPGAUGE_ACCEPT") ? "Accepted" : ": SAME");
    }

    @Test
    void jupiterJUnit4TestNgAndCompiledKernelsUnderSurefire() throws Exception {
        run("3.5.4", MODULES, TABLE);
    }

    /** It runs JUnit 4 and TestNG on the JUnit Platform, here with no Jupiter beside them. */
    @Test
    void theNextSurefireAndJUnit6() throws Exception {
        run(
                "3.6.0",
                List.of(
                        new SurefireBuild.Module(
                                "jupiter",
                                "org.junit.jupiter:junit-jupiter:6.1.3",
                                "junit",
                                UnderJupiter.class.getSimpleName()),
                        MODULES.get(1),
                        new SurefireBuild.Module(
                                "testng", SurefireBuild.TESTNG, "testng", PlainTestNg.class.getSimpleName())),
                TABLE.subList(0, 4));
    }

    @Test
    void anOldTestNgIsToldTheLeastVersion() throws Exception {
        String output = new SurefireBuild(
                        folder,
                        "3.5.4",
                        List.of(
                                new SurefireBuild.Module(
                                        "least",
                                        "org.testng:testng:7.5.1",
                                        "testng",
                                        PlainTestNg.class.getSimpleName()),
                                new SurefireBuild.Module(
                                        "old",
                                        "org.testng:testng:6.14.3",
                                        "testng",
                                        PlainTestNg.class.getSimpleName())))
                .test(List.of("-Dwarpgauge.accept=true"))
                .run()
                .output();

        assertThat(SurefireBuild.passed(output, "least")).as(output).isTrue();
        assertThat(SurefireBuild.partOf(output, "old"))
                .contains("Warpgauge needs TestNG 7.5 or later", "Tests run: 4, Failures: 3")
                .doesNotContain("AbstractMethodError");
    }

    private void run(String surefire, List<SurefireBuild.Module> modules, List<Scenario> table) throws Exception {
        SurefireBuild build = new SurefireBuild(folder, surefire, modules);
        Path ptx = Inputs.checkout().resolve("sample-tests/src/main/resources/io/warpgauge/samples/chain.ptx");
        Path spilling = Files.writeString(
                folder.resolve("worse.ptx"), Files.readString(ptx).replace(".minnctapersm 1", ".minnctapersm 2"));

        for (Scenario scenario : table) {
            // Identity hashes differ from run to run, as they do with another collector.
            List<String> options = new ArrayList<>(
                    List.of("-DargLine=-XX:TieredStopAtLevel=1 -XX:+UnlockExperimentalVMOptions -XX:hashCode="
                            + (scenario.has("WARPGAUGE_ACCEPT") ? 3 : 5)));
            if (scenario.has("JOB_RERUN")) {
                options.add("-Dsurefire.rerunFailingTestsCount=1");
            }
            options.add(
                    "-DjUnit4Tests=" + (scenario.has("JOB_ONLY") ? "%regex[.*UnderJUnit4.*#each.2.*]" : "UnderJUnit4"));
            String output = in(scenario, build.test(options))
                    .with("WARPGAUGE_CUDA_TOOLS", Inputs.cudaTools("13.1"))
                    .with("PTX", ptx)
                    .with("SPILLING_PTX", spilling)
                    .run()
                    .sound();
            for (SurefireBuild.Module module : modules) {
                expect(
                        scenario,
                        module.name(),
                        SurefireBuild.passed(output, module.name()),
                        folder.resolve(module.name()).resolve("src/test/gpu-baselines"),
                        SurefireBuild.partOf(output, module.name()));
            }
        }
    }

    @Test
    void jmh() throws Exception {
        for (Scenario scenario : TABLE) {
            Command.Result result = benchmark(scenario);
            // JMH has no rerun of its own.
            if (scenario.has("JOB_SLOWER_ONCE")) {
                assertThat(result.status()).isOne();
                result = benchmark(TABLE.get(2));
            }
            expect(scenario, "JMH", result.status() == 0, folder.resolve("base"), result.sound());
        }
    }

    private Command.Result benchmark(Scenario scenario) throws Exception {
        return in(
                        scenario,
                        Command.java(
                                        "-Djmh.ignoreLock=true",
                                        "org.openjdk.jmh.Main",
                                        "UnderJmh",
                                        List.of(
                                                "-f",
                                                "1",
                                                "-wi",
                                                "0",
                                                "-i",
                                                "5",
                                                "-bm",
                                                "ss",
                                                "-p",
                                                scenario.has("JOB_ONLY") ? "job=2" : "job=0,1,2"),
                                        List.of(
                                                "-prof",
                                                "gpu:ignoreElapsed=true;outputDir=" + folder.resolve("out")
                                                        + ";baselineDir=" + folder.resolve("base")))
                                .onSimulator(""))
                // Without it, nothing but the gate fails a benchmark that throws.
                .with("WARPGAUGE_REQUIRED", !scenario.has("JOB_BROKEN"))
                .run();
    }
}
