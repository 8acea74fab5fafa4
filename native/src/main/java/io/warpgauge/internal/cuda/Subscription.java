package io.warpgauge.internal.cuda;

import io.warpgauge.internal.cuda.decode.Codes.ActivityKind;
import io.warpgauge.internal.cuda.decode.Codes.CuptiError;
import io.warpgauge.internal.cuda.decode.Codes.Domain;
import io.warpgauge.internal.figures.ApiNames;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns CUPTI on, once. Toggling kinds or finalising it later can deadlock or crash the process. */
final class Subscription {
    private static final String LEAN = "warpgauge.detail is lean, which records device work alone. Set it to full.";

    /** Class loaders share nothing else. Its value is the process's id, since build tools copy properties into forks. */
    private static final String HOLDER_PROPERTY = "io.warpgauge.internal.cuptiHolder";

    private static volatile boolean started;

    private final List<Integer> enabled = new ArrayList<>();
    private final Map<Capability, String> missing = new EnumMap<>(Capability.class);

    private Subscription() {}

    /** Returns what won't be recorded, and why. */
    static Map<Capability, String> start(Path cupti, Detail detail, int bufferMegabytes) throws UnavailableException {
        String process = Long.toString(ProcessHandle.current().pid());
        if (process.equals(System.getProperty(HOLDER_PROPERTY))) {
            throw new UnavailableException(
                    "another class loader in this JVM has loaded Warpgauge, and holds CUPTI",
                    "Load Warpgauge in a parent that they share, or give each its own JVM.");
        }
        int status = Bridge.subscribe();
        if (status == CuptiError.MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED) {
            throw CuptiErrors.heldByAnotherTool(Bridge.text(Bridge.otherSubscriber()));
        }
        CuptiErrors.check("cuptiSubscribe", status);
        Subscription subscription = new Subscription();
        try {
            watchCallbacks(detail);
            Bridge.useSystemThreadIds();
            CuptiErrors.check("cuptiActivityRegisterCallbacks", Bridge.registerBuffers((long) bufferMegabytes << 20));
            subscription.enableKinds(cupti, detail);
        } catch (UnavailableException e) {
            subscription.enabled.forEach(Bridge::disable);
            Bridge.unsubscribe();
            throw e;
        }
        started = true;
        System.setProperty(HOLDER_PROPERTY, process);
        return subscription.missing;
    }

    static boolean countsAllocations() {
        return started;
    }

    private static void watchCallbacks(Detail detail) throws UnavailableException {
        CuptiErrors.check("cuptiEnableCallback", Bridge.watchContexts());
        // CUPTI 12.1 has no such callback.
        Bridge.watchFatalErrors();
        // Each CUDA release adds variants of these functions, so they are found by name.
        Set<Integer> roles = new HashSet<>();
        for (int id = 1; id < Bridge.CALLBACK_ID_LIMIT; id++) {
            String function = Bridge.text(Bridge.callbackName(Domain.DRIVER_API, id));
            int role = detail == Detail.FULL && waitRoleOf(function) != 0 ? waitRoleOf(function) : roleOf(function);
            if (role != 0) {
                CuptiErrors.check("cuptiEnableCallback", Bridge.watchDriverFunction(id, role));
                roles.add(role);
            }
        }
        if (!roles.containsAll(List.of(Bridge.ROLE_LAUNCH, Bridge.ROLE_BEGIN_CAPTURE, Bridge.ROLE_END_CAPTURE))) {
            throw new UnavailableException(
                    "CUPTI failed in cuptiGetCallbackName to name the driver's launch and capture functions",
                    "Set warpgauge.cupti to the CUPTI of CUDA 12.1 or later.");
        }
    }

