package io.warpgauge.internal.hardware.checks;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.ApiCallEvent;
import io.warpgauge.internal.hardware.Trial;
import java.io.IOException;
import java.util.List;
import jcuda.Pointer;
import jcuda.runtime.JCuda;

/** JCuda's runtime library, which has cudart linked in and copies Java arrays inside critical regions. */
public final class JCudaRuntime {
    private JCudaRuntime() {}

    public static void trace(Trial trial) throws IOException {
        try (GpuSession gpu = GpuSession.open()) {
            Pointer memory = new Pointer();
            Pointer array = Pointer.to(new float[1024]);
            JCuda.setExceptionsEnabled(true);
            JCuda.cudaSetDevice(0);
            JCuda.cudaFree(memory);
            GpuProfile profile = trial.keep("jcuda", gpu.measure(() -> {
                JCuda.cudaMalloc(memory, 4096);
                JCuda.cudaMemcpy(memory, array, 4096, cudaMemcpyHostToDevice);
                JCuda.cudaDeviceSynchronize();
                JCuda.cudaMemcpy(array, memory, 1024, cudaMemcpyDeviceToHost);
                JCuda.cudaFree(memory);
            }));
            trial.expectEqual(
                    "calls",
                    profile.events(ApiCallEvent.class).stream()
                            .map(ApiCallEvent::name)
                            .toList(),
                    List.of("cudaMalloc", "cudaMemcpy", "cudaDeviceSynchronize", "cudaMemcpy", "cudaFree"));
            trial.expectEqual(
                    "bytes to the device",
                    profile.copies(CopyDirection.HOST_TO_DEVICE).bytes(),
                    4096);
            trial.expectEqual(
                    "bytes to the host",
                    profile.copies(CopyDirection.DEVICE_TO_HOST).bytes(),
                    1024);
            trial.expectEqual("allocations", profile.allocationCount(), 1);
            trial.expectEqual("leaked bytes", profile.leakedBytes(), 0);
            trial.expectEqual("synchronisations", profile.synchronizationCount(), 1);
        }
    }
}
