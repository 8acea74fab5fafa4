package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.harness.Command;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.history.HistoryFile;
import io.warpgauge.internal.history.Run;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each command that changes a user's files is killed at each of its changes, meets a full disk there, and runs beside itself. */
class WritersTest {
    private static final Path JAR = Inputs.checkout().resolve("cli/target/warpgauge.jar");

    @TempDir
    static Path tools;

    @TempDir
    Path folder;

    private interface Step {
        void run(Path in) throws Exception;
    }

    @BeforeAll
    static void buildTheMishap() throws Exception {
        Command.of(
                        "g++",
                        "-std=c++17",
                        "-shared",
                        "-fPIC",
                        "-w",
                        "-o",
                        tools.resolve("mishap.so"),
                        Inputs.checkout().resolve("testing/integration-tests/src/test/cpp/mishap.cpp"),
                        "-ldl")
                .run()
                .succeeded();
    }

    private static Command warpgauge(Object... arguments) {
        return Command.java(
                "-Xshare:auto",
                "-XX:+UseSerialGC",
                "-jar",
                JAR,
                Stream.of(arguments)
                        .flatMap(each -> each instanceof List<?> list ? list.stream() : Stream.of(each))
                        .toList());
    }

    /** Runs the command on a fresh folder for each point at which it changes something there, and then the check. */
    private void atEachPoint(String kind, Step prepare, Function<Path, Command> command, Step check) throws Exception {
        for (int point = 1; ; point++) {
            Path in = Files.createDirectory(folder.resolve("at" + point)).toRealPath();
            prepare.run(in);
            Command.Result result = command.apply(in)
                    .with("LD_PRELOAD", tools.resolve("mishap.so"))
                    .with("MISHAP_FOLDER", in)
                    .with("MISHAP_KIND", kind)
                    .with("MISHAP_AT", point)
                    .run();
            assertThat(result.output()).doesNotContain("Exception");
            if (!result.output().contains("mishap")) {
                result.succeeded();
                assertThat(point).isGreaterThan(2);
                return;
            }
            check.run(in);
        }
    }

