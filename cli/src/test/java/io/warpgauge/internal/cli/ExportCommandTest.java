package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.store.Row;
import io.warpgauge.report.GpuReports;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> anExportedTraceHasTheSameSummary() throws IOException {
        Path awkward = folder.resolve("awkward.json");
        Profiles.example()
                .unfinishedKernel("cut")
                .range("<r>", Row.ABSENT, 0, 5)
                .losing(2, "no buffer")
                .build()
                .write(awkward);
        return Stream.concat(
                        Stream.of(awkward, Inputs.checkout().resolve("core/src/test/resources/profile-v2.json")),
                        Inputs.allExpected().properties().stream()
                                .map(recording -> Inputs.recording(recording.getKey())))
                .map(file -> DynamicTest.dynamicTest(file.toString(), () -> {
                    Path trace = folder.resolve("trace.json.gz");
                    Invoked.with("export", file, trace).succeeded();

                    GpuProfile before = GpuProfile.read(file);
                    GpuProfile after = GpuProfile.read(trace);
                    assertThat(GpuReports.json(after)).isEqualTo(GpuReports.json(before));
                    assertThat(TextReport.of(after, 5)).isEqualTo(TextReport.of(before, 5));
                }));
    }

    @Test
    void theEventsAloneAreAKinetoTrace() throws IOException {
        Path original = Inputs.recording("kineto/h100_bert_small.json.gz");
        Path trace = folder.resolve("trace.json");
        Invoked.with("export", original, trace).succeeded();
        ObjectNode json = (ObjectNode) new ObjectMapper()
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .readTree(trace.toFile());
        Files.writeString(trace, json.without("warpgauge").toString());

        assertThat(Invoked.with("summary", "--json", trace).succeeded())
                .isEqualTo(Invoked.with("summary", "--json", original).succeeded());
        Invoked.with("export", trace, trace).wasRefused("it is also the input");
    }
}
