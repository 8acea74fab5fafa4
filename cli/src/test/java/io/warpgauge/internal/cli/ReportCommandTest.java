package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.compare.Comparison;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
    @TempDir
    Path folder;

    @Test
    void markdownMergesMachinesAndKeepsNamesText() throws IOException {
        Comparison slower = Comparison.of(
                Profiles.steady("k", 20, 1001).build(),
                Profiles.steady("k", 20, 1301).build());
        new OutputFolder(folder.resolve("all/a"))
                .save(
                        new TestResult(
                                "t",
                                "sum<a|b> `x` @me",
                                TestResult.Status.FAILED,
                                "slow\nmore",
                                "GPU",
                                List.of(slower)),
                        null);
        new OutputFolder(folder.resolve("all/b"))
                .save(new TestResult("t", "fine", TestResult.Status.PASSED, "", "GPU", List.of()), null);

        assertThat(Invoked.with("report", "--markdown", folder.resolve("all")).succeeded())
                .startsWith("## GPU tests: 1 failed, 1 passed")
                .contains(
                        "| sum&lt;a\\|b&gt; \\`x\\` @&#8203;me | failed | GPU | slow |",
                        "| 1.001 us | 1.301 us | +30% |");
    }

    @Test
    void aVeryLongMessageKeepsItsNextStep() throws IOException {
        new OutputFolder(folder)
                .save(
                        new TestResult(
                                "t",
                                "t",
                                TestResult.Status.FAILED,
                                "Slow" + "x".repeat(29_990) + "Accept",
                                "",
                                List.of()),
                        null);

        assertThat(Files.readString(folder.resolve("results/t.json")))
                .contains("\"Slowx", "[10,000 characters left out]", "xAccept\"");
    }

    @Test
    void aResultOfTheFirstVersionOpens() throws IOException {
        Path file = Files.createDirectory(folder.resolve("results")).resolve("t.json");
        Files.copy(Inputs.checkout().resolve("cli/src/test/resources/result-v1.json"), file);

        assertThat(Invoked.with("report", "--markdown", folder).succeeded())
                .contains("| GateTest.stepIsNoSlower | failed | Simulated GPU |", "| 200 us | 240 us | +20% |");

        Files.writeString(file, Files.readString(file).replace("\"version\":1", "\"version\":2"));
        Invoked.with("report", "--markdown", folder).wasRefused("t.json", "Upgrade Warpgauge");
    }

    @Test
    void aDamagedProfileLeavesTheOldPage() throws IOException {
        OutputFolder output = new OutputFolder(folder);
        output.save(new TestResult("t", "t", TestResult.Status.PASSED, "", "", List.of()), null);
        Files.createDirectory(folder.resolve("profiles"));
        Files.writeString(output.profileFile("t"), "{\"format\":\"warpgauge-profile\"");
        Path page = Files.writeString(output.page(), "old");

        Invoked.with("report", folder, "-o", page).wasRefused("t.json", "truncated");
        assertThat(page).hasContent("old");
        Invoked.with("report", folder.resolve("absent")).wasRefused("no such file");
    }

    @Test
    void anEmptyResultIsAnError(@TempDir Path machine) throws IOException {
        Files.writeString(Files.createDirectory(machine.resolve("results")).resolve("a.json"), "");

        Invoked.with("report", machine, "--markdown").wasRefused("a.json", "not a Warpgauge result");
    }
}
