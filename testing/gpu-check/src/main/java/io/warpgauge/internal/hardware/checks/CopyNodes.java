package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static org.bytedeco.cuda.global.cudart.cuGraphInstantiate;
import static org.bytedeco.cuda.global.cudart.cuGraphLaunch;
import static org.bytedeco.cuda.global.cudart.cuMemcpyDtoDAsync;
import static org.bytedeco.cuda.global.cudart.cuStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamEndCapture;

import io.warpgauge.CopyDirection;
import io.warpgauge.CopyStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import java.io.IOException;
import java.util.List;
import org.bytedeco.cuda.cudart.CUgraphExec_st;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUstream_st;

/** A graph's copy within the device, which the driver may run as a kernel of its own. It must count as a copy. */
public final class CopyNodes {
    private static final int REPLAYS = 10;
    private static final int MOST_BYTES = 32 << 20;

    private CopyNodes() {}

    public static void compare(Trial trial) {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                DeviceArray from = new DeviceArray(MOST_BYTES / Float.BYTES);
                DeviceArray to = new DeviceArray(MOST_BYTES / Float.BYTES)) {
            CUstream_st stream = DriverCalls.stream();
            Kernel kernel = DriverCalls.spin(cuda, 1000);
            kernel.launch();
            // The driver chooses how to copy by the size.
            for (int bytes : List.of(4, 4096, 1 << 20, MOST_BYTES)) {
                String name = "a node that copies " + bytes + " bytes";
                trial.part(name, () -> {
                    CUgraph_st graph = new CUgraph_st();
                    CUgraphExec_st executable = new CUgraphExec_st();
                    check(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
                    kernel.launchOn(stream);
                    check(cuMemcpyDtoDAsync(to.address(), from.address(), bytes, stream));
                    kernel.launchOn(stream);
                    check(cuStreamEndCapture(stream, graph));
                    check(cuGraphInstantiate(executable, graph, 0));
                    expectCopies(trial, name, bytes, gpu.measure(() -> {
                        for (int i = 0; i < REPLAYS; i++) {
                            check(cuGraphLaunch(executable, stream));
                        }
                    }));
                });
            }
        }
    }

    private static void expectCopies(Trial trial, String name, long bytes, GpuProfile profile) throws IOException {
        CopyStats copies = trial.keep(name, profile).copies(CopyDirection.DEVICE_TO_DEVICE);
        trial.expectEqual(
                name + ", kernels",
                profile.kernels().stream().map(KernelStats::name).toList(),
                List.of("spin"));
        trial.expectEqual(name + ", launches", profile.launchCount(), 2 * REPLAYS);
        trial.expectEqual(name + ", copies", copies.count(), REPLAYS);
        trial.expectEqualIfPresent(name + ", bytes", copies.bytes(), REPLAYS * bytes);
    }
}
