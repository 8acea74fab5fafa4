package io.warpgauge.internal.cuda;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts and stops hardware counters. Only the edge thread uses it. */
final class RangeProfiler {
    /** Turing is the first that the range profiler supports. */
    private static final int OLDEST_CAPABILITY = 75;

    private record Key(int device, List<String> metrics) {}

    private final Path cupti;
    private final List<DeviceFacts> devices;
    private boolean initialized;
    // Scheduling takes a good part of a second, and tests and iterations mostly repeat the last request.
    private @Nullable Key scheduledFor;
    private @Nullable MetricSet scheduled;

    RangeProfiler(Path cupti, List<DeviceFacts> devices) {
        this.cupti = cupti;
        this.devices = devices;
    }

    /** Returns the id of the context that will be counted. */
    long prepare(CounterPlan plan) throws UnavailableException {
        if (!initialized) {
            MetricSet.bind(cupti);
        }
        long[] context = CounterBridge.lastContext();
        if (context.length == 0 || context[2] >= devices.size()) {
            throw new UnavailableException(
                    "counters need a CUDA context, and there was none when they began" + CuptiErrors.ofUnknownContext(),
                    "Warm up first.");
        }
        int device = (int) context[2];
        requireRecentEnough(devices.get(device));
        try {
            if (!initialized) {
                CounterBridge.initialize();
                initialized = true;
            }
            CounterBridge.retryDisabling();
            MetricSet metrics = schedule(new Key(device, plan.metrics()), context[0]);
            if (metrics.passes > 1 && !plan.mayReplay()) {
                throw new IllegalArgumentException(
                        "These metrics need " + metrics.passes + " passes on "
                                + devices.get(device).label() + ", and the measured code runs only once: "
                                + String.join(", ", plan.metrics())
                                + ". Use GpuSession.diagnose, which runs it again for each pass, or collect fewer with CounterRequest.only.");
            }
            CounterBridge.prepare(
                    context[0],
                    metrics.configImage,
                    CounterBridge.names(metrics.metrics()),
                    plan.mostRanges(),
                    plan.perKernel(),
                    metrics.passes > 1);
            return context[1];
        } catch (CounterBridge.Failure e) {
            throw CuptiErrors.ofCounters(e);
        }
    }

    private static void requireRecentEnough(DeviceFacts device) throws UnavailableException {
        long capability = device.get(DeviceFact.COMPUTE_MAJOR)
                .flatMap(major -> device.get(DeviceFact.COMPUTE_MINOR).map(minor -> 10 * major + minor))
                .orElse(Long.MAX_VALUE);
        if (capability < OLDEST_CAPABILITY) {
            throw new UnavailableException(
                    device.label() + " is too old for CUPTI's range profiler",
                    "Use a GPU of compute capability 7.5 or later.");
        }
    }

    private MetricSet schedule(Key key, long context) throws CounterBridge.Failure, UnavailableException {
        if (scheduled == null || !key.equals(scheduledFor)) {
            MetricSet next = MetricSet.of(
                    Bridge.text(CounterBridge.chipName(key.device())),
                    CounterBridge.availability(context),
                    key.metrics());
            if (scheduled != null) {
                scheduled.close();
            }
            scheduled = next;
            scheduledFor = key;
        }
        return scheduled;
    }

    Counting.Result stop(CounterPlan plan, long context) throws UnavailableException {
        try {
            long[] outcome = CounterBridge.stop();
            if (outcome[3] != 0) {
                throw new UnavailableException(
                        "a context was released or destroyed while kernels were still being counted",
                        "Keep contexts alive through the measured code.");
            }
            if (outcome[2] == 0 && (outcome[0] > 0 || plan.mayReplay())) {
                throw new UnavailableException(
                        "the profiler wanted a further pass, which it didn't get", "Collect fewer metrics at a time.");
            }
            List<Map<String, Double>> ranges = new ArrayList<>();
            for (int range = 0; range < outcome[0]; range++) {
                ranges.add(requireNonNull(scheduled).evaluate(range, plan.metrics()));
            }
            return new Counting.Result(context, ranges, outcome[1]);
        } catch (CounterBridge.Failure e) {
            throw CuptiErrors.ofCounters(e);
        } finally {
            CounterBridge.discardCounted();
        }
    }
}
