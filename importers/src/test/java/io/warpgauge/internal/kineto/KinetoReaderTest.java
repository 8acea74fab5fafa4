package io.warpgauge.internal.kineto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.event.FirstUseEvent;
import io.warpgauge.event.GpuEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KinetoReaderTest {
    private static final String KERNEL = """
            {"ph":"X","cat":"kernel","name":"k","pid":0,"tid":7,"ts":1712195496065373.127,"dur":1.001,"args":{"device":0}}""";

    @TempDir
    Path folder;

    @Test
    void timesKeepEveryDigit() throws IOException {
        KernelEvent kernel = read("{\"traceEvents\":[" + KERNEL + "]}")
                .events(KernelEvent.class)
                .get(0);

        assertThat(kernel.startNanos().get()).isEqualTo(1_712_195_496_065_373_127L);
        assertThat(kernel.duration().get()).hasNanos(1001);
    }

    @Test
    void loadingAndCompilingAreFirstUseButTheProfilersOwnOverheadIsNot() throws IOException {
        String overhead = ",{\"ph\":\"X\",\"cat\":\"overhead\",\"name\":\"%s\",\"pid\":-1,\"ts\":%d,\"dur\":10}";
        String own = overhead.formatted("Buffer Flush", 100) + overhead.formatted("Unrecognized", 200);
        GpuProfile profile = read("[" + KERNEL + own
                + overhead.formatted("Driver Compiler", 300)
                + overhead.formatted("Runtime Triggered Module Loading", 400)
                + overhead.formatted("Lazy Function Loading", 500) + "]");

        assertThat(profile.events(FirstUseEvent.class))
                .extracting(FirstUseEvent::name)
                .containsExactly("JIT compilation", "module loading", "function loading");
        assertThat(profile.firstUseTime().get()).hasNanos(30_000);
        assertThat(read("[" + KERNEL + own + "]").firstUseTime().isPresent()).isFalse();
    }

    @Test
    void anXpusCallsQueuesAndCopiesAreReadAndItsWaitsAreUnknown() throws IOException {
        GpuProfile profile = read("""
                [{"ph":"X","cat":"xpu_runtime","name":"urEnqueueKernelLaunch","tid":5,"ts":1,"dur":1,"args":{"correlation":1}},
                {"ph":"X","cat":"xpu_runtime","name":"urEnqueueKernelLaunch","tid":5,"ts":3,"dur":1,"args":{"correlation":2}},
                {"ph":"X","cat":"kernel","name":"k","pid":0,"ts":5,"dur":1,"args":{"correlation":2,"sycl queue":64}},
                {"ph":"X","cat":"gpu_memcpy","name":"Memcpy M2D (MEMORY(Unknown) -> DEVICE)","pid":0,"ts":7,"dur":1,"args":{"bytes":8}}]""");

        assertThat(profile.events(ApiCallEvent.class)).hasSize(2);
        assertThat(profile.events(KernelEvent.class).get(0).streamId().get()).isEqualTo(64);
        assertThat(profile.copies(CopyDirection.HOST_TO_DEVICE).bytes().get()).isEqualTo(8);
        assertThat(profile.synchronizationCount().isPresent()).isFalse();
        assertThat(profile.warnings()).singleElement().asString().contains("1 launch has no kernel");
    }

    @Test
    void managedMemoryMeansThatCopiesMayBeUnseen() throws IOException {
        assertThat(read("[" + KERNEL + ",{\"cat\":\"cuda_runtime\",\"name\":\"cudaMallocManaged\",\"ts\":1,\"dur\":1}]")
                        .warnings())
                .singleElement()
                .asString()
                .startsWith("managed memory was in use");
    }

    @Test
    void aBareListAndAnyOrderOfFieldsAreRead() throws IOException {
        GpuProfile profile = read(
                "[{\"args\":{\"device\":3,\"nested\":{\"device\":9}},\"dur\":2e0,\"ts\":\"5\",\"name\":\"k\",\"cat\":\"Kernel\",\"ph\":\"X\"},{\"ph\":\"M\"},{}]");

        assertThat(profile.busyTime(3).get()).hasNanos(2000);
        assertThat(profile.synchronizationCount().reason()).isEqualTo("the trace has no API calls");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$1", "$1.0", "\"$1\""})
    void wholeNumbersAreReadHoweverAToolHasRewrittenThem(String spelling) throws IOException {
        String trace = """
                {"traceEvents":[{"cat":"kernel","ts":5,"dur":2,"args":{"device":1,"registers per thread":33,
                "shared memory":0,"grid":[1,1,1],"block":[256,1,1]}}],
                "deviceProperties":[{"id":1,"computeMajor":9,"computeMinor":0,"warpSize":32}]}""";

        assertThat(read(trace.replaceAll("(\\d+)", spelling))
                        .kernels()
                        .get(0)
                        .theoreticalOccupancy()
                        .get()
                        .percent())
                .isEqualTo(75);
    }

    @Test
    void anEventWithoutADurationIsCountedAndMakesTheProfileIncomplete() throws IOException {
        GpuProfile profile = read("[" + KERNEL + "," + KERNEL.replace("1.001", "-4") + "]");

        assertThat(profile.launchCount().get()).isEqualTo(2);
        assertThat(profile.warnings()).containsExactly("1 record is unfinished, with no duration");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|it is empty",
                "hello|its JSON must begin with { or [, so it is not a Warpgauge profile or an ONNX Runtime profile or a Kineto trace or an Nsight Systems SQLite export or an Nsight Compute export",
                "{\"a\":1}|it is JSON, but neither a Warpgauge profile nor a Kineto trace",
                "{\"traceEvents\":[{\"ph\":\"X\",|it is truncated",
                "{\"traceEvents\":[]}|it has no kernel, copy or memset. Record the trace with ProfilerActivity.CUDA, or ProfilerActivity.XPU for an Intel GPU",
                "[{\"cat\":\"kernel\",\"ts\":1,\"dur\":1}]|the GPU event that ends at line 1 names no device",
                "[{\"cat\":\"kernel\",\"pid\":0,\"ts\":1e999999999,\"dur\":1}]|none of its GPU events has a valid \"ts\" and \"dur\"",
                "[] []|more follows the end of its JSON"
            })
    void aBadFileGetsOneLineWithTheCause(String content, String cause) {
        assertThatThrownBy(() -> read(content))
                .isInstanceOf(IOException.class)
                .hasMessageEndingWith("trace.json: " + cause);
    }

    @Test
    void launchesWithOver48KibOfSharedMemoryHadOptedIn() throws IOException {
        GpuProfile profile = recording("h100_bert_small");

        assertThat(profile.events(KernelEvent.class))
                .anyMatch(kernel -> kernel.shape().get().dynamicSharedBytes() > 48 * 1024);
        assertThat(profile.kernels())
                .allMatch(kernel -> kernel.theoreticalOccupancy().get().percent() > 0);
    }

    @Test
    void aRangeInATraceIsIncompleteIfLaterWorkHasNoLaunch() throws IOException {
        GpuProfile profile = read("""
                [{"cat":"user_annotation","name":"step","tid":1,"ts":1,"dur":5},
                {"cat":"kernel","pid":0,"ts":9,"dur":1,"args":{"correlation":8}},
                {"cat":"cuda_runtime","name":"cudaFree","tid":1,"ts":2,"dur":1,"args":{"correlation":7}}]""");

        assertThat(profile.isComplete()).isTrue();
        assertThat(profile.range("step").warnings()).singleElement().asString().contains("no recorded API call");
    }

    @Test
    void anAmdGpuGetsNoNvidiaOccupancy() throws IOException {
        assertThat(recording("mi250_minitoy").kernels())
                .isNotEmpty()
                .noneMatch(kernel -> kernel.theoreticalOccupancy().isPresent());
        assertThat(recording("mi250_minitoy").devices())
                .noneMatch(device -> device.architecture().isPresent());
    }

    @Test
    void theOldestSchemaDescribesItsDevice() throws IOException {
        assertThat(recording("v100_oldest_schema")
                        .devices()
                        .get(0)
                        .architecture()
                        .get())
                .hasToString("compute capability 7.0");
    }

    @Test
    void aKernelIsLinkedToItsLaunch() throws IOException {
        List<GpuEvent> linked = recording("a100_simple_add").events(GpuEvent.class).stream()
                .filter(event -> event.correlationId().orElse(0L) == 5597)
                .toList();

        assertThat(linked).hasExactlyElementsOfTypes(ApiCallEvent.class, KernelEvent.class);
        assertThat(linked.get(1).startNanos().get() - linked.get(0).startNanos().get())
                .isEqualTo(27_000);
    }

    @Test
    void queriesAreNotSynchronisations() throws IOException {
        GpuProfile profile = recording("a100_event_sync");
        List<String> calls = profile.events(ApiCallEvent.class).stream()
                .map(ApiCallEvent::name)
                .toList();

        assertThat(calls).contains("cudaEventQuery");
        assertThat(profile.synchronizationCount().get())
                .isEqualTo(calls.stream()
                        .filter(name -> name.endsWith("Synchronize"))
                        .count());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a100_cuda_graphs", "h100_bert_small", "mi300x_hip_graph", "v100_resnet50_2021"})
    void realNamesShortenToUniqueOnesAndTheProfileRoundTrips(String name) throws IOException {
        GpuProfile profile = recording(name);
        profile.write(folder.resolve("saved.json"));

        assertThat(profile.kernels())
                .extracting(KernelStats::shortName)
                .doesNotHaveDuplicates()
                .allMatch(label -> label.matches("[A-Za-z_][\\w#]{0,47}"));
        assertThat(GpuProfile.read(folder.resolve("saved.json")).events(GpuEvent.class).stream()
                        .map(GpuEvent::toString)
                        .toList())
                .isEqualTo(profile.events(GpuEvent.class).stream()
                        .map(GpuEvent::toString)
                        .toList());
    }

    private GpuProfile read(String json) throws IOException {
        return GpuProfile.read(Files.writeString(folder.resolve("trace.json"), json));
    }

    private static GpuProfile recording(String name) throws IOException {
        return GpuProfile.read(Inputs.recording("kineto/" + name + ".json.gz"));
    }
}
