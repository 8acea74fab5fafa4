package io.warpgauge.page;

import static io.warpgauge.page.Pages.GPU;
import static io.warpgauge.page.Pages.THREAD;
import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuProfile;
import io.warpgauge.analysis.LateSenders;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.recording.JoinedParts;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.Trace;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several ranks or executors on one axis. */
class RanksTest {
    @RegisterExtension
    final Reader reader = new Reader();

    @TempDir
    Path folder;

    private static final String COLLECTIVE = "ncclKernel_AllReduce";

    /** Returns a process whose clock starts late, with one kernel between two times of the common clock. */
    private static ProfileData process(String rank, long clockMillis, String kernel, long startMillis, long endMillis) {
        ProfileData data = Pages.kernel(
                        Profiles.window((100 - clockMillis) * MS)
                                .call("cuLaunchKernel", 1, 0, 1000)
                                .causing(),
                        kernel,
                        (startMillis - clockMillis) * MS,
                        (endMillis - clockMillis) * MS)
                .build()
                .data();
        return data.withOrigin(new Origin(
                "process" + rank + clockMillis,
                Origin.LIVE,
                false,
                1_700_000_000_000_000_000L + clockMillis * MS,
                rank.isEmpty() ? Map.of() : Map.of(Origin.RANK, rank)));
    }

    private Path write(String name, ProfileData data) throws IOException {
        GpuProfile.fromData(data).write(folder.resolve(name));
        return folder.resolve(name);
    }

    @Test
    void ranksShareAnAxisWhateverTheirClocks() throws IOException {
        reader.open(Pages.of(
                folder,
                write("a.json", process("4", 10, COLLECTIVE, 20, 90)),
                write("b.json", process("2", 0, COLLECTIVE, 70, 90)),
                write("c.json", process("9", 5, COLLECTIVE, 60, 90))));

        assertThat(reader.text("header")).endsWith("3 recorded");
        assertThat(reader.text(".late"))
                .isEqualTo("rank 2 was waited for most: 60 ms of the 60 ms that all spent waiting at 1 collective.");
        assertThat(reader.point(reader.at("rank 4: Waiting", 0.5)))
                .startsWith("Waiting for rank 2 at " + COLLECTIVE + " · 50 ms at 20 ms");
        assertThat(reader.point(reader.at("rank 9: Waiting", 0.65))).contains("10 ms at 60 ms");
        assertThat(reader.point(reader.at("rank 2: GPU 0", 0.8))).contains("20 ms at 70 ms");
        assertThat(reader.point(reader.at("rank 4: GPU 0", 0.07))).startsWith("Not measured");
        assertThat(reader.point(reader.at("rank 9: GPU 0", 0.07))).startsWith("Nothing");
        reader.click("Who was waited for", "rank 4 waited 50 ms");
        assertThat(reader.text(".stretch span")).startsWith("50 ms from 20 ms to 70 ms.");
        reader.click("Who was waited for", "rank 2");
        assertThat(reader.text("main")).contains("b.json", "Critical path");
    }

    @Test
    void eightRealRanksWaitAsLongAsAnalyzeSays() throws IOException {
        Path ranks = Inputs.recording("kineto/v100_dlrm_8_ranks");
        LateSenders late = LateSenders.of(Trace.read(ranks));

        reader.open(Pages.of(folder, ranks));

        assertThat(reader.text("h2")).isEqualTo("All 8 ranks");
        assertThat(reader.text(".late"))
                .startsWith("rank 7 was waited for most")
                .endsWith("of the " + Units.time(late.totalWait().get()) + " that all spent waiting at 8 collectives.");
        assertThat(reader.texts(".lanes .labels div").stream().filter(label -> label.contains("GPU")))
                .hasSize(8);
    }

    @Test
    void theRanksOfOneExportEachHaveAPage() throws IOException {
        reader.open(Pages.of(folder, Inputs.checkout().resolve("cli/src/test/resources/cases/nsys_two_ranks.sqlite")));

        assertThat(reader.text(".late")).contains("was waited for most: 5 ms of the 5 ms");
        reader.find("tbody tr:last-child a").click();
        assertThat(reader.find("nav a:last-child").getDomAttribute("aria-current"))
                .isEqualTo("page");
    }

