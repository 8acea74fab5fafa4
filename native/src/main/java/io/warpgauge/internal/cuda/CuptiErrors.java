package io.warpgauge.internal.cuda;

import io.warpgauge.internal.cuda.decode.Codes.CuptiError;
import io.warpgauge.internal.spi.UnavailableException;

/** What CUPTI's statuses mean for a user, and what cures them. */
final class CuptiErrors {
    private CuptiErrors() {}

    static String describe(int status) {
        return (Bridge.text(Bridge.cuptiErrorName(status)) + " (error " + status + ")").strip();
    }

    /** Returns a clause for a message on a context that is unknown, if CUPTI may be the cause. */
    static String ofUnknownContext() {
        int status = Bridge.identifyingStatus();
        return status == 0 ? "" : " (CUPTI failed to identify one, with " + describe(status) + ")";
    }

    static void check(String function, int status) throws UnavailableException {
        if (status != 0) {
            throw new UnavailableException("CUPTI failed in " + function + " with " + describe(status), cure(status));
        }
    }

    static UnavailableException ofCounters(CounterBridge.Failure failure) {
        if (!failure.function.startsWith("cupti")) {
            return new UnavailableException(
                    "hardware counters failed in " + failure.function
                            + (failure.status > 0 ? " with " + Driver.describe(failure.status) : ""),
                    "Keep the context alive, and count fewer launches at a time.");
        }
        String cure = switch (failure.status) {
            case CuptiError.INSUFFICIENT_PRIVILEGES ->
                "They need root or CAP_SYS_ADMIN (docker run --cap-add SYS_ADMIN), or a driver loaded with NVreg_RestrictProfilingToAdminUsers=0.";
            case CuptiError.HARDWARE_BUSY -> cure(failure.status);
            case CuptiError.NOT_INITIALIZED ->
                "Put libnvperf_host.so and libnvperf_target.so beside libcupti; cuda-redist lacks them. If they are there, upgrade the driver.";
            default -> cure(failure.status) + " Another profiler, or DCGM, may also be holding the counters.";
        };
        return new UnavailableException(
                "hardware counters were refused in " + failure.function + " with " + describe(failure.status), cure);
    }

    /** CUPTI must not be called again after this status, not even for the error's name. */
    static UnavailableException heldByAnotherTool(String owner) {
        return new UnavailableException(
                "CUPTI is held by another tool" + (owner.isEmpty() ? "" : " (" + owner + ")"),
                "Run without Nsight, cuda-gdb or a framework's own profiler.");
    }

    private static String cure(int status) {
        return switch (status) {
            case CuptiError.NOT_INITIALIZED ->
                "This CUPTI doesn't work with the driver: upgrade the driver, or set warpgauge.cupti to an older CUPTI.";
            case CuptiError.HARDWARE_BUSY ->
                "Another profiler is using the GPU: stop it, or pause DCGM with dcgmi profile --pause.";
            case CuptiError.NOT_SUPPORTED ->
                "This CUPTI doesn't support the GPU: set warpgauge.cupti to one that does.";
            case CuptiError.VIRTUALIZED_DEVICE_NOT_SUPPORTED, CuptiError.VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES ->
                "This is a vGPU: have profiling enabled for the virtual machine.";
            case CuptiError.INSUFFICIENT_PRIVILEGES ->
                "Run with CAP_SYS_ADMIN, or load the driver with NVreg_RestrictProfilingToAdminUsers=0.";
            case CuptiError.LEGACY_PROFILER_NOT_SUPPORTED ->
                "Something uses CUPTI's legacy profiling API, which this GPU lacks: run without it.";
            case CuptiError.CONFIDENTIAL_COMPUTING_NOT_SUPPORTED ->
                "Confidential computing forbids profiling: use a GPU with it off, or in devtools mode.";
            case CuptiError.CMP_DEVICE_NOT_SUPPORTED -> "Mining (CMP) cards can't be profiled: use another GPU.";
            case CuptiError.MIG_DEVICE_NOT_SUPPORTED -> "This MIG configuration can't be profiled: use a whole GPU.";
            case CuptiError.SLI_DEVICE_NOT_SUPPORTED -> "GPUs in SLI can't be profiled: turn SLI off.";
            case CuptiError.WSL_DEVICE_NOT_SUPPORTED ->
                "This driver can't profile under WSL: upgrade the Windows driver, or use Linux.";
            default -> "Set warpgauge.cupti to the CUPTI of a toolkit that matches the driver.";
        };
    }
}
