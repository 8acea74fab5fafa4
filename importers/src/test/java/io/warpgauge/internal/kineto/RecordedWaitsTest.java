package io.warpgauge.internal.kineto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.analysis.CriticalPath;
import io.warpgauge.analysis.LateSenders;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.TraceEvent;
import io.warpgauge.replay.WorkEvent;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedWaitsTest {
    @TempDir
    Path folder;

    private static TraceEvent work(Trace trace, long correlation) {
        return trace.events().stream()
                .filter(event -> event instanceof WorkEvent
                        && event.source().get().correlationId().get() == correlation)
                .findFirst()
                .orElseThrow();
    }

    /** In the recording, stream 24 waits for a kernel on stream 20 that ended 19,211 us before, so the host sets the pace. */
    @Test
    void theWaitAcrossStreamsLimitsTheSlackOfTheAwaitedKernel() throws IOException {
        Trace trace = Trace.read(Inputs.recording("kineto/a100_event_sync.json.gz"));

        assertThat(work(trace, 1411).causes()).contains(work(trace, 27)).doesNotContain(work(trace, 57));
        assertThat(work(trace, 27).effects()).contains(work(trace, 1411));
        CriticalPath path = CriticalPath.of(trace);
        // The memset was ready at ...368030, when its launch returned, and can itself be 14 us later.
        assertThat(path.slack(work(trace, 27)).get()).hasNanos((368_030 - 348_823 + 14) * 1000L);
    }

    @Test
    void whenThatKernelIsLongEnoughThePathCrossesStreams() throws IOException {
        JsonNode json;
        try (InputStream input =
                new GZIPInputStream(Files.newInputStream(Inputs.recording("kineto/a100_event_sync.json.gz")))) {
            json = new ObjectMapper().readTree(input);
        }
        for (JsonNode event : json.get("traceEvents")) {
            long correlation = event.path("cat").asText().matches("kernel|gpu_memset")
                    ? event.at("/args/correlation").asLong()
                    : 0;
            if (correlation == 27) {
                ((ObjectNode) event).put("dur", 19_360);
            } else if (correlation > 1400) {
                ((ObjectNode) event).put("ts", event.get("ts").asLong() + (correlation == 1411 ? 28 : 14));
            }
        }
        Trace trace = Trace.read(Files.writeString(folder.resolve("longer.json"), json.toString()));

        assertThat(CriticalPath.of(trace).steps().stream().map(CriticalPath.Step::event))
                .endsWith(work(trace, 27), work(trace, 1411), work(trace, 1413));
    }

    @Test
    void ranksAreTheStatedOnesAndOtherFilesArePassedOverButNotDamagedOnes() throws IOException {
        Files.copy(Inputs.recording("kineto/v100_dlrm_8_ranks/rank7.json.gz"), folder.resolve("a"));
        Files.copy(Inputs.recording("kineto/v100_dlrm_8_ranks/rank1.json.gz"), folder.resolve("b"));
        Files.writeString(folder.resolve("README"), "notes");
        Files.writeString(folder.resolve("config.json"), "{}");

        assertThat(LateSenders.of(Trace.read(folder)).collectives().get(0).waitNanos())
                .isEqualTo(Map.of(1, 7_624_000L));
        Files.writeString(folder.resolve("c"), "{\"traceEvents\":[");
        assertThatThrownBy(() -> Trace.read(folder)).hasMessageEndingWith("c: it is truncated");
    }
}
