package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpgauge.internal.settings.RunScope;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelsCommandTest {
    private static final Path CHAIN =
            Inputs.checkout().resolve("sample-tests/src/main/resources/io/warpgauge/samples/chain.ptx");

    @TempDir
    Path folder;

    private Path tools;
    private RunScope scope;

    @BeforeEach
    void findTools() {
        scope = RunScope.open(() -> Settings.load(Map.of("warpgauge.cudaTools", tools.toString())));
        tools = Inputs.cudaTools("13.1");
    }

    @AfterEach
    void close() {
        scope.close();
    }

    @Test
    void itListsEachKernelOnEachArchitecture() throws IOException {
        JsonNode kernels = Invoked.with("kernels", CHAIN, "--arch", "sm_80,sm_90", "--json")
                .json()
                .path("kernels");

        assertThat(kernels.findValuesAsText("name"))
                .containsExactly("chain", "chain", "chain_crowded", "chain_crowded");
        assertThat(kernels.findValuesAsText("architecture")).containsExactly("sm_80", "sm_90", "sm_80", "sm_90");
        assertThat(kernels.findValuesAsText("sharedBytes")).containsOnly("0");
        assertThat(kernels.path(3).path("registers").asInt()).isEqualTo(32);
        assertThat(kernels.path(3).path("stackBytes").asInt()).isPositive();
        assertThat(Invoked.with("kernels", CHAIN, "--arch", "sm_90").succeeded())
                .containsPattern("chain +sm_90 \\(PTX\\) +\\d+ +0 +0 +0 ")
                .contains("CUDA 13.1");
    }

    @Test
    void compareFailsOnASpillAndOnALossOfOccupancy() throws IOException {
        Path worse = Files.writeString(
                folder.resolve("worse.ptx"), Files.readString(CHAIN).replace(".minnctapersm 1", ".minnctapersm 2"));
        Invoked regression = Invoked.with("compare", CHAIN, worse, "--arch", "sm_90", "--markdown");

        assertThat(regression.status()).as(regression.err()).isEqualTo(1);
        assertThat(regression.out())
                .contains("Worse: spilled bytes of chain on")
                .doesNotContain("Time of");
        assertThat(Invoked.with("compare", worse, CHAIN, "--arch", "sm_90").out())
                .contains("Allowed: spilled bytes of chain on sm_90", "Worse: registers of chain", "occupancy falls");
        assertThat(Invoked.with("compare", CHAIN, CHAIN, "--arch", "sm_90").succeeded())
                .contains("SAME");
    }

    @Test
    void badInputGetsOneLine() throws IOException {
        Invoked.with("kernels", folder.resolve("absent.so")).wasRefused("absent.so", "no such file");
        Invoked.with("kernels", folder).wasRefused("directory");
        Invoked.with("kernels", CHAIN, "--arch", "hopper").wasRefused("sm_90", "hopper");
        Invoked.with("compare", CHAIN, Inputs.checkout().resolve("core/src/test/resources/profile-v3.json"))
                .wasRefused("can't be compared");
    }
}
