package io.warpgauge.internal.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.event.MemsetEvent;
import io.warpgauge.event.RangeEvent;
import io.warpgauge.internal.figures.OperatorTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The events are laid out as ONNX Runtime's profiler prints them. */
class OnnxReaderTest {
    private static final String RUN = event("Session", "model_run", 0, 900, "");

    @TempDir
    Path folder;

    private static String event(String category, String name, long start, long micros, String arguments) {
        return "{'cat' : '%s','pid' :%6$d,'tid' :%6$d,'dur' :%4$d,'ts' :%3$d,'ph' : 'X','name' :'%2$s','args' : {%5$s}}"
                .formatted(category, name, start, micros, arguments, category.equals("Kernel") ? -1 : 42);
    }

    private static String work(String name, String arguments) {
        return event("Kernel", name, 100, 20, arguments);
    }

    private GpuProfile read(String... events) throws IOException {
        return GpuProfile.read(Files.writeString(
                folder.resolve("profile.json"), ("[\n" + String.join(",\n", events) + "\n]\n").replace('\'', '"')));
    }

    @Test
    void kernelsAreDeviceWorkAndNodesAreRanges() throws IOException {
        GpuProfile profile = read(
                RUN,
                event("Node", "add_kernel_time", 90, 30, "'input_type_shape' : [{'float':[1,256]}]"),
                work("add", "'stream' : '13','grid_x' : '64'"));

        assertThat(profile.kernelTime().get()).hasNanos(20_000);
        assertThat(profile.window().get()).hasNanos(20_000);
        assertThat(profile.events(KernelEvent.class).get(0).streamId().get()).isEqualTo(13);
        assertThat(profile.events(RangeEvent.class))
                .extracting(RangeEvent::name)
                .containsExactly("model_run", "add_kernel_time");
        assertThat(profile.warnings()).isEmpty();
        assertThat(profile.synchronizationCount().isPresent()).isFalse();
        assertThat(profile.range("model_run").launchCount().isPresent()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "MemcpyHostToDevice, , HOST_TO_DEVICE",
        "MemcpyDeviceArrayToHost, , DEVICE_TO_HOST",
        "MemcpyDeviceToDeviceArray, , DEVICE_TO_DEVICE",
        "<unknown>, , UNKNOWN",
        "hipMemcpyAsync, D2H, DEVICE_TO_HOST",
        "hipMemcpy2D, Default, UNKNOWN"
    })
    void aCopyIsKnownByItsNameAndHasNoSize(String name, String kind, CopyDirection direction) throws IOException {
        GpuProfile profile = read(work(name, kind == null ? "" : "'kind' : '" + kind + "'"));

        assertThat(profile.launchCount().get()).isZero();
        assertThat(profile.copies(direction).count().get()).isEqualTo(1);
        assertThat(profile.copies().bytes().isPresent()).isFalse();
    }

    @Test
    void onRocmStreamsArePointersAndMemsetsAreRecorded() throws IOException {
        GpuProfile profile = read(
                RUN,
                work("a", "'stream' : '0x7f00'"),
                work("b", "'stream' : '0x7f80'"),
                work("c", "'stream' : '0x7f00'"),
                work("hipMemsetAsync", "'size' : '64'"));

        assertThat(profile.events(KernelEvent.class))
                .extracting(kernel -> kernel.streamId().get())
                .containsExactly(1L, 2L, 1L);
        assertThat(profile.events(MemsetEvent.class).get(0).bytes().get()).isEqualTo(64);
    }

    @Test
    void aTimeThatCuptiDidNotKnowIsNoTime() throws IOException {
        GpuProfile profile = read(RUN, work("k", ""), event("Kernel", "k", -1_700_000_000_000_000L, 0, ""));

        assertThat(profile.window().get()).hasNanos(20_000);
        assertThat(profile.isComplete()).isFalse();
    }

    @Test
    void aNodeWithQuotesInItsNameIsPassedOverButAKernelIsNot() throws IOException {
        assertThat(read(RUN, event("Node", "a'b", 1, 1, ""), work("k", "")).warnings())
                .singleElement()
                .asString()
                .contains("passed over (at line 3");
        assertThatThrownBy(() -> read(RUN, work("a'b", ""))).hasMessageContaining("it is device work");
    }

    @Test
    void aProfileOfTheHostAloneSaysHowToGetTheDevicesWork() {
        assertThatThrownBy(() -> read(RUN, event("Node", "add_kernel_time", 90, 30, "")))
                .hasMessageContainingAll("ONNX Runtime", "--enable_cuda_profiling", "warpgauge record");
        assertThatThrownBy(() -> read(RUN, event("Kernel", "not_available_due_to_cupti_error", 0, 0, "")))
                .hasMessageContaining("it has no kernel");
    }

    @Test
    void aNodeOwnsTheWorkThatNamesIt() throws IOException {
        GpuProfile profile = read(
                event("Node", "a_kernel_time", 10, 30, "'op_name' : 'MatMul'"),
                work("gemm", "'op_name' : 'MatMul','parent_name' : 'a_kernel_time'"),
                work("gemm", "'op_name' : 'MatMul'"),
                event("Node", "b_kernel_time", 40, 30, "'op_name' : 'MatMul'"),
                work("gemm", "'op_name' : 'MatMul','parent_name' : 'b_kernel_time'"),
                RUN);

        assertThat(OperatorTime.of(profile.data()))
                .containsExactly(
                        new OperatorTime("a_kernel_time", 1, 2, 40_000, 40_000),
                        new OperatorTime("b_kernel_time", 1, 1, 20_000, 20_000),
                        new OperatorTime("model_run", 1, 3, 0, 60_000));
        assertThat(profile.range("b_kernel_time").launchCount().get()).isEqualTo(1);
    }
}
