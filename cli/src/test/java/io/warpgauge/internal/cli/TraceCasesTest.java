package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small traces with faults that real ones have. The right values are model-labelled. */
class TraceCasesTest {
    @TempDir
    Path folder;

    private static Path input(String name) {
        return Inputs.checkout().resolve("cli/src/test/resources/cases").resolve(name);
    }

    private static JsonNode json(String command, String name) throws IOException {
        Invoked run = Invoked.with(command, "--json", input(name));
        run.succeeded();
        return run.json();
    }

    @ParameterizedTest
    @CsvSource({
        "zero_ts, 4, 1 record has no times",
        "bare_inf, 3, ",
        "quote_frame, 3, 1 damaged event",
        "quote_log, 3, 1 damaged piece of metadata",
        "backslash_frame, 3, ",
        "backslash_tracename, 3, ",
        "non_utf8_frame, 3, 1 damaged event",
        "empty_value, 3, ",
        "trailing_comma_args, 3, "
    })
    void threeKernelsOf100MicrosAreFoundWhateverElseIsWrong(String name, int launches, String warning)
            throws IOException {
        JsonNode summary = json("summary", name + ".json");

        assertThat(summary.at("/windowNanos").asLong()).isEqualTo(500_000);
        assertThat(summary.at("/launches").asLong()).isEqualTo(launches);
        assertThat(summary.at("/kernelNanos").asLong()).isEqualTo(300_000);
        assertThat(summary.at("/devices/0/busyNanos").asLong()).isEqualTo(300_000);
        assertThat(summary.at("/devices/0/idlePercent").asDouble()).isEqualTo(40.0);
        assertThat(summary.at("/kernels/0/minNanos").asLong()).isEqualTo(100_000);
        assertThat(summary.required("warnings"))
                .hasSize(warning == null ? 0 : 1)
                .allMatch(text -> text.asText().startsWith(warning));
    }

    @Test
    void aCopyOfInfiniteBandwidthKeepsItsSize() throws IOException {
        JsonNode summary = json("summary", "bare_inf.json");

        assertThat(summary.at("/copies").asLong()).isEqualTo(1);
        assertThat(summary.at("/copyBytes").asLong()).isEqualTo(64);
    }

    @ParameterizedTest
    @CsvSource({
        "zero_ts.json, '\"ts\": 0, \"dur\": 0', '\"ts\": 3000000000610, \"dur\": 100', 1 record has no times",
        "dur_overflow.json, '\"dur\": 1500000', '\"dur\": 100', a kernel covers 14 later ones on its own stream"
    })
    void aFalseTimeIsAWarningAndNeverAVerdict(String name, String wrong, String right, String warning)
            throws IOException {
        Path sound = Files.writeString(
                folder.resolve("sound.json"), Files.readString(input(name)).replace(wrong, right));

        assertThat(json("summary", name).at("/warnings/0").asText()).startsWith(warning);
        assertThat(Invoked.with("compare", sound, sound).succeeded()).doesNotContain(warning);
        Invoked.with("compare", sound, input(name)).wasRefused(warning);
        Invoked.with("compare", input(name), sound).wasRefused(warning);
    }

    @Test
    void onnxRuntimesCopiesAreNotKernels() throws IOException {
        JsonNode summary = json("summary", "ort_pid_minus1.json");

        assertThat(summary.at("/launches").asLong()).isEqualTo(1);
        assertThat(summary.at("/kernelNanos").asLong()).isEqualTo(20_000);
        assertThat(summary.at("/copies").asLong()).isEqualTo(2);
    }

    @Test
    void ranksInOneExportAreMatchedAndStillSummedUpAsOne() throws IOException {
        assertThat(json("analyze", "nsys_two_ranks.sqlite")
                        .findValue("totalWaitNanos")
                        .asLong())
                .isEqualTo(5_000_000);
        JsonNode summary = json("summary", "nsys_two_ranks.sqlite");
        assertThat(summary.at("/launches").asLong()).isEqualTo(2);
        assertThat(summary.at("/devices")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run.qdrep|NVIDIA Tegra Profiler Report|an Nsight Systems report|nsys export --type sqlite",
                "run.qdstrm|x|an unfinished Nsight Systems recording|QdstrmImporter",
                "run.bin|NVR\0x|an Nsight Compute report|ncu",
                "run.bin|FLR\0x|a Java Flight Recorder file|warpgauge record",
                "host.xplane.pb|x|an XPlane file|nsys profile",
                "run.pftrace|x|Perfetto's binary format|Kineto trace",
                "results.csv|Index,KernelName,gpu-id|rocprof|PyTorch's profiler",
                "results.json|{\"rocprofiler-sdk-tool\": []}|rocprof|PyTorch's profiler",
                "stats.csv|Start (ns),Duration (ns),CorrId|nsys stats|nsys export --type sqlite",
                "run.parquet|PAR1x|Parquet|nsys export --type sqlite",
                "run.zip|PK\3\4x|an archive|Unpack it",
                "et.json|{\"schema\": \"1.0.1\", \"nodes\": []}|a PyTorch execution trace|export_chrome_trace",
                "jax.json|{\"traceEvents\": [{\"ph\": \"X\", \"name\": \"fusion\"}]}|a Chrome trace, but not from Kineto|warpgauge record"
            })
    void aFormatThatIsNotReadIsNamedWithWhatToDo(String name, String content, String format, String cure)
            throws IOException {
        Invoked.with("summary", Files.writeString(folder.resolve(name), content))
                .wasRefused(format, cure);
    }
}