    @Test
    void aStagesExecutorsHaveTheirOwnLanesAndTheLastIsNamed() throws IOException {
        JoinedParts stage = new JoinedParts();
        stage.add("executor 3", process("", 0, "quick", 10, 30));
        stage.add("executor 1", process("", 5, "slow", 10, 80));
        reader.open(Pages.of(folder, GpuProfile.fromData(stage.take(Origin.live("stage 0", false, Map.of())))));

        assertThat(reader.texts(".lanes .labels div"))
                .containsExactly(
                        "executor 3: " + GPU,
                        "executor 3: Waiting",
                        "executor 1: " + GPU,
                        "executor 3: " + THREAD,
                        "executor 1: " + THREAD);
        assertThat(reader.text(".late")).startsWith("executor 1 was waited for most: 50 ms of the 50 ms");
        assertThat(reader.point(reader.at("executor 3: Waiting", 0.5)))
                .startsWith("Waiting for executor 1 at the end of the work · 50 ms at 30 ms");
        assertThat(reader.point(reader.at("executor 1: " + GPU, 0.5)))
                .contains("slow", "all of it on the critical path");
    }

    private static ProfileData named(String name, ProfileData data) {
        return data.withOrigin(
                new Origin(name, Origin.LIVE, false, data.origin().epochOffsetNanos(), Map.of()));
    }

    private static void save(Path root, String key, ProfileData data) throws IOException {
        OutputFolder output = new OutputFolder(root);
        output.saveProfile(key, GpuProfile.fromData(data));
        output.saveRecorded(key, GpuProfile.fromData(data), "");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theJvmsOfARecordingShareAnAxisWithoutTheFoldersOtherResults(boolean byReport) throws IOException {
        Path recording = folder.resolve("recording");
        save(recording, "jvm-Main", named("Main", process("", 0, "quick", 10, 30)));
        save(recording, "jvm-Main-2", named("Main #2", process("", 5, "slow", 10, 80)));
        save(recording, "stage-0", named("stage 0", process("", 0, "other", 10, 95)));
        OutputFolder output = new OutputFolder(recording);
        output.writePageWithJvmsJoined();

        reader.open(byReport ? Pages.of(folder, recording) : output.page());

        assertThat(reader.text("h2")).isEqualTo("All 2 processes");
        assertThat(reader.text(".late")).startsWith("Main #2 was waited for most: 50 ms of the 50 ms");
        reader.click("Who was waited for", "Main #2");
        assertThat(reader.text("main")).contains("Critical path", "slow").doesNotContain("quick");
    }

    @Test
    void oneProgramOnTwoMachinesIsToldApartByItsFolders() throws IOException {
        save(folder.resolve("a"), "jvm-Main", named("Main", process("", 0, "quick", 10, 30)));
        save(folder.resolve("b"), "jvm-Main", named("Main", process("", 5, "slow", 10, 80)));
        String late = "Main in " + folder.resolve("b");

        reader.open(Pages.of(folder, folder.resolve("a"), folder.resolve("b")));

        assertThat(reader.text(".late")).startsWith(late + " was waited for most");
        reader.click("Who was waited for", late);
        assertThat(reader.text("main")).contains("Critical path", "slow").doesNotContain("quick");
    }

    @Test
    void ranksOfOneNameEachLeadToTheirOwnView() throws IOException {
        Path ranks = Files.createDirectory(folder.resolve("ranks"));
        for (String rank : List.of("0", "1")) {
            ProfileData data = process(rank, 0, "kernelOf" + rank, 10, 30);
            Origin origin = new Origin("Main", Origin.LIVE, false, 0, Map.of(Origin.RANK, rank));
            write("ranks/" + rank + ".json", data.withOrigin(origin));
        }
        reader.open(Pages.of(folder, ranks));

        reader.click("Who was waited for", "rank 1");

        assertThat(reader.text("main")).contains("kernelOf1").doesNotContain("kernelOf0");
    }

    @Test
    void recordingsOfDifferentTimesAreNoRanks() throws IOException {
        ProfileData before = process("", 0, "k", 10, 30);
        ProfileData after =
                before.withOrigin(new Origin("after", Origin.LIVE, false, 1_800_000_000_000_000_000L, Map.of()));

        reader.open(Pages.of(folder, write("before.json", before), write("after.json", after)));

        assertThat(reader.texts("nav a")).hasSize(2);
    }
}
