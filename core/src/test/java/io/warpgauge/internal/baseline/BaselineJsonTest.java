package io.warpgauge.internal.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.warpgauge.internal.counters.Metric;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineJsonTest {
    @TempDir
    Path folder;

    private static Path fixture() {
        return Inputs.checkout().resolve("core/src/test/resources/baseline-v1.json");
    }

    @Test
    void theFirstVersionOpensWhole() throws IOException {
        Baseline baseline = BaselineJson.read(fixture()).get(0);

        assertThat(baseline.kernels())
                .extracting(
                        Baseline.Kernel::name,
                        kernel -> kernel.launches().mean(),
                        kernel -> kernel.launch().typical().nanos())
                .containsExactly(tuple("saxpy", 3.0, 150_034.0), tuple("spin", 1.0, 200_000.0));
        assertThat(baseline.totals()).containsOnlyKeys(Baseline.WHOLE, "range compute", "range download");
        assertThat(baseline.counts()).hasSize(3).containsEntry("device-to-host bytes", Baseline.Count.exactly(1 << 20));
        assertThat(baseline.source())
                .isEqualTo(new Baseline.Source(
                        "GateTest.stepIsNoSlower",
                        "Simulated GPU",
                        "CUDA 13.1",
                        "full",
                        1,
                        false,
                        List.of(),
                        false,
                        false,
                        false));
    }

    @Test
    void theSecondVersionOpensWhole() throws IOException {
        Path second = fixture().resolveSibling("baseline-v2.json");
        List<Baseline> runs = BaselineJson.read(second);
        BaselineJson.write(runs, folder.resolve("again.json"));

        assertThat(runs).hasSize(2).allMatch(run -> run.totals().containsKey(Baseline.BUSY));
        assertThat(runs.get(1).kernels())
                .anyMatch(kernel -> !kernel.stretchNanos().isEmpty());
        assertThat(Files.readString(folder.resolve("again.json"))
                        .replaceAll(
                                ",\"code\":\"UNKNOWN\",\"ptx\":0|,\"least\":[\\d.]+|\\s*\"parts\": \\[],|,\\s*\"counters\": \\[]",
                                "")
                        .replace("\"version\": 3", "\"version\": 2"))
                .isEqualTo(Files.readString(second));
        assertThatThrownBy(() -> BaselineJson.read(Files.writeString(
                        folder.resolve("bad.json"), Files.readString(second).replace("\"run\":1", "\"run\":2"))))
                .hasMessageContaining("an entry names one that it lacks");
    }

    @Test
    void aRunKeepsThatItRecordedStacks() throws IOException {
        Baseline with = Baseline.of(Profiles.window(1000)
                .launchedBy("k", 0, 5, "Model.step")
                .build()
                .data());
        Baseline without =
                Baseline.of(Profiles.window(1000).kernel("k", 0, 5).build().data());

        BaselineJson.write(List.of(with, without), folder.resolve("both.json"));

        assertThat(BaselineJson.read(folder.resolve("both.json")))
                .extracting(run -> run.source().stacks())
                .containsExactly(true, false);
    }

    @Test
    void theThirdVersionOpensWholeAndIsWrittenTheSame() throws IOException {
        Path third = fixture().resolveSibling("baseline-v3.json");
        Profiles profile = Profiles.window(1000)
                .kernel("setUp", 0, 5)
                .counters(Map.of(Metric.INSTRUCTIONS.id(), 96.0))
                .allocate(1, 64, 1);
        for (int series = 1; series <= 2; series++) {
            long start = 100L * series;
            long nanos = 11L * series;
            profile.repeating(
                    start,
                    start + 50,
                    () -> profile.kernel("step", start, start + 9)
                            .repeat(
                                    "of " + nanos,
                                    start + 10,
                                    start + 40,
                                    () -> profile.kernel("step", start + 10, start + 10 + nanos)));
        }
        Baseline made = Baseline.of(profile.build().data());
        BaselineJson.write(List.of(made), folder.resolve("again.json"));

        assertThat(BaselineJson.read(third)).containsExactly(made.rounded());
        assertThat(made.parts()).containsOnlyKeys("series 1", "series 2", Baseline.OUTSIDE);
        assertThat(folder.resolve("again.json")).hasSameBinaryContentAs(third);
    }

    @Test
    void theOrderOfLaunchesDoesNotShow() throws IOException {
        BaselineJson.write(
                List.of(Baseline.of(Profiles.window(99)
                        .kernel("a", 0, 5)
                        .kernel("b", 5, 14)
                        .build()
                        .data())),
                folder.resolve("1.json"));
        BaselineJson.write(
                List.of(Baseline.of(Profiles.window(99)
                        .kernel("b", 1, 10)
                        .kernel("a", 20, 25)
                        .build()
                        .data())),
                folder.resolve("2.json"));

        assertThat(folder.resolve("1.json")).hasSameBinaryContentAs(folder.resolve("2.json"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version": 1 | "version": 4     | Upgrade Warpgauge
            "launches":3 | "launches":-3 | damaged: /kernels/0/launches can't be -3
            "launches":3 | "launches":"3" | damaged: /kernels/0/launches can't be "3"
            "launches":3 | "launches":null | damaged: /kernels/0/launches can't be null
            "launches":3 | "launches":1e999 | damaged: /kernels/0/launches can't be
            "launches":3 | "lunches":3 | damaged: /kernels/0/launches is missing
            "flat":true | "flat":1 | damaged: /totals/0/flat can't be 1
            "conditions": [] | "conditions": [null] | damaged: /conditions/0 can't be null
            "version": 1 | "version": "one" | damaged: /version can't be "one"
            "perOperation" | "perOp" | damaged: /perOperation is missing
            "kernels" | "kernel" | damaged: /kernels is missing
            "gpu" | <<<<<<< HEAD | its JSON can't be read at line 5
            total GPU time | total | it has no total GPU time
            """)
    void damageIsNamed(String from, String to, String cause) throws IOException {
        Path file = Files.writeString(
                folder.resolve("bad.json"), Files.readString(fixture()).replace(from, to));

        assertThatThrownBy(() -> BaselineJson.read(file)).hasMessageContainingAll("bad.json", cause);
    }
}
