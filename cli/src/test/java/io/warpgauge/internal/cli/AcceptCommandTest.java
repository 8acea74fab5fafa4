package io.warpgauge.internal.cli;

import static io.warpgauge.testing.Profiles.steady;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AcceptCommandTest {
    @TempDir
    Path project;

    private Path output(String module) {
        return project.resolve(module).resolve("target/warpgauge");
    }

    private Path baseline(String module, String test) {
        return project.resolve(module)
                .resolve("src/test/gpu-baselines")
                .resolve(test)
                .resolve("gpu.json");
    }

    /** Leaves what one run of these tests would, each with one kernel of this duration. */
    private void run(String module, long micros, String... tests) throws IOException {
        String run = "run-" + System.nanoTime();
        write(output(module).resolve("checks/last-run.txt"), run + "\n0\n");
        for (String test : tests) {
            ProfileData data = steady("k", 20, 1000 * micros + 1).build().data();
            Baseline summed = Baseline.of(new ProfileData(
                    new Origin(test, Origin.LIVE, false, 0, Map.of()),
                    List.of(new DeviceFacts(0, "GPU", "", Map.of())),
                    data.window(),
                    data.tables(),
                    data.missing(),
                    data.losses(),
                    data.clock()));
            BaselineJson.write(
                    List.of(summed),
                    output(module).resolve("candidates").resolve(test).resolve("gpu.json"));
            write(
                    output(module).resolve("checks").resolve(test + ".json"),
                    Files.readString(Inputs.checkout().resolve("cli/src/test/resources/check-v1.json"))
                            .replace("maven-1-1", run)
                            .replace("SolverTest.converges", test));
        }
    }

    private static void write(Path file, String text) throws IOException {
        WholeFiles.write(file, output -> output.write(text.getBytes(UTF_8)));
    }

    private String accept(String module, Object... options) {
        return Invoked.with(Stream.concat(Stream.of("accept", "--from", output(module)), Arrays.stream(options))
                        .toArray())
                .succeeded();
    }

    @Test
    void itShowsOldAndNewValuesAndADryRunChangesNothing() throws IOException {
        run("a", 100, "T.one");
        assertThat(accept("a", "--dry-run")).startsWith("Would accept " + baseline("a", "T.one"));
        assertThat(baseline("a", "T.one")).doesNotExist();

        accept("a");
        run("a", 120, "T.one");
        assertThat(accept("a"))
                .contains("Accepted", "total GPU time went from 2 ms to 2.4 ms (+20%)", "went from 100 us to 120 us");
    }

    @Test
    void anUnchangedBaselineIsLeftAloneUnlessARunIsAddedOrItIsForced() throws IOException {
        run("a", 100, "T.one");
        accept("a");
        String before = Files.readString(baseline("a", "T.one"));
        run("a", 104, "T.one");

        assertThat(accept("a")).startsWith("Left alone");
        assertThat(baseline("a", "T.one")).hasContent(before);
        assertThat(accept("a", "--add")).contains("it had 1 run, and now has 2");
        assertThat(BaselineJson.read(baseline("a", "T.one"))).hasSize(2);
        accept("a", "--force");
        assertThat(BaselineJson.read(baseline("a", "T.one"))).hasSize(1);
    }

    @Test
    void recordingWhatIsMissingAcceptsNoRegression() throws IOException {
        run("a", 100, "T.one");
        accept("a");
        run("a", 200, "T.one", "T.two");

        assertThat(accept("a", "--missing"))
                .contains("Left alone " + baseline("a", "T.one"), "Accepted " + baseline("a", "T.two"));
    }

    @Test
    void atAProjectsRootEachModulesBaselinesGoWhereItsTestsLook() throws IOException {
        run("a", 100, "T.one");
        run("group/b", 100, "U.two");
        List<Path> folders = new ArrayList<>();
        for (LastOutput module : LastOutput.under(project)) {
            folders.add(module.baselines(module.fresh.get(0).note(), Path.of("unused")));
        }

        assertThat(folders)
                .containsExactly(
                        project.resolve("a/src/test/gpu-baselines"), project.resolve("group/b/src/test/gpu-baselines"));

        write(output("a").resolve("checks/last-run.txt"), "maven-1-1\n1\n");
        write(output("group/b").resolve("checks/last-run.txt"), "maven-2-2\n2\n");
        assertThat(LastOutput.under(project))
                .as("after a build of one module")
                .extracting(module -> module.output)
                .containsExactly(output("group/b"));
    }

    @Test
    void onlyABaselineWhoseTestIsGoneOrPassedWithoutItIsAnOrphan() throws IOException {
        run("a", 100, "T.checked", "T.notRun", "T.deleted", "T.noLongerGated", "T.skipped");
        accept("a");
        write(project.resolve("a/src/test/java/T.java"), "class T { checked notRun noLongerGated skipped }");
        run("a", 100, "T.checked");
        passed("T.noLongerGated", "T.noLongerGated", "passed");
        passed("T.skipped", "T.skipped", "skipped");
        assertThat(accept("a", "--orphans").lines())
                .containsExactly("Orphan " + baseline("a", "T.deleted"), "Orphan " + baseline("a", "T.noLongerGated"));
        accept("a", "--prune", "--dry-run");
        assertThat(baseline("a", "T.deleted")).exists();
        accept("a", "--prune");
        assertThat(project.resolve("a/src/test/gpu-baselines").toFile().list())
                .containsOnly("T.checked", "T.notRun", "T.skipped");
    }

    private void passed(String key, String name, String status) throws IOException {
        write(
                output("a").resolve("results/" + key + ".json"),
                "{\"name\": \"%s\", \"status\": \"%s\", \"gpu\": \"GPU\", \"epochMillis\": 1}".formatted(name, status));
    }

    private void store(String folder, String name) throws IOException {
        run("b", 100, name);
        Files.move(
                output("b").resolve("candidates").resolve(name).resolve("gpu.json"),
                Files.createDirectories(baseline("a", folder).getParent()).resolve("gpu.json"));
    }

    @Test
    void pruningSparesANamesakeAnotherSourceSetAndACaseThatDidNotRun() throws IOException {
        store("x.fp32.Gemm.fast-1", "Gemm.fast");
        store("x.slow.Whole.runs-2", "Whole.runs");
        store("x.fp16.Gemm.sized-big-3", "Gemm.sized [2] big");
        write(project.resolve("a/src/test/java/Gemm16.java"), "package x.fp16; class Gemm { fast sized }");
        write(project.resolve("a/src/test/java/Gemm32.java"), "package x.fp32; class Gemm { fast }");
        write(project.resolve("a/src/integrationTest/java/Whole.java"), "package x.slow; class Whole { runs }");
        run("a", 100, "x.fp16.Gemm.fast-4");
        passed("x.fp16.Gemm.fast-4", "Gemm.fast", "passed");
        passed("x.fp16.Gemm.sized-1-5", "Gemm.sized [1] small", "passed");

        assertThat(accept("a", "--prune").lines())
                .singleElement()
                .asString()
                .contains("Perhaps an orphan", "sized-big");
        assertThat(project.resolve("a/src/test/gpu-baselines").toFile().list()).hasSize(3);
        accept("a", "--prune", "--force");
        assertThat(project.resolve("a/src/test/gpu-baselines").toFile().list())
                .containsOnly("x.fp32.Gemm.fast-1", "x.slow.Whole.runs-2");
    }

    @Test
    void aMergeConflictInABaselineIsNamed() throws IOException {
        run("a", 100, "T.one");
        accept("a");
        write(
                baseline("a", "T.one"),
                Files.readString(baseline("a", "T.one")).replace("\"runs\"", "\n<<<<<<< HEAD\n\"runs\""));

        Invoked.with("accept", "--from", output("a"), "--add").wasRefused("markers of a merge conflict");
        Invoked.with("compare", baseline("a", "T.one"), baseline("a", "T.one"))
                .wasRefused("markers of a merge conflict");
    }

    @Test
    void aNoteCannotSendABaselineOutOfItsFolder() throws IOException {
        run("a", 100, "T.one");
        Path note = output("a").resolve("checks/T.one.json");
        Files.writeString(note, Files.readString(note).replace("\"T.one\"", "\"../elsewhere\""));

        Invoked.with("accept", "--from", output("a")).wasRefused("T.one.json", "not a note of a check");
    }

    @Test
    void aBaselineThatIsAnLfsPointerFailsAComparison() throws IOException {
        run("a", 100, "T.one", "T.two");
        accept("a");
        Files.writeString(baseline("a", "T.two"), "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
        Invoked compared = Invoked.with("compare", project.resolve("a/src/test/gpu-baselines"), output("a"));

        assertThat(compared.status()).isEqualTo(2);
        assertThat(compared.err()).contains("T.two", "Git LFS pointer");
    }

    @Test
    void aRunThatIsFarFromTheRestIsNotAddedAndNorAreThoseBesideIt() throws IOException {
        run("", 100, "T.one");
        accept("");
        String before = Files.readString(baseline("", "T.one"));
        run("", 200, "T.new", "T.one");

        Invoked.with("accept", "--from", output(""), "--add").wasRefused("it isn't like the others", "+100%");
        assertThat(baseline("", "T.one")).hasContent(before);
        assertThat(baseline("", "T.new")).doesNotExist();
    }

    @Test
    void pruningSparesAnOverloadAndATestBehindALink() throws IOException {
        store("x.y.A.over-1", "A.over");
        store("x.y.Linked.runs-2", "Linked.runs");
        write(project.resolve("a/src/test/java/A.java"), "package x.y; class A { over }");
        write(project.resolve("common/Linked.java"), "package x.y; class Linked { runs }");
        Files.createSymbolicLink(project.resolve("a/src/more"), project.resolve("common"));
        Files.createSymbolicLink(project.resolve("a/src/loop"), project.resolve("a"));
        run("a", 100, "x.y.A.over-3");
        passed("x.y.A.over-3", "A.over", "passed");

        assertThat(accept("a", "--prune").lines())
                .singleElement()
                .asString()
                .contains("Perhaps an orphan", "other parameters");
        assertThat(project.resolve("a/src/test/gpu-baselines").toFile().list()).hasSize(2);
    }
}