    private static int waitRoleOf(String function) {
        return switch (ApiNames.plain(function)) {
            case "cuCtxSynchronize", "cuStreamSynchronize" -> Bridge.ROLE_SYNCHRONIZE;
            case "cuEventSynchronize" -> Bridge.ROLE_EVENT_SYNCHRONIZE;
            case "cuStreamWaitEvent" -> Bridge.ROLE_STREAM_WAIT;
            case "cuEventRecord", "cuEventRecordWithFlags" ->
                function.endsWith("_ptsz") ? Bridge.ROLE_EVENT_RECORD_PER_THREAD : Bridge.ROLE_EVENT_RECORD;
            default -> 0;
        };
    }

    private static int roleOf(String function) {
        if (function.startsWith("cuStreamBeginCapture")) {
            return Bridge.ROLE_BEGIN_CAPTURE;
        }
        if (function.startsWith("cuStreamEndCapture")) {
            return Bridge.ROLE_END_CAPTURE;
        }
        if (function.startsWith("cuLaunch") || function.startsWith("cuGraphLaunch")) {
            return Bridge.ROLE_LAUNCH;
        }
        if (function.startsWith("cuMemAlloc")
                || function.startsWith("cuMemHostAlloc")
                || function.equals("cuMemCreate")) {
            return Bridge.ROLE_ALLOCATE;
        }
        if (function.startsWith("cuMemFree") || function.equals("cuMemRelease")) {
            return Bridge.ROLE_FREE;
        }
        if (Stream.of("cuCtxDestroy", "cuDevicePrimaryCtxRelease", "cuDevicePrimaryCtxReset")
                .anyMatch(function::startsWith)) {
            return Bridge.ROLE_RELEASE;
        }
        return function.startsWith("cuMemcpy") || function.startsWith("cuMemset") ? Bridge.ROLE_WORK : 0;
    }

    private void enableKinds(Path cupti, Detail detail) throws UnavailableException {
        for (int kind : List.of(
                ActivityKind.MEMCPY, ActivityKind.MEMCPY2, ActivityKind.MEMSET, ActivityKind.CONCURRENT_KERNEL)) {
            CuptiErrors.check("cuptiActivityEnable", Bridge.enable(kind));
            enabled.add(kind);
        }
        enableFor(Capability.FIRST_USE, ActivityKind.OVERHEAD);
        // Compilation also shows as overhead, so this kind only adds detail.
        Bridge.enable(ActivityKind.JIT);
        if (detail == Detail.LEAN) {
            List.of(Capability.API_CALLS, Capability.SYNCHRONIZATIONS, Capability.ALLOCATIONS)
                    .forEach(capability -> missing.put(capability, LEAN));
            return;
        }
        enableFor(Capability.API_CALLS, ActivityKind.DRIVER);
        enableFor(Capability.API_CALLS, ActivityKind.RUNTIME);
        // Without these, a range could not place the kernels that the driver launches by itself.
        Bridge.enable(ActivityKind.INTERNAL_LAUNCH_API);
        enableFor(Capability.ALLOCATIONS, ActivityKind.MEMORY2);
        // API calls alone identify every synchronisation. These records add its stream, and can't stand without them.
        String noCalls = missing.get(Capability.API_CALLS);
        if (noCalls == null) {
            Bridge.enable(ActivityKind.SYNCHRONIZATION);
        } else {
            missing.put(Capability.SYNCHRONIZATIONS, noCalls);
        }
        int markers = Bridge.enable(ActivityKind.MARKER);
        if (markers == 0) {
            Bridge.setEnvironmentIfAbsent(Bridge.utf8("NVTX_INJECTION64_PATH"), Bridge.utf8(cupti));
        } else {
            Warnings.once("NVTX ranges are not being recorded: CUPTI refused with " + CuptiErrors.describe(markers));
        }
    }

    private void enableFor(Capability capability, int kind) {
        int status = Bridge.enable(kind);
        if (status != 0) {
            missing.put(
                    capability,
                    "CUPTI refused to record " + Units.words(capability) + ", with " + CuptiErrors.describe(status));
        }
    }
}
