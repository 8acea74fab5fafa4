package example;

import static io.warpgauge.assertj.GpuAssertions.assertThat;
import static java.lang.foreign.SymbolLookup.libraryLookup;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.junit.GpuProfiled;
import io.warpgauge.junit.RequiresGpu;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

@GpuProfiled
@RequiresGpu
class FfmTest {
    private static void call(String function, Object... arguments) throws Throwable {
        MemoryLayout[] layouts = Arrays.stream(arguments)
                .map(argument -> argument instanceof Integer ? JAVA_INT : ADDRESS)
                .toArray(MemoryLayout[]::new);
        MemorySegment address = libraryLookup("libcuda.so.1", Arena.global()).findOrThrow(function);
        assertEquals(
                0,
                Linker.nativeLinker()
                        .downcallHandle(address, FunctionDescriptor.of(JAVA_INT, layouts))
                        .invokeWithArguments(arguments),
                function);
    }

    @Test
    void launchesTwice(GpuSession gpu) throws Throwable {
        Arena arena = Arena.ofAuto();
        MemorySegment handle = arena.allocate(ADDRESS);
        MemorySegment none = MemorySegment.NULL;
        call("cuInit", 0);
        call("cuDevicePrimaryCtxRetain", handle, 0);
        call("cuCtxSetCurrent", handle.get(ADDRESS, 0));
        call(
                "cuModuleLoadData",
                handle,
                arena.allocateFrom(".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry viaFfm() { ret; }"));
        call("cuModuleGetFunction", handle, handle.get(ADDRESS, 0), arena.allocateFrom("viaFfm"));

        GpuProfile profile = gpu.measure(() -> {
            for (int i = 0; i < 2; i++) {
                call("cuLaunchKernel", handle.get(ADDRESS, 0), 1, 1, 1, 256, 1, 1, 0, none, none, none);
            }
        });

        assertThat(profile).kernel("viaFfm").hasLaunchCount(2);
    }
}
