package io.warpgauge.internal.hardware;

import io.warpgauge.internal.text.Units;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.stream.Collectors;

/** Every check, in the order in which they run. The constant's name in lower case, with hyphens, is the user's. */
enum Check {
    README(Truth.HARDWARE, 30, "the README's example, as written"),
    SAMPLES(Truth.HARDWARE, 40, "the sample tests, with the kernels' results"),
    KERNEL_TIME(Truth.HARDWARE, 20, "kernel time against the GPU's own timer, from 10 us to 100 ms"),
    KERNEL_EVENTS(Truth.DRIVER, 20, "kernel time against CUDA events"),
    IDLE(Truth.HARDWARE, 20, "idle percent against known duty cycles"),
    THREADS(Truth.DRIVER, 20, "counts from platform, pool and virtual threads"),
    STREAMS(Truth.DRIVER, 20, "counts on several streams"),
    GRAPHS(Truth.DRIVER, 20, "counts in graphs"),
    OWN_CONTEXT(Truth.DRIVER, 20, "counts in a context that the test creates and destroys"),
    GREEN_CONTEXT(Truth.DRIVER, 20, "counts in a green context, and after its end"),
    DEVICE_GRAPH(Truth.DRIVER, 20, "a graph that can be launched from the device makes a profile incomplete"),
    GLOBAL_CAPTURE(Truth.DRIVER, 20, "a capture in global mode outlives the end of a window"),
    COPY_NODE(Truth.DRIVER, 20, "a graph's copy within the device counts as a copy"),
    POOLS(Truth.DRIVER, 20, "stream-ordered allocations and their leaks"),
    VIRTUAL_MEMORY(Truth.DRIVER, 20, "allocations by cuMemCreate and cuMemMap, and their leaks"),
    OCCUPANCY(Truth.HARDWARE, 20, "occupancy against the driver's"),
    BANDWIDTH(Truth.DRIVER, 20, "bandwidth against CUDA events"),
    DEVICE(Truth.HARDWARE, 30, "device facts and samples against nvidia-smi"),
    NVML_BINDINGS(Truth.DRIVER, 20, "sensors through Warpgauge's own library against those through the presets"),
    TRACKER(Truth.DRIVER, 20, "the tracker's utilisation, energy and counts under a known load"),
    COUNTER_VALUES(Truth.HARDWARE, 60, "counters against kernels of known behaviour, and against ncu"),
    ZOO(Truth.HARDWARE, 150, "diagnoses of kernels with known faults, against ncu"),
    CAUSES(Truth.DRIVER, 20, "GC pauses, call sites and waits on events, against what the code did"),
    ATTACH_BEFORE(Truth.DRIVER, 20, "attaching before CUDA starts"),
    ATTACH_AFTER(Truth.DRIVER, 20, "attaching after CUDA starts, with work in flight"),
    WINDOWS(Truth.DRIVER, 40, "1,000 windows in a row"),
    BUSY_EDGES(Truth.DRIVER, 50, "windows beside three threads that call CUDA without pause"),
    EXIT(Truth.DRIVER, 20, "a clean exit with work in flight"),
    STATIC_CUDART(Truth.HARDWARE, 50, "a statically linked cudart and NVTX, where there is an nvcc"),
    JCUDA(Truth.HARDWARE, 20, "counts through JCuda's runtime library"),
    CUBLAS(Truth.HARDWARE, 40, "a cuBLAS product against CUDA events, where there is a cuBLAS"),
    OPENCL(Truth.HARDWARE, 40, "counts and times through the GPU's own OpenCL driver, where there is one"),
    BENCHMARKS(Truth.DRIVER, 70, "the sample benchmarks under -prof gpu"),
    OVERHEAD(Truth.HARDWARE, 120, "the cost of tracing a launch, against a bare CUPTI client's"),
    REPEAT_COST(Truth.HARDWARE, 40, "the cost of a repeat, against a launch and a wait"),
    RUN_DRIFT(Truth.HARDWARE, 60, "how far kernel times move between fresh processes, against the gate's allowance"),
    FORCED_FLUSH(Truth.HARDWARE, 20, "observes whether unfinished records come again"),
    CLOCK_DRIFT(Truth.HARDWARE, 20, "observes GPU times against the host's"),
    NESTED_CALLS(Truth.HARDWARE, 20, "observes the records of runtime calls and queries"),
    MIXED_VERSIONS(Truth.HARDWARE, 20, "observes a cudart and a CUPTI of different major versions"),
    REGISTER_TWICE(Truth.HARDWARE, 20, "observes which of two buffer registrations wins"),
    EXIT_CALLBACKS(Truth.HARDWARE, 20, "observes whether CUPTI calls back during exit"),
    SENSORS(Truth.HARDWARE, 20, "observes NVML's energy period, reserved memory and GPM"),
    NVML_COSTS(Truth.HARDWARE, 20, "observes what each call to NVML costs"),
    COUNTERS(Truth.HARDWARE, 30, "observes kernels' times under the range profiler, or its refusal");

    /** What a check compares with. */
    enum Truth {
        /** Something that the simulator also keeps apart from its records. */
        DRIVER,
        /** Real execution. On the simulator such a check can fail, but never pass. */
        HARDWARE
    }

    final Truth truth;
    final int limitSeconds;
    final String description;

    Check(Truth truth, int limitSeconds, String description) {
        this.truth = truth;
        this.limitSeconds = limitSeconds;
        this.description = description;
    }

    String label() {
        return Units.words(this).replace(' ', '-');
    }

    static Check labelled(String label) {
        return Arrays.stream(values())
                .filter(check -> check.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no check named " + label + ". The checks are "
                        + Arrays.stream(values()).map(Check::label).collect(Collectors.joining(", "))));
    }

    /** Saving buffers costs time, which would distort these. */
    boolean savesRawBuffers() {
        return !EnumSet.of(OVERHEAD, REPEAT_COST, RUN_DRIFT, WINDOWS, BUSY_EDGES, BENCHMARKS, EXIT)
                .contains(this);
    }
}
