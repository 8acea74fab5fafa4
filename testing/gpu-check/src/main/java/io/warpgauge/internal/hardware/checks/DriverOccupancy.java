package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
import static org.bytedeco.cuda.global.cudart.cuFuncSetAttribute;
import static org.bytedeco.cuda.global.cudart.cuOccupancyMaxActiveBlocksPerMultiprocessor;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Occupancy;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import java.io.IOException;
import java.util.List;

/** Occupancy from a launch's record, against {@code cuOccupancyMaxActiveBlocksPerMultiprocessor}. */
public final class DriverOccupancy {
    private DriverOccupancy() {}

    public static void compare(Trial trial) throws IOException {
        int optIn = Math.toIntExact(
                        trial.host().device().facts().getOrDefault(DeviceFact.OPT_IN_SHARED_BYTES_PER_BLOCK, 48L << 10))
                - 4096;
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                DeviceArray output = new DeviceArray(1024)) {
            // With a size of zero, each kernel reads nothing and so takes any shape.
            for (String name : List.of("saxpy", "matmul_naive", "matmul_tiled")) {
                Kernel kernel = cuda.kernel(name).with(0, 0, 0, output.address());
                check(cuFuncSetAttribute(kernel.function(), CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, optIn));
                for (int threads : List.of(32, 96, 256, 640, 1024)) {
                    for (int shared : List.of(0, 5000, 40 << 10, optIn)) {
                        int[] blocks = new int[1];
                        check(cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel.function(), threads, shared));
                        GpuProfile profile =
                                gpu.measure(kernel.over(threads, threads).withSharedBytes(shared)::launch);
                        trial.expectEqual(
                                "blocks per SM of " + name + " with " + threads + " threads and " + shared
                                        + " dynamic shared bytes",
                                profile.kernel(name).theoreticalOccupancy().map(Occupancy::blocksPerSm),
                                blocks[0]);
                    }
                }
            }
            trial.keep("all shapes", gpu.profile());
        }
    }
}
