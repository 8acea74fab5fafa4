package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.harness.Command;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.text.Shell;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged command and agent, on programs that have none of Warpgauge's jars. */
@Tag("slow")
class RecordTest {
    private static final String KEY = "jvm-" + PlainProgram.class.getName();

    @TempDir
    Path temporary;

    private Path folder() {
        return temporary.resolve("a folder, 100%");
    }

    static List<String> program(String... steps) {
        String classPath = Stream.of(PlainProgram.class, Simulator.class)
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().getPath())
                .collect(Collectors.joining(":"));
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                classPath,
                                PlainProgram.class.getName()),
                        Stream.of(steps))
                .toList();
    }

    static String script(String... steps) {
        return program(steps).stream().map(Shell::quoted).collect(Collectors.joining(" "));
    }

    private static Command warpgauge(Object... arguments) {
        return Command.java(Stream.concat(
                        Stream.of("-jar", Inputs.checkout().resolve("cli/target/warpgauge.jar")), Stream.of(arguments))
                .toArray());
    }

    private Command.Result record(List<String> options, List<String> command) throws Exception {
        Command.Result result = warpgauge("record", "-o", folder(), options, "--", command)
                .onSimulator("")
                .run();
        result.sound();
        return result;
    }

    private GpuProfile profile(String suffix) throws IOException {
        return GpuProfile.read(folder().resolve("profiles/" + KEY + suffix));
    }

    private static void assertWhole(GpuProfile profile, long launches) {
        assertThat(profile.isComplete()).as("%s", profile.warnings()).isTrue();
        assertThat(profile.launchCount().get()).isEqualTo(launches);
    }

    @Test
    void eachJvmThatUsesCudaGetsAnExactProfileAndTheCommandKeepsItsStreamsAndStatus() throws Exception {
        Command.Result result = record(
                List.of(),
                List.of(
                        "sh",
                        "-c",
                        script("launch:a:5") + "; printf x | " + script("echo") + "; "
                                + script("launch:b:7", "exit:3")));

        assertThat(result.status()).as(result.output()).isEqualTo(3);
        assertThat(result.output()).contains("read x", "2 JVMs recorded").doesNotContain("WARNING");
        assertThat(folder().resolve("profiles").toFile().list()).hasSize(2);
        assertWhole(profile(".json"), 5);
        assertWhole(profile("-2.json"), 7);
        assertThat(folder().resolve("index.html"))
                .content()
                .contains("PlainProgram #2")
                .doesNotContain("All 2 processes");

        Path before = Files.move(folder(), temporary.resolve("before"));
        record(List.of(), List.of("sh", "-c", script("launch:a:5") + "; " + script("launch:b:9")))
                .succeeded();
        assertThat(warpgauge("compare", before, before).run().succeeded().output())
                .isNotBlank();
        assertThat(warpgauge("compare", before, folder()).run().status()).isEqualTo(1);
    }

    /** The second JVM starts when the first has launched, and the first ends after it. */
    @Test
    void jvmsThatRanTogetherShareAnAxis() throws Exception {
        String pipe = Shell.quoted(temporary.resolve("pipe"));
        String both = "mkfifo %1$s; (printf x; cat %1$s) | %2$s | (read line; %3$s; printf y >%1$s; cat)"
                .formatted(pipe, script("launch:a:5", "echo", "echo"), script("launch:b:7"));

        record(List.of(), List.of("sh", "-c", both)).succeeded();

        assertThat(folder().resolve("index.html")).content().contains("All 2 processes");
    }

    @Test
    void sigtermReachesTheProgramAndNothingIsLost() throws Exception {
        Command.Result result = record(List.of(), program("launch:k:11", "term"));

        assertThat(result.status()).as(result.output()).isEqualTo(143);
        assertWhole(profile(".json"), 11);
    }

    @Test
    void aKilledJvmLeavesWhatItHadAsIncomplete() throws Exception {
        assertThat(record(List.of(), program("launch:k:4", "saved:" + folder(), "kill"))
                        .status())
                .isEqualTo(137);

        assertThat(profile(".json").launchCount().get()).isEqualTo(4);
        assertThat(profile(".json").isComplete()).isFalse();
        assertThat(profile(".json").warnings()).anyMatch(warning -> warning.contains("was killed or crashed"));
    }

    @Test
    void theTimeBeforeTheFirstRecordIsPartOfTheWindow() throws Exception {
        record(List.of(), program("sleep:2500", "launch:k:3")).succeeded();

        assertWhole(profile(".json"), 3);
        assertThat(profile(".json").window().get()).isGreaterThan(Duration.ofMillis(2500));
        assertThat(profile(".json").data().window().size()).isEqualTo(1);
    }

    @Test
    void aKilledJvmThatNeverUsedCudaLeavesNoProfile() throws Exception {
        assertThat(record(List.of(), program("sleep:2500", "kill")).output())
                .contains("had saved no GPU work", "No JVM did GPU work");
        assertThat(folder()).isEmptyDirectory();
    }

    @Test
    void aRangeOrAStretchOfTimeIsKeptAndEachRecordingReplacesTheLast() throws Exception {
        record(List.of("--range", "step"), program("launch:k:2", "push:step", "launch:k:3", "pop", "launch:k:4"))
                .succeeded();
        assertWhole(profile(".json"), 3);

        record(
                        List.of("--skip", "1ms", "--duration", "3s"),
                        program("sleep:5", "launch:k:6", "sleep:3100", "launch:k:8"))
                .succeeded();
        assertWhole(profile(".json"), 6);

        assertThat(record(List.of("--skip", "1h"), program("launch:k:2"))
                        .succeeded()
                        .output())
                .contains("No JVM did GPU work");
        assertThat(folder().resolve("profiles")).isEmptyDirectory();
        assertWhole(GpuProfile.read(folder().resolve("earlier/" + KEY + ".json")), 6);
    }

    @Test
    void aProgramWithFarMoreRecordsThanItsHeapHoldsIsWholeAndGzipped() throws Exception {
        List<String> small = new ArrayList<>(program("launch:k:300000"));
        small.add(1, "-Xmx16m");

        record(List.of(), small).succeeded();

        assertWhole(profile(".json.gz"), 300_000);
        assertThat(Files.size(folder().resolve("profiles/" + KEY + ".json.gz"))).isLessThan(300_000 * 40);
    }

    @Test
    void theAgentWorksAloneAndRefusesBadOptionsInOneLine() throws Exception {
        String agent =
                "-javaagent:" + Inputs.checkout().resolve("cli/target/warpgauge-agent.jar") + "=output=" + temporary;

        Command.of(program("launch:k:5"))
                .with("JAVA_TOOL_OPTIONS", agent)
                .onSimulator("")
                .run()
                .succeeded()
                .sound();
        Command.Result noGpu = Command.of(program())
                .with("JAVA_TOOL_OPTIONS", agent)
                .withoutDriver()
                .run()
                .succeeded();
        Command.Result wrong = Command.of(program())
                .with("JAVA_TOOL_OPTIONS", agent + ",skip=5")
                .run();

        assertThat(temporary.toFile().list()).containsExactly("profiles");
        assertWhole(GpuProfile.read(temporary.resolve("profiles/" + KEY + ".json")), 5);
        assertThat(noGpu.output()).contains("GPU work is not being recorded");
        assertThat(wrong.status()).isEqualTo(2);
        assertThat(wrong.output()).contains("warpgauge: The agent's skip must be a time such as");
    }

    @Test
    void aProgramCanStillSizeTheCommonPool() throws Exception {
        assertThat(record(List.of(), program("launch:k:1", "sleep:1200", "pool:7"))
                        .succeeded()
                        .output())
                .contains("parallelism 7");
    }

    @Test
    void aSecurityManagerLeavesTheProgramRunningAndIsNamed() throws Exception {
        List<String> guarded = new ArrayList<>(program());
        guarded.add(1, "-Djava.security.manager");

        assertThat(record(List.of(), guarded).succeeded().output()).contains("its security manager refuses");
    }

    @ParameterizedTest
    @CsvSource({"java.base, 2, lacks the module java.instrument", "java.instrument, 0, 1 JVM recorded"})
    void aRuntimeThatLacksAModuleIsNamed(String module, int status, String words) throws Exception {
        Path runtime = temporary.resolve("runtime");
        Command.of(
                        Path.of(System.getProperty("java.home"), "bin", "jlink"),
                        "--add-modules",
                        module,
                        "--output",
                        runtime)
                .run()
                .succeeded();
        List<String> command = new ArrayList<>(program("launch:k:3"));
        command.set(0, runtime.resolve("bin/java").toString());
        Command.Result result = record(List.of(), command);

        assertThat(result.output()).contains(words);
        assertThat(result.status()).isEqualTo(status);
    }

    public static final class OpensASession {
        public static void main(String[] none) {
            Simulator.launch("before", 1000, 1);
            try (GpuSession gpu = GpuSession.open()) {
                assertWhole(gpu.measure(() -> Simulator.launch("inside", 1000, 2)), 2);
            }
        }
    }

    public static final class Parent {
        private static void run(GpuSession gpu, List<String> command) throws Exception {
            gpu.include(new ProcessBuilder(command).inheritIO()).start().waitFor();
        }

        public static void main(String[] none) throws Exception {
            try (GpuSession gpu = GpuSession.open()) {
                GpuProfile both = gpu.measure(() -> {
                    Simulator.launch("k", 1000, 1);
                    run(gpu, program("push:step", "launch:k:5", "pop"));
                    run(gpu, program("launch:k:7"));
                });
                assertWhole(both, 13);
                assertWhole(both.range("step"), 5);
                assertWhole(gpu.measure(() -> run(gpu, List.of(program().get(0), OpensASession.class.getName()))), 3);
                assertWhole(gpu.profile(), 16);
                assertThatThrownBy(() -> gpu.repeat(() -> Simulator.launch("k", 1000, 1)))
                        .hasMessageContaining("child JVMs");
                assertThat(gpu.measure(() -> run(gpu, program("launch:k:1", "kill")))
                                .isComplete())
                        .isFalse();
            }
        }
    }

    @Test
    void aSessionIncludesItsChildJvmsWhichShareItsTurn() throws Exception {
        Command.java(Parent.class.getName())
                .with("WARPGAUGE_LOCK_TIMEOUT_SECONDS", 1)
                .onSimulator("")
                .run()
                .succeeded()
                .sound();
    }

    @Test
    void aSessionStillWorksInARecordedJvm() throws Exception {
        record(List.of(), List.of(program().get(0), OpensASession.class.getName()))
                .succeeded();

        assertWhole(
                GpuProfile.read(
                        WholeFiles.under(folder().resolve("profiles"), 1).get(0)),
                3);
    }
}
