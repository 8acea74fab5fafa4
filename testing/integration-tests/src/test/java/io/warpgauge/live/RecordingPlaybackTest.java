package io.warpgauge.live;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.harness.BusyThread;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.simulator.Simulator;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real GPUs' recordings, as native records through the whole live path, beside a thread that calls CUDA without pause. */
@GpuProfiled
class RecordingPlaybackTest {
    @ParameterizedTest
    @ValueSource(strings = {"h100_bert_small", "a100_simple_add", "a100_event_sync", "a100_cuda_graphs"})
    void givesTheIndependentFiguresExactly(String name, GpuSession gpu) throws IOException {
        Path trace = Inputs.recording("kineto/" + name + ".json.gz");
        JsonNode expected = Inputs.expected("kineto/" + name + ".json.gz");

        GpuProfile profile;
        try (BusyThread other = BusyThread.querying()) {
            profile = gpu.measure(() -> Simulator.play(trace));
            assertThat(other.calls()).isPositive();
        }

        assertThat(profile.warnings()).isEmpty();
        assertThat(profile).hasLaunchCount(expected.get("launches").asLong());
        assertThat(profile.kernels()).hasSize(expected.get("kernelNames").asInt());
        assertThat(profile.kernelTime().get())
                .hasNanos(expected.get("kernelNanos").asLong());
        assertThat(profile.busyTime(0).get())
                .hasNanos(expected.at("/devices/0/busyNanos").asLong());
        assertThat(profile.copies().count().get())
                .isEqualTo(expected.get("copies").asLong());
        assertThat(profile.copies().bytes().get())
                .isEqualTo(expected.get("copyBytes").asLong());
        assertThat(profile.synchronizationCount())
                .isEqualTo(GpuProfile.read(trace).synchronizationCount());
    }
}
