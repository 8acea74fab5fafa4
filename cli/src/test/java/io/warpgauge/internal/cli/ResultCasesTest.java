package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small files of ONNX Runtime, JMH and histories, each after a public bug report. Their right results are model-labelled. */
class ResultCasesTest {
    private static Path input(String name) {
        return Inputs.checkout().resolve("cli/src/test/resources/cases").resolve(name);
    }

    @ParameterizedTest
    @CsvSource({
        "ort_shapes, gemm_tile .grid 16x1x1.* SLOWER: 100 us to 160 us",
        "jmh_threads, SLOWER: 1.999 ms to 3.998 ms"
    })
    void whatDiffersInShapeOrThreadsIsNotPooled(String name, String finding) {
        Invoked compared = Invoked.with("compare", input(name + "_old.json"), input(name + "_new.json"));

        assertThat(compared.status()).as(compared.out() + compared.err()).isOne();
        assertThat(compared.out()).containsPattern(finding);
    }

    @Test
    void onnxRuntimesNamesAreDemangledAndWebGpusTimesAreRead() throws IOException {
        assertThat(Invoked.with("summary", input("ort_mangled.json")).succeeded())
                .contains("scale_row")
                .doesNotContain("_Z9");
        GpuProfile webGpu = GpuProfile.read(input("ort_webgpu.json"));
        assertThat(webGpu.launchCount().get()).isEqualTo(12);
        assertThat(webGpu.kernelTime().get()).hasMillis(3);
    }

    @Test
    void noMessageGivesAnotherToolsCure() {
        Invoked xpu = Invoked.with("summary", input("xpu_no_kernels.json"));
        xpu.wasRefused("their kernels weren't");
        assertThat(xpu.err()).doesNotContain("CUPTI");

        Invoked.with("compare", input("jmh_unsure_old.json"), input("jmh_all_failed.json"))
                .wasRefused("when every benchmark fails");
        Invoked.with("summary", input("jmh_all_failed.json")).wasRefused("an empty list");
    }

    @Test
    void aHistoryHasNoCreepAroundAnEarlyStepOrTwoCloseOnes() throws IOException {
        JsonNode partial = Invoked.with("history", "show", "--json", input("history_partial_fix.jsonl"))
                .json();

        assertThat(partial.findValuesAsText("kind")).containsExactly("step");
        assertThat(partial.findValue("changePercent").asDouble()).isCloseTo(50, within(1.0));
        assertThat(Invoked.with("history", "show", "--json", input("history_early_step.jsonl"))
                        .json()
                        .findValuesAsText("kind"))
                .isEmpty();
    }
}
