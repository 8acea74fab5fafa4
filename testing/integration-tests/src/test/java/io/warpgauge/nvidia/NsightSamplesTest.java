package io.warpgauge.nvidia;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.harness.Played;
import io.warpgauge.testing.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sample reports in Nsight Compute's package, read through its own {@code ncu}. */
class NsightSamplesTest {
    @TempDir
    Path folder;

    private static Command.Result warpgauge(Object... arguments) throws Exception {
        return Command.java("-jar", Inputs.checkout().resolve("cli/target/warpgauge.jar"), List.of(arguments))
                .with("WARPGAUGE_CUDA_TOOLS", Inputs.tool("nsight-compute"))
                .run();
    }

    private static List<String> findings(Path report) throws Exception {
        return new ObjectMapper()
                .readTree(warpgauge("analyze", "--json", report).succeeded().output())
                .at("/profiles/0/kernels/0/findings")
                .findValuesAsText("kind");
    }

    @ParameterizedTest
    @CsvSource({
        "uncoalescedGlobalAccesses, addConstDouble3, addConstDouble, UNCOALESCED_ACCESS, its accesses are no longer coalesced",
        "sharedBankConflicts, transposeCoalesced, transposeNoBankConflicts, BANK_CONFLICTS, it now has bank conflicts",
        "instructionMix, sobelDouble, sobelFloat, DOUBLE_PRECISION, it now computes in double precision"
    })
    void theFaultIsNamedBeforeItsCureAndNotAfter(String sample, String faulty, String cured, String kind, String cause)
            throws Exception {
        Path before = Inputs.nsightSample(sample + "/" + faulty);
        Path after = Inputs.nsightSample(sample + "/" + cured);

        assertThat(findings(before)).first().isEqualTo(kind);
        assertThat(findings(after)).doesNotContain(kind);
        Command.Result undone = warpgauge("compare", after, before);
        assertThat(undone.status()).isEqualTo(1);
        assertThat(undone.output().lines().findFirst().orElseThrow()).contains(cause);
    }

    @Test
    void aDamagedReportGivesWhatNcuSays() throws Exception {
        Path cut = Files.write(
                folder.resolve("cut.ncu-rep"),
                Arrays.copyOf(Files.readAllBytes(Inputs.nsightSample(Played.PADDED)), 3000));

        Command.Result result = warpgauge("summary", cut);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.output()).contains("cut.ncu-rep", "==ERROR==");
    }

    @Test
    void theSampleTestGoesFromASlowKernelToItsCure() throws Exception {
        Command sample = Command.java(
                "-Dwarpgauge.outputDir=" + folder, JUnitRun.class.getName(), "io.warpgauge.samples.TransposeTest");

        assertThat(new Played()
                        .kernel("transpose_conflicts", Played.CONFLICTS)
                        .kernel("transpose_padded", Played.PADDED)
                        .in(sample, folder)
                        .onSimulator("")
                        .run()
                        .output())
                .contains("paddingTheTileCuresItsBankConflicts SUCCESSFUL", "Pad the shared array");
    }
}
