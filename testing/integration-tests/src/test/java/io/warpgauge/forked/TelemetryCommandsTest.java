package io.warpgauge.forked;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.GpuSession;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.harness.Command;
import io.warpgauge.harness.JUnitRun;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.telemetry.GpuTracker;
import io.warpgauge.telemetry.Sensor;
import io.warpgauge.testing.Inputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code devices} and {@code monitor}, from the packaged jar. */
class TelemetryCommandsTest {
    private static Command warpgauge(String arguments) {
        return Command.java(
                "-jar", Inputs.checkout().resolve("cli/target/warpgauge.jar"), List.of(arguments.split(" ", -1)));
    }

    private static List<JsonNode> samples(Command command) throws Exception {
        List<JsonNode> samples = new ArrayList<>();
        for (String line : command.run()
                .succeeded()
                .output()
                .lines()
                .filter(text -> text.startsWith("{"))
                .toList()) {
            samples.add(new ObjectMapper().readTree(line));
        }
        return samples;
    }

    private static String values(JsonNode json, String keys) {
        return Arrays.stream(keys.split(" ", -1))
                .map(key -> json.get(key).toString())
                .collect(Collectors.joining(" "));
    }

    @Test
    void aRealAmdCardsFilesGiveTheirPublishedFigures() throws Exception {
        String output = warpgauge("monitor --samples 1 --json")
                .withoutDriver()
                .with("WARPGAUGE_SYSFS", Inputs.recording("telemetry/rx6900xt_sysfs"))
                .run()
                .succeeded()
                .output();

        assertThat(output).hasLineCount(1);
        assertThat(
                        values(
                                new ObjectMapper().readTree(output),
                                "utilizationPercent usedMemoryBytes temperatureCelsius powerMilliwatts fanRpm smClockMegahertz energyMillijoules"))
                .isEqualTo("3 668274688 56 36000 0 500 null");
    }

    @Test
    void devicesAreMatchedByUuidAndAmdsFollowCudas() throws Exception {
        List<JsonNode> samples = samples(warpgauge("monitor --samples 2 --interval-millis 1 --json")
                .onSimulator("devices=3")
                .with("CUDA_VISIBLE_DEVICES", "2,0")
                .with("WARPGAUGE_SYSFS", Inputs.recording("telemetry/rx6900xt_sysfs")));

        // A simulated board's temperature is 35 plus its number.
        assertThat(samples)
                .extracting(sample -> values(sample, "device temperatureCelsius"))
                .containsExactly("0 37", "1 35", "2 56", "0 37", "1 35", "2 56");
    }

    @Test
    void aMigInstanceHasItsMemoryAndItsBoardsPowerButNoUtilisation() throws Exception {
        assertThat(values(
                        samples(warpgauge("monitor --samples 1 --json").onSimulator("mig"))
                                .get(0),
                        "utilizationPercent usedMemoryBytes powerMilliwatts"))
                .isEqualTo("null 0 50000");
    }

    @Test
    void withoutNvmlMemoryComesFromTheDriver() throws Exception {
        assertThat(values(
                        samples(warpgauge("monitor --samples 1 --json").onSimulator("fail.nvmlInit_v2=9"))
                                .get(0),
                        "utilizationPercent usedMemoryBytes freeMemoryBytes"))
                .isEqualTo("null 0 17179869184");
        assertThat(Command.java(JUnitRun.class.getName(), WithoutNvml.class.getName())
                        .onSimulator("fail.nvmlInit_v2=9")
                        .run()
                        .output())
                .contains("Only memory is being tracked", "tracks SUCCESSFUL");
    }

    static class WithoutNvml {
        @Test
        @GpuProfiled
        void tracks(GpuSession gpu) {
            try (GpuTracker tracker = GpuTracker.open()) {
                assertThat(tracker.sampleNow(0)
                                .get()
                                .get(Sensor.USED_MEMORY_BYTES)
                                .isPresent())
                        .as("a library makes no context")
                        .isFalse();
                try (Cuda cuda = new Cuda();
                        DeviceArray array = new DeviceArray(100).fill(0)) {
                    assertThat(gpu.measure(() -> tracker.sampleNow(0)).events(ApiCallEvent.class))
                            .isEmpty();
                    assertThat(tracker.statistics(0).peakMemoryBytes().get())
                            .as("%s in %s", array, cuda)
                            .isEqualTo(400);
                }
            }
        }
    }

    @Test
    void theTablesShowEveryProperty() throws Exception {
        assertThat(warpgauge("devices")
                        .onSimulator("prohibited")
                        .run()
                        .succeeded()
                        .output())
                .contains(
                        "device 0 (Simulated GPU)",
                        "UUID: GPU-",
                        "Compute capability: 9.0",
                        "Memory: 16,384 MiB",
                        "SMs: 40",
                        "Threads per block: 1024",
                        "Warp size: 32",
                        "L2 cache: 4 MiB",
                        "SM clock: 1500 MHz",
                        "Memory clock: 6250 MHz",
                        "Peak bandwidth: 400 GB/s",
                        "Available: no");
        assertThat(values(
                        new ObjectMapper()
                                .readTree(warpgauge("devices --json")
                                        .onSimulator("")
                                        .run()
                                        .succeeded()
                                        .output())
                                .get(0),
                        "available l2CacheBytes peakBytesPerSecond"))
                .isEqualTo("true 4194304 400000000000");
        assertThat(warpgauge("monitor --samples 1")
                        .onSimulator("throttle=4")
                        .run()
                        .succeeded()
                        .output())
                .containsPattern("Simulated GPU +0% +0 / 16,384 +35 C +50 W +30% +1500 +6250 +power cap");
    }

    @Test
    void noGpuIsStatus1AndBadUsageIsStatus2(@TempDir Path empty) throws Exception {
        Command.Result none = warpgauge("monitor")
                .withoutDriver()
                .with("WARPGAUGE_SYSFS", empty)
                .run();

        assertThat(none.status()).isEqualTo(1);
        assertThat(none.output()).hasLineCount(1).contains("no usable NVIDIA driver", "which has no AMD card");
        assertThat(warpgauge("monitor --samples 0").run())
                .isEqualTo(new Command.Result(2, "warpgauge: --samples must be positive, but was 0\n"));
    }
}
