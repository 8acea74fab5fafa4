package io.warpgauge.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuSession;
import io.warpgauge.assertj.GpuAssertions;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.junit.GpuBaseline;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Baselines and repeats, through JUnit on the simulator. */
class GateTest {
    private static long nanos;
    private static int launches;
    private static boolean breaks;

    @TempDir
    Path folder;

    static class Gated {
        @Test
        @GpuBaseline
        void annotated() {
            Simulator.launch("k", nanos, launches);
        }

        @Test
        @GpuProfiled
        void asserted(GpuSession gpu) {
            GpuAssertions.assertThat(gpu.repeat(() -> Simulator.launch("k", nanos, launches))
                            .profile())
                    .matchesBaseline("../<step>");
        }

        @AfterEach
        void verify() {
            assertThat(breaks).as("wrong result").isFalse();
        }
    }

    @BeforeEach
    void reset() {
        nanos = 20_001;
        launches = 10;
        breaks = false;
    }

    private Collection<String> run(String... settings) {
        return JUnitRun.of(
                        Gated.class,
                        Stream.concat(
                                        Stream.of(
                                                "outputDir=" + folder.resolve("out"),
                                                "baselineDir=" + folder.resolve("base")),
                                        Arrays.stream(settings))
                                .map(setting -> "warpgauge." + setting)
                                .toArray(String[]::new))
                .values();
    }

    private Map<Path, String> files(String under) throws IOException {
        Map<Path, String> files = new TreeMap<>();
        for (Path file :
                Files.exists(folder.resolve(under)) ? WholeFiles.under(folder.resolve(under), 9) : List.<Path>of()) {
            files.put(folder.resolve(under).relativize(file), Files.readString(file));
        }
        return files;
    }

    private void editBaselines(UnaryOperator<String> edit) throws IOException {
        for (Map.Entry<Path, String> file : files("base").entrySet()) {
            Files.writeString(folder.resolve("base").resolve(file.getKey()), edit.apply(file.getValue()));
        }
    }

    private static void expect(Collection<String> outcomes, String status, String... words) {
        assertThat(outcomes)
                .hasSize(2)
                .allSatisfy(outcome -> assertThat(outcome).startsWith(status).contains(words));
    }

    @Test
    void aMissingBaselineSkipsWithTheCommandAndLeavesCandidates() throws IOException {
        expect(run(), "ABORTED", "there is no baseline at", "warpgauge accept --from");
        expect(run("required=true"), "FAILED", "there is no baseline at");

        assertThat(files("base")).isEmpty();
        assertThat(files("out/candidates").keySet())
                .hasSize(2)
                .allSatisfy(file -> assertThat(file.toString()).matches("[\\w.-]+/simulated-gpu.json"));
    }

    @Test
    void onlyAcceptingTouchesABaseline() throws IOException {
        expect(run("accept=true"), "SUCCESSFUL", "");
        Map<Path, String> accepted = files("base");
        assertThat(accepted).isEqualTo(files("out/candidates"));
        expect(run("required=true"), "SUCCESSFUL", "");

        nanos = 24_001;
        expect(run(), "FAILED", "k (grid", "is SLOWER: 20 us to 24 us, +20%", "warpgauge accept");
        assertThat(files("base")).isEqualTo(accepted);
        assertThat(files("out/candidates")).hasSize(2).isNotEqualTo(accepted);
        assertThat(folder.resolve("out/index.html"))
                .content()
                .contains("\"status\":\"failed\"", "\"verdict\":\"SLOWER\"");

        expect(run("accept=true"), "SUCCESSFUL", "");
        expect(run(), "SUCCESSFUL", "");
    }

    @Test
    void moreLaunchesFailAndFewerPass() {
        run("accept=true");

        launches = 11;
        expect(run(), "FAILED", "launches of k went from 10 to 11");
        launches = 9;
        expect(run(), "SUCCESSFUL", "");
        launches = 0;
        expect(run("accept=true"), "FAILED", "no device work");
    }

    @Test
    void aTestThatFailsOtherwiseLeavesNothingToAccept() throws IOException {
        run();
        breaks = true;

        expect(run("accept=true"), "FAILED", "wrong result");
        assertThat(files("base")).isEmpty();
        assertThat(files("out/candidates")).isEmpty();
    }

    @Test
    void aBaselineThatDoesNotFitIsNeverAPass() throws IOException {
        run("accept=true");

        editBaselines(text -> text.replace("\"full\"", "\"lean\""));
        expect(run(), "ABORTED", "lean detail before and full detail now");
        editBaselines(text -> text.replace("Simulated GPU", "Other GPU"));
        expect(run("required=true"), "FAILED", "it is from Other GPU");
        editBaselines(text -> text.substring(0, 90));
        expect(run(), "FAILED", "it is truncated");
    }

    @Test
    void aChangedDriverIsNoted() throws IOException {
        run("accept=true");
        editBaselines(text -> text.replaceFirst("\"driver\":\"[^\"]*", "\"driver\":\"1.0"));
        nanos *= 2;

        expect(run(), "FAILED", "Note: the driver changed from 1.0 to");
    }

    @Test
    void anUnclearSlowdownIsNeitherAPassNorAFailure() {
        launches = 1;
        run("accept=true");
        nanos = 24_001;

        assertThat(run())
                .satisfiesExactly(
                        one -> assertThat(one).startsWith("ABORTED").contains("INCONCLUSIVE", "GpuSession.repeat"),
                        repeated -> assertThat(repeated).startsWith("FAILED"));
        expect(run("required=true"), "FAILED", "k (grid");
    }
}
