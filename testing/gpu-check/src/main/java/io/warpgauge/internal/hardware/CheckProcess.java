package io.warpgauge.internal.hardware;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.hardware.checks.Allocators;
import io.warpgauge.internal.hardware.checks.BusyEdges;
import io.warpgauge.internal.hardware.checks.Causes;
import io.warpgauge.internal.hardware.checks.CopyNodes;
import io.warpgauge.internal.hardware.checks.CounterValues;
import io.warpgauge.internal.hardware.checks.Counts;
import io.warpgauge.internal.hardware.checks.Cublas;
import io.warpgauge.internal.hardware.checks.DriverOccupancy;
import io.warpgauge.internal.hardware.checks.JCudaRuntime;
import io.warpgauge.internal.hardware.checks.Lifetime;
import io.warpgauge.internal.hardware.checks.NewerFeatures;
import io.warpgauge.internal.hardware.checks.NvidiaSmi;
import io.warpgauge.internal.hardware.checks.NvmlBindings;
import io.warpgauge.internal.hardware.checks.Observations;
import io.warpgauge.internal.hardware.checks.OpenClDriver;
import io.warpgauge.internal.hardware.checks.Overhead;
import io.warpgauge.internal.hardware.checks.RepeatCost;
import io.warpgauge.internal.hardware.checks.RunDrift;
import io.warpgauge.internal.hardware.checks.SampleBenchmarks;
import io.warpgauge.internal.hardware.checks.SampleTests;
import io.warpgauge.internal.hardware.checks.StaticCudart;
import io.warpgauge.internal.hardware.checks.Timing;
import io.warpgauge.internal.hardware.checks.Tracking;
import io.warpgauge.internal.hardware.checks.ZooPairs;
import java.io.IOException;
import java.nio.file.Path;

/** The main class of one check's JVM. Its arguments are the check, the bundle, and the file that describes the host. */
public final class CheckProcess {
    static final String FINDINGS_FILE = "findings.json";

    private CheckProcess() {}

    public static void main(String[] arguments) throws IOException {
        Trial trial = new Trial(Path.of(arguments[1]), Json.read(Path.of(arguments[2]), Host.class));
        trial.part("the check", () -> {
            // Loaded first, the chosen cudart wins over a toolkit's that JavaCPP would prefer.
            System.load(requireNonNull(System.getenv("WARPGAUGE_CUDART")));
            run(Check.labelled(arguments[0]), trial);
        });
        Json.write(Path.of(FINDINGS_FILE), trial.findings());
        System.exit(0);
    }

    private static void run(Check check, Trial trial) throws Exception {
        switch (check) {
            case README -> SampleTests.readme(trial);
            case SAMPLES -> SampleTests.all(trial);
            case KERNEL_TIME -> Timing.againstTheGpusTimer(trial);
            case KERNEL_EVENTS -> Timing.againstEvents(trial);
            case IDLE -> Timing.idle(trial);
            case THREADS -> Counts.threads(trial);
            case STREAMS -> Counts.streams(trial);
            case GRAPHS -> Counts.graphs(trial);
            case GREEN_CONTEXT -> NewerFeatures.greenContext(trial);
            case DEVICE_GRAPH -> NewerFeatures.deviceGraph(trial);
            case GLOBAL_CAPTURE -> NewerFeatures.globalCapture(trial);
            case OWN_CONTEXT -> Counts.ownContext(trial);
            case COPY_NODE -> CopyNodes.compare(trial);
            case POOLS -> Allocators.pools(trial);
            case VIRTUAL_MEMORY -> Allocators.virtualMemory(trial);
            case OCCUPANCY -> DriverOccupancy.compare(trial);
            case BANDWIDTH -> Timing.bandwidth(trial);
            case DEVICE -> NvidiaSmi.compare(trial);
            case NVML_BINDINGS -> NvmlBindings.compare(trial);
            case TRACKER -> Tracking.underLoad(trial);
            case COUNTER_VALUES -> CounterValues.compare(trial);
            case ZOO -> ZooPairs.diagnose(trial);
            case CAUSES -> Causes.compare(trial);
            case ATTACH_BEFORE -> Lifetime.attachBefore(trial);
            case ATTACH_AFTER -> Lifetime.attachAfter(trial);
            case WINDOWS -> Lifetime.manyWindows(trial);
            case BUSY_EDGES -> BusyEdges.run(trial);
            case EXIT -> Lifetime.leaveWorkInFlight(trial);
            case STATIC_CUDART -> StaticCudart.trace(trial);
            case JCUDA -> JCudaRuntime.trace(trial);
            case CUBLAS -> Cublas.multiply(trial);
            case OPENCL -> OpenClDriver.trace(trial);
            case BENCHMARKS -> SampleBenchmarks.run(trial);
            case OVERHEAD -> Overhead.measure(trial);
            case REPEAT_COST -> RepeatCost.measure(trial);
            case RUN_DRIFT -> RunDrift.measure(trial);
            case FORCED_FLUSH -> Observations.forcedFlush(trial);
            case CLOCK_DRIFT -> Observations.clockDrift(trial);
            case NESTED_CALLS -> Observations.nestedCalls(trial);
            case MIXED_VERSIONS -> Observations.mixedVersions(trial);
            case REGISTER_TWICE -> Observations.natively(trial, "twice");
            case EXIT_CALLBACKS -> Observations.natively(trial, "exit");
            case SENSORS -> Observations.natively(trial, "nvml");
            case NVML_COSTS -> Observations.natively(trial, "nvml-costs");
            case COUNTERS -> Observations.natively(trial, "counters");
        }
    }
}
