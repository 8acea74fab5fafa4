package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mishap must end with no crash, no hang, no false pass, no half-written file, and a message that names the cause. */
@Tag("slow")
class MishapTest {
    @TempDir
    Path folder;

    private Command junit(Class<?> scenarios, String... options) {
        return Command.java(
                        "-Xcheck:jni",
                        "-Dwarpgauge.outputDir=" + folder,
                        List.of(options),
                        JUnitRun.class.getName(),
                        scenarios.getName())
                .onSimulator("");
    }

    @AfterEach
    void everyFileIsWhole() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(file.toString()).doesNotEndWith(".partial");
                if (file.toString().endsWith(".json")) {
                    assertThat(new ObjectMapper().readTree(file.toFile())).isNotEmpty();
                }
            }
        }
    }

    @Test
    void whatHappensToAContextOrAThreadCostsOnlyItsOwnTest() throws Exception {
        assertThat(junit(Mishaps.OnTheGpu.class).run().succeeded().sound())
                .containsPattern("contextDestroyed FAILED .*\n.*at most 2, but it was 3")
                .containsPattern("deviceReset FAILED .*\n.*at most 4, but it was 5")
                .containsPattern("interrupted FAILED .*\n.*at most 2, but it was 3")
                .containsPattern("leftCapturing FAILED .*\n.*was capturing a graph")
                .containsPattern("stickyError FAILED .*\n.*CUDA_ERROR_ILLEGAL_ADDRESS")
                .contains("thenAllIsWell SUCCESSFUL");
    }

    @Test
    void aCuptiThatHangsWhileDecodingFailsTheTestAndLetsTheJvmExit() throws Exception {
        assertThat(junit(Mishaps.StuckInCupti.class, "-Dwarpgauge.syncTimeoutSeconds=1")
                        .run()
                        .succeeded()
                        .sound())
                .contains("stuck FAILED GPU recording broke down", "within 1 s");
    }

    @ParameterizedTest
    @CsvSource({"exit,0", "TERM,143"})
    void anExitWithWorkInFlightLeavesNoEarlierPassStanding(String how, int status) throws Exception {
        junit(Mishaps.Exits.class, "-Dhow=return").run().succeeded();
        assertThat(folder.resolve("results")).isNotEmptyDirectory();

        Command.Result result = junit(Mishaps.Exits.class, "-Dhow=" + how).run();

        assertThat(result.sound()).contains("The JVM is exiting while Exits.inFlight is being recorded");
        assertThat(result.status()).isEqualTo(status);
        assertThat(folder.resolve("results")).isEmptyDirectory();
        assertThat(folder.resolve("profiles")).isEmptyDirectory();
        assertThat(folder.resolve("index.html")).doesNotExist();
    }

    @Test
    void aForkThatIsKilledGivesUpTheGpu() throws Exception {
        FutureTask<Command.Result> killed = new FutureTask<>(junit(Mishaps.Killed.class)::run);
        new Thread(killed).start();

        assertThat(junit(Mishaps.Waiting.class).run().succeeded().sound())
                .contains("takesOver SUCCESSFUL", "ended while it held the GPU");
        assertThat(killed.get().status()).isEqualTo(137);
    }

    @Test
    void aSecondClassLoaderIsToldWhyAndTheFirstGoesOn() throws Exception {
        assertThat(Command.java("-Xcheck:jni", Mishaps.TwoLoaders.class.getName())
                        .onSimulator("")
                        .run()
                        .succeeded()
                        .sound())
                .contains(
                        "first 3 on [device 0",
                        "second absent (another class loader in this JVM has loaded Warpgauge",
                        "again 3 on [device 0");
    }

    /** The folder is a file system of its own, in a mount namespace that only this JVM has. */
    @ParameterizedTest
    @CsvSource({"size=16k,No space left on device", "ro,Read-only file system"})
    void aFolderThatCannotBeWrittenChangesNoVerdictButFailsAcceptance(String mountOption, String cause)
            throws Exception {
        Path unshare = Inputs.program("unshare");
        assumeTrue(
                Command.of(unshare, "-rm", "mount", "-t", "tmpfs", "none", folder)
                                .run()
                                .status()
                        == 0,
                "this user can't have a mount namespace");
        String script = "mount -t tmpfs -o " + mountOption
                + " none \"$0\" && \"$@\" && find \"$0\" -type f -printf 'left %P\\n'";

        String output = junit(
                        Mishaps.Large.class,
                        "-Dwarpgauge.accept=true",
                        "-Dwarpgauge.baselineDir=" + folder.resolve("baselines"))
                .under(unshare, "-rm", "sh", "-c", script, folder)
                .run()
                .succeeded()
                .sound();

        assertThat(output)
                .contains("within SUCCESSFUL", "over FAILED", "Set warpgauge.outputDir")
                .containsPattern("accepted FAILED Can't write .*" + cause)
                .doesNotContainPattern("left (.*partial|profiles|baselines)");
    }

    @Test
    void tenThousandWindowsAreExactAndLeaveNothingBehind() throws Exception {
        List<String> filesAndThreads = Command.java("-Xcheck:jni", "-Xmx32m", Mishaps.ManyWindows.class.getName())
                .onSimulator("")
                .run()
                .succeeded()
                .sound()
                .lines()
                .toList();

        assertThat(filesAndThreads).hasSize(2);
        for (int i = 0; i < 2; i++) {
            assertThat(Integer.parseInt(filesAndThreads.get(1).split(" ", -1)[i]))
                    .isLessThanOrEqualTo(Integer.parseInt(filesAndThreads.get(0).split(" ", -1)[i]) + 2);
        }
    }
}
