package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Traces whose profiler dropped kernels, or recorded a copy as one. */
class LostKernelsTest {
    @TempDir
    Path folder;

    private static Path input(String name) {
        return Inputs.checkout().resolve("cli/src/test/resources/cases").resolve(name);
    }

    @Test
    void aTraceThatLostKernelsIsNeverFaster() throws IOException {
        Invoked compared = Invoked.with("compare", input("dropped_old.json"), input("dropped_kernels.json"), "--json");

        assertThat(compared.succeeded())
                .contains("8 launches have no kernel", "INCONCLUSIVE")
                .doesNotContain("FASTER");
        assertThat(Invoked.with("compare", input("dropped_old.json"), input("dropped_kernels.json"))
                        .succeeded())
                .contains("8 launches have no kernel", "INCONCLUSIVE");
        assertThat(GpuProfile.read(input("dropped_kernels.json")).isComplete()).isFalse();
        assertThat(GpuProfile.read(input("dropped_old.json")).warnings()).isEmpty();
    }

    @Test
    void launchesWithNoKernelsAtAllAreNotBlamedOnHowTheTraceWasAskedFor() {
        Invoked.with("summary", "--json", input("calls_no_kernels.json"))
                .wasRefused("launches were recorded but their kernels weren't");
    }

    @Test
    void anExportsOwnWarningIsPassedOn() {
        assertThat(Invoked.with("summary", "--json", input("nsys_diagnostic.sqlite"))
                        .succeeded())
                .contains("the export says CUDA events may be missing");
    }

    /** Each word is a call, and a call with a kernel has that kernel's name after a colon. */
    private GpuProfile trace(String calls) throws IOException {
        List<String> events = new ArrayList<>();
        String event =
                "{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s\",\"pid\":0,\"tid\":1,\"ts\":%d,\"dur\":5,\"args\":{\"correlation\":%d}}";
        int id = 0;
        for (String call : calls.split(" ", -1)) {
            String[] parts = call.split(":", -1);
            id++;
            events.add(event.formatted("cuda_runtime", "cuda" + parts[0], 100 * id, id));
            if (parts.length > 1) {
                events.add(event.formatted("kernel", parts[1], 100 * id + 10, id));
            }
        }
        return GpuProfile.read(Files.writeString(
                folder.resolve("trace.json"), "{\"traceEvents\":[" + String.join(",", events) + "]}"));
    }

    @ParameterizedTest
    @CsvSource({
        "LaunchKernel:k LaunchKernel LaunchKernel, 0",
        "LaunchKernel:k LaunchKernel LaunchKernel DeviceSynchronize, 2",
        "LaunchKernel:k LaunchKernelExC LaunchKernel:k LaunchKernel, 1",
        "StreamBeginCapture LaunchKernel StreamEndCapture GraphLaunch:k DeviceSynchronize, 0",
        "StreamBeginCapture StreamEndCapture LaunchKernel LaunchKernel:k, 1",
        "LaunchHostFunc LaunchKernel:k, 0"
    })
    void onlyALaunchThatHadItsTimeMustHaveAKernel(String calls, int lost) throws IOException {
        assertThat(trace(calls).warnings())
                .hasSize(Math.min(1, lost))
                .allMatch(warning -> warning.contains(": " + lost + " launch"));
    }

    @Test
    void aGraphsCopyNodeIsACopyInATraceToo() throws IOException {
        GpuProfile profile = trace("GraphLaunch:memcpy32_post LaunchKernel:memcpy128");

        assertThat(profile.kernels()).extracting(KernelStats::name).containsExactly("memcpy128");
        assertThat(profile.copies(CopyDirection.DEVICE_TO_DEVICE).count().get()).isEqualTo(1);
    }
}
