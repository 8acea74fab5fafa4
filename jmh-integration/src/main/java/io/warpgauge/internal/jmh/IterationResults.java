package io.warpgauge.internal.jmh;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.telemetry.SensorStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/** Turns one fork's iterations into secondary results. The labels are released names. */
final class IterationResults {
    /** The share of the window that may be uncertain before idle time is withheld. */
    private static final double IDLE_TOLERANCE = 0.001;

    private final int topKernels;

    /** A kernel that has been among the longest stays reported, so that its mean is over every later iteration. */
    private final Set<String> reportedKernels = new LinkedHashSet<>();

    IterationResults(int topKernels) {
        this.topKernels = topKernels;
    }

    /**
     * Returns the results of an iteration with no lost records.
     *
     * @param timesAreSound whether every record has its times, on a clock that didn't jump
     */
    List<GpuResult> of(IterationTotals totals, long windowNanos, double operations, boolean timesAreSound) {
        List<GpuResult> results = new ArrayList<>();
        if (operations > 0) {
            results.add(new GpuResult("gpu.launches.norm", (double) totals.launches / operations, "#/op"));
        }
        totals.unseenBytes.ifPresent(reason ->
                Notices.warn("gpu.copy.bytes.norm and gpu.copy.bandwidth are left out where " + reason + "."));
        if (operations > 0 && totals.unseenBytes.isEmpty()) {
            results.add(new GpuResult("gpu.copy.bytes.norm", (double) totals.copiedBytes / operations, "B/op"));
        }
        if (operations > 0 && timesAreSound) {
            results.add(new GpuResult("gpu.kernel.time.norm", totals.kernelNanos / 1e3 / operations, "us/op"));
            Map<String, Long> nanos = totals.nanosByKernel();
            for (String kernel : longestKernels(nanos)) {
                results.add(new GpuResult(
                        "gpu.kernel.time.norm:" + KernelNames.shortName(kernel),
                        nanos.getOrDefault(kernel, 0L) / 1e3 / operations,
                        "us/op"));
            }
        }
        if (timesAreSound) {
            idlePercent(totals, windowNanos).ifPresent(percent -> results.add(new GpuResult("gpu.idle", percent, "%")));
            totals.occupancyPercent()
                    .ifPresent(percent -> results.add(new GpuResult("gpu.occupancy.theoretical", percent, "%")));
            if (totals.commandNanos > 0 && totals.unseenBytes.isEmpty()) {
                results.add(new GpuResult(
                        "gpu.copy.bandwidth", (double) totals.commandBytes / totals.commandNanos, "GB/s"));
            }
        }
        List<SensorStats> sensors = totals.busy.keySet().stream()
                .map(device -> totals.sensorsOf(device).statistics(device, windowNanos))
                .toList();
        sensors.stream()
                .flatMap(stats -> Caveats.conditions(stats).stream())
                .forEach(condition -> Notices.warn("In an iteration, " + condition + "."));
        sum(sensors, SensorStats::meanUtilizationPercent)
                .ifPresent(sum -> results.add(new GpuResult("gpu.utilization", sum / sensors.size(), "%")));
        sum(sensors, SensorStats::meanPowerWatts)
                .ifPresent(watts -> results.add(new GpuResult("gpu.power", watts, "W")));
        return results;
    }

    private Set<String> longestKernels(Map<String, Long> nanos) {
        nanos.keySet().stream()
                .sorted(Comparator.comparingLong((String kernel) -> -nanos.getOrDefault(kernel, 0L))
                        .thenComparing(kernel -> kernel))
                .limit(topKernels)
                .forEachOrdered(reportedKernels::add);
        return reportedKernels;
    }

    /** Returns the figure of the idlest device that did work. */
    private static OptionalDouble idlePercent(IterationTotals totals, long windowNanos) {
        if (windowNanos <= 0
                || totals.busy.values().stream()
                        .anyMatch(busy -> busy.uncertainNanos() > IDLE_TOLERANCE * windowNanos)) {
            Notices.warn(
                    "gpu.idle is left out where records arrived too far out of order to be placed. Use shorter iterations.");
            return OptionalDouble.empty();
        }
        return totals.busy.values().stream()
                .mapToDouble(busy ->
                        DeviceWork.idlePercent(busy.nanos(), windowNanos).get())
                .max();
    }

    private static OptionalDouble sum(List<SensorStats> sensors, Function<SensorStats, Measured<Double>> figure) {
        List<Measured<Double>> figures = sensors.stream().map(figure).toList();
        return !figures.isEmpty() && figures.stream().allMatch(Measured::isPresent)
                ? OptionalDouble.of(figures.stream().mapToDouble(Measured::get).sum())
                : OptionalDouble.empty();
    }
}
