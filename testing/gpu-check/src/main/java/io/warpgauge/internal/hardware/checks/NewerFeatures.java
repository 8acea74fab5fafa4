package io.warpgauge.internal.hardware.checks;

import static io.warpgauge.internal.hardware.checks.DriverCalls.launch;
import static io.warpgauge.internal.hardware.checks.DriverCalls.spin;
import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH;
import static org.bytedeco.cuda.global.cudart.CU_DEV_RESOURCE_TYPE_SM;
import static org.bytedeco.cuda.global.cudart.CU_GREEN_CTX_DEFAULT_STREAM;
import static org.bytedeco.cuda.global.cudart.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static org.bytedeco.cuda.global.cudart.cuCtxDestroy;
import static org.bytedeco.cuda.global.cudart.cuCtxFromGreenCtx;
import static org.bytedeco.cuda.global.cudart.cuCtxSetCurrent;
import static org.bytedeco.cuda.global.cudart.cuDevResourceGenerateDesc;
import static org.bytedeco.cuda.global.cudart.cuDeviceGetDevResource;
import static org.bytedeco.cuda.global.cudart.cuDriverGetVersion;
import static org.bytedeco.cuda.global.cudart.cuGraphExecDestroy;
import static org.bytedeco.cuda.global.cudart.cuGraphInstantiate;
import static org.bytedeco.cuda.global.cudart.cuGraphLaunch;
import static org.bytedeco.cuda.global.cudart.cuGreenCtxCreate;
import static org.bytedeco.cuda.global.cudart.cuGreenCtxDestroy;
import static org.bytedeco.cuda.global.cudart.cuStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamEndCapture;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Kernel;
import java.io.IOException;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUdevResourceDesc_st;
import org.bytedeco.cuda.cudart.CUdevResource_st;
import org.bytedeco.cuda.cudart.CUgraphExec_st;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUgreenCtx_st;
import org.bytedeco.cuda.cudart.CUstream_st;

/** What NVIDIA's documents say of green contexts, graphs that kernels launch, and captures in global mode. */
public final class NewerFeatures {
    private NewerFeatures() {}

    public static void greenContext(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            if (driverVersion() < 12_040) {
                trial.skip("green contexts need a driver for CUDA 12.4");
                return;
            }
            Kernel kernel = spin(cuda, 1_000_000);
            CUdevResource_st resource = new CUdevResource_st();
            CUdevResourceDesc_st description = new CUdevResourceDesc_st();
            CUgreenCtx_st green = new CUgreenCtx_st();
            CUctx_st context = new CUctx_st();
            check(cuDeviceGetDevResource(0, resource, CU_DEV_RESOURCE_TYPE_SM));
            check(cuDevResourceGenerateDesc(description, resource, 1));
            check(cuGreenCtxCreate(green, description, 0, CU_GREEN_CTX_DEFAULT_STREAM));
            check(cuCtxFromGreenCtx(context, green));
            check(cuCtxSetCurrent(context));
            trial.expectEqual(
                    "launches left running in it",
                    trial.keep("green", gpu.measure(() -> launch(kernel, 20))).launchCount(),
                    20);
            cuda.makeCurrent();
            check(cuGreenCtxDestroy(green));
            trial.expectEqual(
                    "launches after its end",
                    trial.keep("after", gpu.measure(() -> launch(kernel, 3))).launchCount(),
                    3);
        }
    }

    private static int driverVersion() {
        int[] version = new int[1];
        check(cuDriverGetVersion(version));
        return version[0];
    }

    public static void deviceGraph(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            CUstream_st stream = DriverCalls.stream();
            CUgraph_st graph = new CUgraph_st();
            CUgraphExec_st executable = new CUgraphExec_st();
            Kernel kernel = spin(cuda, 10_000);
            check(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
            kernel.launchOn(stream);
            check(cuStreamEndCapture(stream, graph));
            check(cuGraphInstantiate(executable, graph, CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH));
            trial.expect(
                    !gpu.measure(() -> check(cuGraphLaunch(executable, stream))).isComplete(),
                    "its profile is incomplete");
            check(cuGraphExecDestroy(executable));
            check(cuGraphInstantiate(executable, graph, 0));
            trial.expectEqual(
                    "launches of a plain graph afterwards",
                    trial.keep("plain", gpu.measure(() -> check(cuGraphLaunch(executable, stream))))
                            .launchCount(),
                    1);
        }
    }

    /** An edge waits for one context while a stream of another is capturing. */
    public static void globalCapture(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda()) {
            CUctx_st other = Cuda.createContext();
            cuda.makeCurrent();
            CUstream_st stream = DriverCalls.stream();
            Kernel kernel = spin(cuda, 10_000);
            check(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
            gpu.measure(() -> kernel.launchOn(stream));
            trial.expectEqual(
                    "the status with which the capture ends", cuStreamEndCapture(stream, new CUgraph_st()), 0);
            check(cuCtxDestroy(other));
        }
    }
}
