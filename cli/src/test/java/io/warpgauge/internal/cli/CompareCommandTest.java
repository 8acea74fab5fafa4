package io.warpgauge.internal.cli;

import static io.warpgauge.testing.Profiles.steady;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
    @TempDir
    Path folder;

    private Path save(String name, Profiles profile) throws IOException {
        profile.build().write(folder.resolve(name));
        return folder.resolve(name);
    }

    private void saveBaseline(String name, Profiles profile) throws IOException {
        BaselineJson.write(List.of(Baseline.of(profile.build().data())), folder.resolve(name));
    }

    @Test
    void aRegressionExitsWithOneAndListsKernels() throws IOException {
        Path old = save("a.json", steady("void k<int>()", 20, 1001));
        Path now = save("b.json", steady("void k<int>()", 20, 1301));

        Invoked slower = Invoked.with("compare", old, now, "--json");

        assertThat(slower.status()).isEqualTo(1);
        assertThat(slower.json().at("/kernels/0/name").asText()).isEqualTo("void k<int>()");
        assertThat(slower.json().at("/kernels/0/verdict").asText()).isEqualTo("SLOWER");
        assertThat(Invoked.with("compare", now, old).succeeded()).contains("FASTER", "-23.1%");
        assertThat(Invoked.with("compare", old, now, "--min-effect", "40").succeeded())
                .contains("SAME");
        assertThat(Invoked.with("compare", old, now, "--markdown").out())
                .contains("1 regression in 1 comparison", "| SLOWER |");
        Invoked.with("compare", old, now, "--drift", "-1").wasRefused("drift");
        Invoked.with("compare", old, now, "--ignore", "(").wasRefused("Unclosed group");
    }

    @Test
    void foldersArePairedByName() throws IOException {
        for (String side : List.of("old", "new")) {
            save(side + "/profiles/same.json", Profiles.example());
            save(side + "/profiles/cpu.json", Profiles.window(5));
            save(side + "/profiles/" + side + ".json", Profiles.example());
        }

        assertThat(Invoked.with("compare", folder.resolve("old"), folder.resolve("new"))
                        .succeeded())
                .contains("SAME", "old is only in", "new is only in");

        save("old/profiles/fellBack.json", Profiles.example());
        save("new/profiles/fellBack.json", Profiles.window(5));
        Invoked.with("compare", folder.resolve("old"), folder.resolve("new"))
                .wasRefused("fellBack.json", "no device work");
    }

    @Test
    void theRanksOfARealJobMatchThemselves() throws IOException {
        Path ranks = Inputs.recording("kineto/v100_dlrm_8_ranks");

        Invoked same = Invoked.with("compare", ranks, ranks, "--json");

        assertThat(same.status()).isZero();
        assertThat(same.json().get("tests").findValuesAsText("verdict"))
                .hasSize(8)
                .containsOnly("SAME");
    }

    @Test
    void nothingComparedIsNoPass() throws IOException {
        Invoked.with(
                        "compare",
                        save("a.json", Profiles.example()),
                        save("b.json", Profiles.example().losing(1, "no buffer")))
                .wasRefused("1 record was lost");
        Invoked.with("compare", folder.resolve("a.json"), folder.resolve("absent"))
                .wasRefused("no such file");
        Invoked.with("compare", Files.createDirectory(folder.resolve("empty")), folder.resolve("a.json"))
                .wasRefused("holds no profile");
    }

    @Test
    void acceptPromotesTheChosenCandidatesOrNone() throws IOException {
        saveBaseline("out/candidates/first/gpu.json", steady("k", 20, 1001));
        saveBaseline("out/candidates/second/gpu.json", steady("k", 20, 1301));
        saveBaseline("base/second/gpu.json", steady("k", 20, 1001));
        Path out = folder.resolve("out");
        Path base = folder.resolve("base");

        Invoked.with("accept", "--from", out, "--to", base, "first").succeeded();
        assertThat(base.resolve("first/gpu.json")).hasSameBinaryContentAs(out.resolve("candidates/first/gpu.json"));
        assertThat(Invoked.with("compare", base, out).status()).isEqualTo(1);

        Path damaged = Files.writeString(out.resolve("candidates/second/other.json"), "{");
        Invoked.with("accept", "--from", out, "--to", base).wasRefused("other.json", "truncated");
        assertThat(Invoked.with("compare", base.resolve("second"), out.resolve("candidates/second/gpu.json"))
                        .status())
                .isEqualTo(1);

        Files.delete(damaged);
        Invoked.with("accept", "--from", out, "--to", base).succeeded();
        Invoked.with("compare", base, out).succeeded();
        Invoked.with("accept", "--from", out, "--to", base, "third").wasRefused("matches third");
        Invoked.with("accept", "--from", base, "--to", base).wasRefused("There is no candidate");
    }
}
