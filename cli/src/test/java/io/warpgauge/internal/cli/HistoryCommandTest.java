package io.warpgauge.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.internal.history.HistoryFile;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.settings.RunScope;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandTest {
    private static final Path FIXTURE = Inputs.checkout().resolve("cli/src/test/resources/history-v1.jsonl");

    @TempDir
    Path folder;

    private Path history;
    private Path output;

    @BeforeEach
    void name() {
        history = folder.resolve("gpu/history.jsonl");
        output = folder.resolve("output");
    }

    private void run(String commit, String test, Profiles work) throws IOException {
        Settings settings = Settings.load(Map.of("warpgauge.commit", commit, "warpgauge.branch", "main"));
        RunScope scope = RunScope.open(() -> settings);
        try (scope) {
            GpuProfile profile = work.build();
            new OutputFolder(output).saveProfile(test, profile);
            new OutputFolder(output)
                    .save(new TestResult(test, test, TestResult.Status.PASSED, "", "", List.of()), null);
        }
    }

    private Invoked add() {
        return Invoked.with("history", "add", history, output);
    }

    /** Six large kernels, and one that is the smallest until it is ten times slower. Two have the same short name. */
    private static Profiles suite(boolean slowed) {
        Map<String, long[]> kernels = new HashMap<>();
        for (String name : List.of("a", "b", "c", "d", "void e<int>()", "void e<float>()")) {
            kernels.put(name, new long[] {50_001, 50_101, 50_201});
        }
        kernels.put("small", slowed ? new long[] {100_001, 100_101, 100_201} : new long[] {9910, 10_010, 10_110});
        return Profiles.ofDurations(kernels);
    }

    @Test
    void aStepIsPutDownToItsCommitAndAKernelThatOnlyNowMattersHasItsWholePast() throws IOException {
        for (int run = 0; run < 12; run++) {
            run("c" + run, "t", suite(run >= 7));
            assertThat(add().succeeded()).contains("Added c" + run, "1 test");
        }

        assertThat(Files.readAllLines(history)).hasSize(12).allMatch(line -> line.length() < 1000);
        assertThat(Invoked.with("history", "show", history).succeeded())
                .startsWith("12 runs of 1 test, from c0 to c11")
                .contains(
                        "small (grid 1x1x1, block 256x1x1): +900% in one step at c7, the run after c6 (10.01 us to 100.1 us)");
        JsonNode trend = Invoked.with("history", "show", history, "--json").json();
        assertThat(trend.at("/runs/7/branch").asText()).isEqualTo("main");
        assertThat(trend.at("/series/0/lines"))
                .filteredOn(line -> line.get("label").asText().startsWith("small"))
                .singleElement()
                .satisfies(line -> {
                    assertThat(line.get("points")).hasSize(12);
                    assertThat(line.at("/points/0"))
                            .as("Student's interval of three launches")
                            .hasToString("[0,10010,248]");
                });
        Path page = folder.resolve("page.html");
        Invoked.with("report", "--trend", history, output, "-o", page).succeeded();
        assertThat(Files.readString(page)).contains("in one step at c7", "[12,100101,248]");
        Invoked.with("report", history, "-o", page).wasRefused("--trend");
    }

    @Test
    void aRunIsAddedOnceAndWithoutOtherCommitsResultsOrIncompleteProfiles() throws IOException {
        run("old", "gone", suite(false));
        Path result = output.resolve("results/gone.json");
        Files.writeString(result, Files.readString(result).replaceFirst("\"epochMillis\":\\d+", "\"epochMillis\":1"));
        run("new", "t", suite(false));
        run("new", "lossy", suite(false).losing(3, "the buffers were full"));

        assertThat(add().succeeded())
                .contains("its result is from commit old", "the buffers were full", "Added new", "1 test");
        assertThat(add().succeeded()).contains("already has this run");
        assertThat(Files.readAllLines(history)).hasSize(1);
    }

    @Test
    void withoutACommitOnlyTheLastRunsResultsAreAdded() throws IOException {
        for (int run = 1; run <= 2; run++) {
            run("", "test" + run, suite(false));
            Path result = output.resolve("results/test" + run + ".json");
            ObjectNode json = (ObjectNode) new ObjectMapper().readTree(result.toFile());
            Files.writeString(
                    result,
                    json.put("commit", "")
                            .put("run", "run " + run)
                            .put("epochMillis", run)
                            .toString());
        }

        assertThat(add().succeeded()).contains("test1 is left out: its result is from an earlier run", "with 1 test");
        assertThat(Invoked.with("report", "--markdown", output).succeeded())
                .contains("This includes 1 result from earlier runs");
    }

    @Test
    void aRunWithNoTimesIsRefused() throws IOException {
        run("c", "t", Profiles.window(10));

        add().wasRefused("Nothing was added");
        assertThat(history).doesNotExist();
    }

    @Test
    void bothDashboardsGetEachTimeOfTheLastRunUnderItsOwnName() throws IOException {
        for (boolean slowed : new boolean[] {false, true}) {
            run("c" + slowed, "t", suite(slowed));
            add().succeeded();
        }
        JsonNode action = Invoked.with("history", "export", history, "--format", "github-action-benchmark")
                .json();
        JsonNode bencher = Invoked.with("history", "export", history, "--format", "bencher")
                .json();

        assertThat(action.findValuesAsText("name"))
                .as("seven kernels, GPU time and elapsed time")
                .hasSize(9)
                .containsExactlyElementsOf(
                        bencher.properties().stream().map(Map.Entry::getKey).toList());
        String name = action.findValuesAsText("name").stream()
                .filter(each -> each.contains("small"))
                .findFirst()
                .orElseThrow();
        assertThat(name).matches("made up on Made-up GPU: small .* #[0-9a-f]{6}");
        assertThat(action)
                .map(JsonNode::toString)
                .contains("{\"name\":\"" + name + "\",\"unit\":\"ns\",\"value\":100101,\"range\":\"± 248\"}");
        assertThat(bencher.get(name))
                .hasToString("{\"latency\":{\"value\":100101,\"lower_value\":99853,\"upper_value\":100349}}");
        Invoked.with("history", "export", history, "--format", "csv").wasRefused("github-action-benchmark or bencher");
    }

    @Test
    void theFirstVersionOpensHoweverAnEditorSavedIt() throws IOException {
        String shown = Invoked.with("history", "show", FIXTURE).succeeded();
        assertThat(shown)
                .contains("10 runs of 1 test", "saxpy (grid 4096x1x1, block 256x1x1): +20% in one step at 00000005");
        history = folder.resolve("edited.jsonl");
        run("c", "t", suite(false));

        Files.writeString(history, "\uFEFF" + Files.readString(FIXTURE).strip().replace("\n", "\r\n\r\n"));
        assertThat(Invoked.with("history", "show", history).succeeded()).isEqualTo(shown);
        add().succeeded();
        assertThat(Files.readAllLines(history))
                .filteredOn(line -> !line.isEmpty())
                .hasSize(11);

        Files.writeString(history, Files.readString(FIXTURE), UTF_16);
        assertThat(Invoked.with("history", "show", history).succeeded()).isEqualTo(shown);
        add().wasRefused("Save it as UTF-8");
    }

    @Test
    void aDamagedOrForeignFileIsNamedAndLeftAsItIs() throws IOException {
        history = folder.resolve("bad.jsonl");
        run("c", "t", suite(false));
        String good = Files.readAllLines(FIXTURE).get(0) + "\n";
        Map<String, String> bad = Map.of(
                good + "<<<<<<< HEAD\n" + good,
                "the markers of a merge conflict, from line 2",
                good + good.replace("\"tests\"", "\"tasts\""),
                "line 2 is damaged at /tests",
                good + good.replace(",200000,", ",-1,"),
                "line 2 is damaged at /tests/0/times/",
                good.replace("\"version\":1", "\"version\":2"),
                "Upgrade Warpgauge",
                "{\"name\":\"mine\"}",
                "line 1 is not a run");
        for (Map.Entry<String, String> each : bad.entrySet()) {
            Files.writeString(history, each.getKey());

            add().wasRefused("bad.jsonl", each.getValue());
            Invoked.with("history", "show", history).wasRefused("bad.jsonl", each.getValue());
            assertThat(Files.readString(history)).isEqualTo(each.getKey());
        }
    }

    @Test
    void aLineThatAnEarlierReleaseToreCostsOnlyItsOwnRun() throws IOException {
        history = folder.resolve("torn.jsonl");
        run("c", "t", suite(false));
        String good = Files.readAllLines(FIXTURE).get(0) + "\n";
        for (int length = 2; length < good.length() - 1; length++) {
            Files.writeString(history, good + good.substring(0, length) + "\n" + good + good.substring(0, length));
            assertThat(HistoryFile.read(history)).as("cut at %d", length).hasSize(2);
        }
        add().succeeded();
        assertThat(HistoryFile.read(history)).hasSize(3);
    }
}
