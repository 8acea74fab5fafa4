package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.internal.store.Row;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> summaryMatchesTheIndependentFiguresOfEveryRecording() throws IOException {
        List<String> names = Inputs.allExpected().properties().stream()
                .map(Map.Entry::getKey)
                .toList();
        assertThat(names).hasSizeGreaterThanOrEqualTo(21);
        return names.stream()
                .map(name -> DynamicTest.dynamicTest(name, () -> {
                    ObjectNode summary = json(Inputs.recording(name));
                    JsonNode kernels = summary.remove("kernels");
                    assertThat(summary.remove("warnings")).hasSize(name.contains("rtx3060_graph") ? 1 : 0);
                    summary.retain(
                            "windowNanos", "devices", "launches", "kernelNames", "kernelNanos", "copies", "copyBytes");
                    summary.get("devices").forEach(device -> ((ObjectNode) device).remove("name"));

                    assertThat(summary.toPrettyString())
                            .isEqualTo(Inputs.expected(name).toPrettyString());
                    assertThat(kernels.findValues("totalNanos").stream()
                                    .mapToLong(JsonNode::asLong)
                                    .sum())
                            .isEqualTo(summary.get("kernelNanos").asLong());
                }));
    }

    @Test
    void summaryListsKernelsWithNullForWhatIsAbsent() throws IOException {
        Profiles.example().kernel("cut", Row.ABSENT, Row.ABSENT, null).build().write(folder.resolve("p.json"));

        JsonNode kernels = json(folder.resolve("p.json")).get("kernels");
        kernels.forEach(kernel -> ((ObjectNode) kernel)
                .retain("name", "count", "totalNanos", "medianNanos", "theoreticalOccupancyPercent"));
        assertThat(kernels.toString()).isEqualTo("""
                [{"name":"saxpy","count":3,"totalNanos":6000000,"medianNanos":2000000,"theoreticalOccupancyPercent":75.0},\
                {"name":"cut","count":1,"totalNanos":null,"medianNanos":null,"theoreticalOccupancyPercent":null}]""");
    }

    @Test
    void estimatedOccupancyIsCloseToThePublishedFigure() throws IOException {
        assertThat(json(Inputs.recording("kineto/v100_resnet50_2021.json.gz"))
                        .get("estimatedOccupancyPercent")
                        .asDouble())
                .isCloseTo(49.13, within(0.5));
    }

    @Test
    void summaryPrintsEveryReportOfARealTrace() {
        assertThat(run(
                        "summary",
                        Inputs.recording("kineto/h100_bert_small.json.gz").toString(),
                        "--report",
                        "all"))
                .isZero();
        assertThat(out.toString())
                .contains(
                        "Kernel metrics of",
                        "waves per SM",
                        "SMs: 132",
                        "Sensors: absent (a Kineto trace has no sensor readings)");
    }

    @Test
    void analyzeFindsTheLateRankInAFolder() throws IOException {
        assertThat(run("analyze", Inputs.recording("kineto/v100_dlrm_8_ranks").toString(), "--json"))
                .isZero();
        JsonNode json = new ObjectMapper().readTree(out.toString());

        assertThat(json.get("collectives")).hasSize(8);
        assertThat(json.at("/collectives/0/lastRank").asInt()).isEqualTo(7);
        assertThat(json.at("/collectives/0/waits/1").toString()).isEqualTo("{\"rank\":1,\"waitNanos\":7624000}");
        assertThat(json.at("/profiles/7/idle/0/causeNanos/jvmPause").isNull())
                .as("a Kineto trace can't show it")
                .isTrue();
    }

    @TestFactory
    Stream<DynamicTest> idleCausesAndTheCriticalPathAddUpOnEveryRecording() throws IOException {
        return Inputs.allExpected().properties().stream()
                .map(recording -> DynamicTest.dynamicTest(recording.getKey(), () -> {
                    out.getBuffer().setLength(0);
                    assertThat(run(
                                    "analyze",
                                    Inputs.recording(recording.getKey()).toString(),
                                    "--json"))
                            .isZero();
                    JsonNode found = new ObjectMapper().readTree(out.toString()).at("/profiles/0");
                    long window = recording.getValue().get("windowNanos").asLong();

                    assertThat(found.at("/idle/0/causeNanos")
                                    .valueStream()
                                    .mapToLong(JsonNode::asLong)
                                    .sum())
                            .isEqualTo(window
                                    - recording
                                            .getValue()
                                            .at("/devices/0/busyNanos")
                                            .asLong());
                    assertThat(found.at("/criticalPath/nanos").asLong()).isEqualTo(window);
                    assertThat(found.get("advice")).hasSizeLessThanOrEqualTo(4);
                }));
    }

    @Test
    void analyzePrintsCausesAndRankedAdvice() {
        assertThat(run(
                        "analyze",
                        Inputs.recording("nsys/a100_saxpy_2022.sqlite.gz").toString()))
                .isZero();

        assertThat(out.toString())
                .containsSubsequence(
                        "Idle 66% of the time: 52% while host code ran between launches",
                        "Critical path",
                        "15 synchronous copies",
                        "through pageable memory",
                        "has 2 blocks for 108 SMs");
    }

    @Test
    void summaryPrintsATable() {
        assertThat(run(
                        "summary",
                        Inputs.recording("kineto/h100_bert_small.json.gz").toString()))
                .isZero();
        assertThat(out.toString()).contains("H100", "idle 92.08%");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "summary absent.json|Can't read absent.json: there is no such file",
                "summary .|Can't read .: it is a folder",
                "analyze src|Can't read src: it holds no profile or trace",
                "summary|Missing required parameter: 'FILE'",
                "sumary|Unmatched argument",
                "''|Missing required subcommand"
            })
    void badUsageOrInputGetsOneLineAndStatus2(String line, String message) {
        assertThat(run(line.isEmpty() ? new String[0] : line.split(" ", -1))).isEqualTo(2);
        assertThat(err.toString()).startsWith("warpgauge: " + message).hasLineCount(1);
        assertThat(out.toString()).isEmpty();
    }

    private ObjectNode json(Path file) throws IOException {
        out.getBuffer().setLength(0);
        assertThat(run("summary", file.toString(), "--json")).as(err::toString).isZero();
        return (ObjectNode) new ObjectMapper().readTree(out.toString());
    }

    private int run(String... arguments) {
        return Main.run(arguments, new PrintWriter(out, true), new PrintWriter(err, true));
    }
}