    private static void atOnce(List<Command> commands) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        for (Future<Command.Result> each : pool.invokeAll(commands.stream()
                .<Callable<Command.Result>>map(command -> command::run)
                .toList())) {
            each.get().succeeded();
        }
        pool.shutdown();
    }

    private Path profile(int number) throws IOException {
        Path file = folder.resolve("run" + number).resolve("test.json");
        Profiles.steady("k", 20, 100_001 + number).build().write(file);
        return file;
    }

    private Path candidate(int number) throws IOException {
        Path output = folder.resolve("output" + number);
        BaselineJson.write(
                List.of(Baseline.of(GpuProfile.read(profile(number)).data())),
                output.resolve("candidates/T.one/gpu.json"));
        return output;
    }

    @ParameterizedTest
    @ValueSource(strings = {"kill", "full"})
    void aHistoryKeepsItsRuns(String kind) throws Exception {
        Path first = folder.resolve("first.jsonl");
        warpgauge("history", "add", first, profile(1), "--commit", "a").run().succeeded();
        Path second = profile(2);
        Function<Path, Command> add = in -> warpgauge("history", "add", in.resolve("h.jsonl"), second, "--commit", "b");
        atEachPoint(kind, in -> Files.copy(first, in.resolve("h.jsonl")), add, in -> {
            assertThat(HistoryFile.read(in.resolve("h.jsonl")))
                    .first()
                    .extracting(Run::commit)
                    .isEqualTo("a");
            add.apply(in).run().succeeded();
            assertThat(Files.readAllLines(in.resolve("h.jsonl"))).hasSize(2);
            assertThat(in.toFile().list()).containsExactly("h.jsonl");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"kill", "full"})
    void aBaselineKeepsItsRuns(String kind) throws Exception {
        Path first = candidate(1).resolve("candidates/T.one/gpu.json");
        Path second = candidate(2);
        Function<Path, Command> add = in -> warpgauge("accept", "--add", "--from", second, "--to", in);
        atEachPoint(
                kind,
                in -> Files.copy(
                        first, Files.createDirectory(in.resolve("T.one")).resolve("gpu.json")),
                add,
                in -> {
                    assertThat(BaselineJson.read(in.resolve("T.one/gpu.json")))
                            .startsWith(BaselineJson.read(first).get(0));
                    add.apply(in).run().succeeded();
                    assertThat(BaselineJson.read(in.resolve("T.one/gpu.json"))).hasSize(2);
                    assertThat(in.resolve("T.one").toFile().list()).containsExactly("gpu.json");
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"kill", "full"})
    void anExportIsTheOldOneOrTheWholeNewOne(String kind) throws Exception {
        Path input = profile(1);
        atEachPoint(
                kind,
                in -> Files.writeString(in.resolve("t.json"), "old"),
                in -> warpgauge("export", input, in.resolve("t.json")),
                in -> {
                    if (!Files.readString(in.resolve("t.json")).equals("old")) {
                        assertThat(GpuProfile.read(in.resolve("t.json"))
                                        .launchCount()
                                        .get())
                                .isEqualTo(20);
                    }
                });
    }

    private static Command record(Path in, String... steps) {
        return warpgauge("record", "-o", in, "--", RecordTest.program(steps)).onSimulator("");
    }

    private static List<Long> launchesIn(Path recording) throws IOException {
        return ProfileFiles.readAll(recording.resolve("profiles")).stream()
                .map(data -> GpuProfile.fromData(data).launchCount().get())
                .toList();
    }

    /** The recorder dies first, and leaves its program's spool to be finished. */
    @ParameterizedTest
    @ValueSource(strings = {"kill", "full"})
    void finishingARecordingCanBeDoneAgain(String kind) throws Exception {
        Path interrupted = folder.resolve("interrupted");
        record(interrupted, "launch:k:3").run().succeeded();
        String script = RecordTest.script("launch:k:5") + "; kill -9 $PPID";
        warpgauge("record", "-o", interrupted, "--", "sh", "-c", script)
                .onSimulator("")
                .run();
        Function<Path, Command> finish = in -> warpgauge("record", "-o", in);
        atEachPoint(
                kind, in -> Command.of("cp", "-a", interrupted + "/.", in).run().succeeded(), finish, in -> {
                    assertThat(launchesIn(in)).hasSize(1);
                    if (launchesIn(in).contains(3L)
                            || Command.of("find", in, "-name", "*.parts")
                                    .run()
                                    .output()
                                    .contains(".parts")) {
                        finish.apply(in).run().succeeded();
                    }
                    assertThat(launchesIn(in)).containsExactly(5L);
                });
    }

    @Test
    void twinsAllHaveTheirRunsKeptAndNoneTwice() throws Exception {
        List<Command> commands = new ArrayList<>();
        for (int number : List.of(1, 2, 3, 4, 4)) {
            commands.add(warpgauge("accept", "--add", "--from", candidate(number), "--to", folder.resolve("base")));
            commands.add(
                    warpgauge("history", "add", folder.resolve("h.jsonl"), profile(number), "--commit", "c" + number));
        }
        atOnce(commands);

        assertThat(BaselineJson.read(folder.resolve("base/T.one/gpu.json"))).hasSize(4);
        assertThat(HistoryFile.read(folder.resolve("h.jsonl"))).hasSize(4);
    }

    @Test
    void twinRecordersMakeOneRecordingInPlaceOfTheLast() throws Exception {
        record(folder, "launch:k:7").run().succeeded();
        Path met = Files.createDirectory(folder.resolve("met"));
        atOnce(List.of(
                record(folder, "launch:k:2000", "meet:" + met),
                record(folder, "launch:k:1500", "meet:" + met, "sleep:2000", "launch:k:1500")));

        assertThat(launchesIn(folder)).containsExactlyInAnyOrder(2000L, 3000L);
    }

    @Test
    void aRecordingTouchesNoFileOfTheUsersAndOutlivesACommandThatFails() throws Exception {
        Files.writeString(folder.resolve("index.html"), "my site");
        assertThat(record(folder, "launch:k:7").run().succeeded().output()).contains("warpgauge.html");
        Files.copy(WholeFiles.under(folder.resolve("profiles"), 1).get(0), folder.resolve("profiles/jvm-before.json"));

        assertThat(warpgauge("record", "-o", folder, "--", "jaav").run().status())
                .isEqualTo(2);
        assertThat(record(folder, "exit:3").run().status()).isEqualTo(3);
        assertThat(launchesIn(folder)).containsExactly(7L, 7L);

        record(folder, "launch:k:9").run().succeeded();
        assertThat(launchesIn(folder)).containsExactly(7L, 9L);
        assertThat(folder.resolve("index.html")).hasContent("my site");
    }
}
