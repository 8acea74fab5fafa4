package io.warpgauge.internal.cuda;

import io.warpgauge.internal.cuda.decode.Codes.ActivityKind;
import io.warpgauge.internal.cuda.decode.Codes.CuptiError;
import io.warpgauge.internal.cuda.decode.Codes.Domain;
import io.warpgauge.internal.figures.ApiNames;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.spi.Collector;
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
import java.util.TreeMap;

/** Turns CUPTI on, once. Toggling kinds or finalising it later can deadlock or crash the process. */
final class Subscription {

    /** Class loaders share nothing else. Its value is the process's id, since build tools copy properties into forks. */
    private static final String HOLDER_PROPERTY = "io.warpgauge.internal.cuptiHolder";

    private static volatile boolean started;

    private final List<Integer> enabled = new ArrayList<>();
    private final Map<Capability, String> missing = new EnumMap<>(Capability.class);

    private final CuptiRelease release;

    private Subscription(CuptiRelease release) {
        this.release = release;
    }

    /** Returns what won't be recorded, and why. */
    static Map<Capability, String> start(Path cupti, CuptiRelease release, Detail detail, int bufferMegabytes)
            throws UnavailableException {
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
        Subscription subscription = new Subscription(release);
        try {
            subscription.watchCallbacks(detail);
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

    private void watchCallbacks(Detail detail) throws UnavailableException {
        CuptiErrors.check("cuptiEnableCallback", Bridge.watchContexts());
        // CUPTI 12.1 has no such callback.
        Bridge.watchFatalErrors();
        Set<CallRole> roles = new HashSet<>();
        for (Map.Entry<Integer, String> function :
                functionsOf(Domain.DRIVER_API).entrySet()) {
            CallRole role = CallRole.of(function.getValue(), detail, release);
            if (role != CallRole.NONE) {
                CuptiErrors.check("cuptiEnableCallback", Bridge.watchDriverFunction(function.getKey(), role.number()));
                roles.add(role);
            }
        }
        if (!roles.containsAll(List.of(CallRole.LAUNCH, CallRole.BEGIN_CAPTURE, CallRole.END_CAPTURE))) {
            throw new UnavailableException(
                    "CUPTI failed in cuptiGetCallbackName to name the driver's launch and capture functions",
                    "Set warpgauge.cupti to the CUPTI of CUDA 12.1 or later.");
        }
    }

    private static Map<Integer, String> functionsOf(int domain) {
        Map<Integer, String> functions = new TreeMap<>();
        for (int id = 1; id < Bridge.CALLBACK_ID_LIMIT; id++) {
            String function = Bridge.text(Bridge.callbackName(domain, id));
            if (!function.isEmpty()) {
                functions.put(id, function);
            }
        }
        return functions;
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
            missing.putAll(Collector.About.MISSING_WHEN_LEAN);
            return;
        }
        enableFor(Capability.API_CALLS, ActivityKind.DRIVER);
        enableFor(Capability.API_CALLS, ActivityKind.RUNTIME);
        for (int domain : List.of(Domain.DRIVER_API, Domain.RUNTIME_API)) {
            functionsOf(domain).forEach((id, function) -> {
                ApiNames.learn(function);
                if (ApiNames.saysNothing(ApiNames.plain(function))) {
                    Bridge.silence(domain, id);
                }
            });
        }
        // Without these, a range could not place the kernels that the driver launches by itself.
        Bridge.enable(ActivityKind.INTERNAL_LAUNCH_API);
        enableFor(Capability.ALLOCATIONS, ActivityKind.MEMORY2);
        // API calls alone identify every synchronisation. These records add its stream, and can't stand without them.
        String noCalls = missing.get(Capability.API_CALLS);
        if (noCalls != null) {
            missing.put(Capability.SYNCHRONIZATIONS, noCalls);
        } else if (release.recordsSynchronizationsHarmlessly()) {
            Bridge.enable(ActivityKind.SYNCHRONIZATION);
        }
        connectNvtx(cupti);
    }

    private void connectNvtx(Path cupti) {
        if (!release.connectsNvtxSafely()) {
            Warnings.once(
                    "NVTX ranges are not being recorded: the CUPTI of CUDA 13.0.0 can crash child processes that use them. Set warpgauge.cupti to a later one.");
            return;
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
