package io.warpgauge.internal.gate;

import static io.warpgauge.testing.Profiles.steady;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.baseline.BaselineOption;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateTest {
    @TempDir
    Path folder;

    private Outcome check(String test, Profiles run, String... variables) {
        Map<String, String> environment = new HashMap<>(Map.of(
                "WARPGAUGE_OUTPUT_DIR",
                folder.resolve("out").toString(),
                "WARPGAUGE_BASELINE_DIR",
                folder.resolve("base").toString()));
        Stream.of(variables).forEach(name -> environment.put(name, "true"));
        Gate gate = new Gate(Settings.of(environment, Map.of(), Map.of()), () -> test);
        Outcome outcome = gate.check("", Entrant.of(run.build().data()), ComparisonOptions.defaults());
        gate.settle(true);
        return outcome;
    }

    @Test
    void inCiAMissingBaselineFailsOnceTheGpuHasAny() {
        assertThat(check("renamed", steady("k", 5, 1001), "CI").status()).isEqualTo(Outcome.Status.UNCHECKED);
        check("original", steady("k", 5, 1001), "CI", "WARPGAUGE_ACCEPT");

        assertThat(check("renamed", steady("k", 5, 1001)).status()).isEqualTo(Outcome.Status.UNCHECKED);
        assertThat(check("renamed", steady("k", 5, 1001), "CI"))
                .matches(missing -> missing.status() == Outcome.Status.FAILED
                        && missing.howToAccept().startsWith("warpgauge accept"));
    }

    @Test
    void aRunThatIsFarFromTheRestIsNotAdded() throws IOException {
        check("test", steady("k", 20, 100_001), "WARPGAUGE_ADD_RUN");

        assertThat(check("test", steady("k", 20, 200_001), "WARPGAUGE_ADD_RUN").finding())
                .isEqualTo(Outcome.Finding.REFUSED);
        assertThat(check("test", steady("k", 20, 108_001), "WARPGAUGE_ADD_RUN").finding())
                .isEqualTo(Outcome.Finding.TO_BE_ACCEPTED);
        assertThat(BaselineJson.read(folder.resolve("base/test/made-up-gpu.json")))
                .hasSize(2);
    }

    @Test
    void aRunThatLostRecordsFailsAndLeavesNothingEvenWhenAccepting() {
        assertThat(check("test", steady("k", 5, 1001).losing(1, "dropped"), "WARPGAUGE_ACCEPT")
                        .status())
                .isEqualTo(Outcome.Status.FAILED);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aNoteKeepsTheTestsOptionsForAccept() throws IOException {
        ComparisonOptions options = ComparisonOptions.defaults()
                .withMinEffectPercent(12.5)
                .autotuned()
                .ignoring("a", "b");
        CheckNote.of("maven-1-1", Path.of("src/test/gpu-baselines"), "SolverTest.converges", options)
                .write(folder, "test");

        assertThat(CheckNote.file(folder, "test"))
                .hasSameBinaryContentAs(Inputs.checkout().resolve("core/src/test/resources/check-v2.json"));
        ComparisonOptions read = CheckNote.read(folder, "test").orElseThrow().toOptions();
        assertThat(BaselineOption.values())
                .allSatisfy(option -> assertThat(read.textsOf(option)).isEqualTo(options.textsOf(option)));
    }
}
