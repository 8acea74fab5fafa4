package io.warpgauge.internal.cli;

import static io.warpgauge.testing.Profiles.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallersTest {
    @TempDir
    Path folder;

    /** Two layers share a helper, whose line moves between the versions. */
    private Path run(String name, long decoderMillis, int line) throws IOException {
        String helper = "a.Ops.matmul(Ops.java:" + line + ")";
        Profiles.window(100 * MS)
                .launchedBy(
                        "gemm",
                        0,
                        10 * MS,
                        "a.Main.main(Main.java:1)",
                        "io.warpgauge.GpuSession.repeat(GpuSession.java:1)",
                        "io.warpgauge.internal.recording.Recording.step(Recording.java:1)",
                        "a.Encoder.run(Encoder.java:2)",
                        "a.Layer.apply(Layer.java:3)",
                        helper)
                .launchedBy(
                        "gemm",
                        20 * MS,
                        (20 + decoderMillis) * MS,
                        "a.Main.main(Main.java:1)",
                        "a.De;coder.run(Decoder.java:2)",
                        "a.Layer.apply(Layer.java:3)",
                        helper)
                .kernel("other", 90 * MS, 91 * MS)
                .build()
                .write(folder.resolve(name));
        return folder.resolve(name);
    }

    @Test
    void collapsedStacksAddUpToTheProfile() throws IOException {
        Invoked.with("export", "--format", "folded", run("old.json", 5, 7), folder.resolve("out"))
                .succeeded();

        assertThat(Files.readAllLines(folder.resolve("out")))
                .containsExactly(
                        "[no Java stack];other 1000000",
                        "a.Main.main;a.De,coder.run;a.Layer.apply;a.Ops.matmul(Ops.java:7);gemm 5000000",
                        "a.Main.main;a.Encoder.run;a.Layer.apply;a.Ops.matmul(Ops.java:7);gemm 10000000");
    }

    @Test
    void compareAndReportNameTheCallerThatGrew() throws IOException {
        Path old = run("old.json", 10, 7);
        Path now = run("new.json", 40, 9);
        String grown = "a.Ops.matmul, in a.De;coder.run, in a.Main.main: 10 ms to 40 ms, +300%";

        assertThat(Invoked.with("compare", old, now, "-o", folder.resolve("compared.html"))
                        .out())
                .containsOnlyOnce("GPU time grew in")
                .contains(grown);
        Invoked.with("report", old, now, "-o", folder.resolve("report.html")).succeeded();

        assertThat(List.of("compared.html", "report.html"))
                .allSatisfy(page -> assertThat(folder.resolve(page)).content().contains(grown, "\"before\":["));
        assertThat(Invoked.with("compare", old, old).succeeded()).doesNotContain("grew");
    }
}
