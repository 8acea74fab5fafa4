package io.warpgauge.internal.report;

import static io.warpgauge.internal.text.JsonFigures.nanos;
import static io.warpgauge.internal.text.JsonFigures.orNull;
import static io.warpgauge.internal.text.JsonFigures.rounded;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.CounterStats;
import io.warpgauge.GpuDevice;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;

/** What {@code summary --json} prints. The keys are released names, and an absent figure is null. */
public final class SummaryJson {
    private SummaryJson() {}

    public static ObjectNode of(GpuProfile profile) {
        ObjectNode summary = JsonNodeFactory.instance.objectNode();
        summary.put("windowNanos", nanos(profile.window()));
        ArrayNode devices = summary.putArray("devices");
        for (GpuDevice device : profile.devices()) {
            devices.addObject()
                    .put("id", device.id())
                    .put("name", orNull(device.name()))
                    .put("busyNanos", nanos(profile.busyTime(device.id())))
                    .put("idlePercent", rounded(profile.idlePercent(device.id())));
        }
        summary.put("launches", orNull(profile.launchCount()));
        Measured<Integer> names =
                profile.launchCount().map(recorded -> profile.kernels().size());
        summary.put("kernelNames", orNull(names));
        summary.put("kernelNanos", nanos(profile.kernelTime()));
        summary.put("copies", orNull(profile.copies().count()));
        summary.put("copyBytes", orNull(profile.copies().bytes()));
        summary.put("estimatedOccupancyPercent", rounded(profile.estimatedOccupancyPercent()));
        summary.set("counters", counters(profile.counters()));
        summary.put("peakAllocatedBytes", orNull(profile.peakAllocatedBytes()))
                .put("leakedBytes", orNull(profile.leakedBytes()));
        ArrayNode buffers = summary.putArray("buffers");
        profile.buffers()
                .forEach((name, bytes) -> buffers.addObject().put("name", name).put("bytes", bytes));
        ArrayNode details = summary.putArray("deviceDetails");
        profile.devices()
                .forEach(device -> details.add(DeviceJson.properties(device)
                        .<ObjectNode>set("sensors", DeviceJson.sensors(profile.sensors(device.id())))));
        profile.kernels().stream().map(SummaryJson::kernel).forEachOrdered(summary.putArray("kernels")::add);
        summary.set("operators", OperatorReport.json(profile.data()));
        profile.warnings().forEach(summary.putArray("warnings")::add);
        return summary;
    }

    private static ObjectNode kernel(KernelStats kernel) {
        Measured<Long> declared = kernel.declaredBytes();
        return JsonNodeFactory.instance
                .objectNode()
                .put("name", kernel.name())
                .put("count", kernel.count())
                .put("totalNanos", nanos(kernel.totalTime()))
                .put("medianNanos", nanos(kernel.medianTime()))
                .put(
                        "theoreticalOccupancyPercent",
                        rounded(kernel.theoreticalOccupancy().map(Occupancy::percent)))
                .put("minNanos", nanos(kernel.minTime()))
                .put("p99Nanos", nanos(kernel.percentileTime(99)))
                .put("maxNanos", nanos(kernel.maxTime()))
                .put("estimatedOccupancyPercent", rounded(kernel.estimatedOccupancyPercent()))
                .put("wavesPerSm", rounded(kernel.wavesPerSm()))
                .put("declaredReadBytes", orNull(kernel.declaredReadBytes()))
                .put("declaredWrittenBytes", orNull(kernel.declaredWrittenBytes()))
                .put(
                        "bytesPerSecond",
                        orNull(declared.flatMap(kernel::bandwidth)
                                .<Long>map(rate -> Math.round(rate.toBytesPerSecond()))))
                .put("percentOfPeakBandwidth", rounded(declared.flatMap(kernel::percentOfPeakBandwidth)))
                .set("counters", counters(kernel.counters()));
    }

    private static JsonNode counters(CounterStats counters) {
        if (counters.launchCount() == 0) {
            return JsonNodeFactory.instance.nullNode();
        }
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("launches", counters.launchCount())
                .put("smEfficiencyPercent", rounded(counters.smEfficiencyPercent()))
                .put("warpEfficiencyPercent", rounded(counters.warpEfficiencyPercent()))
                .put("achievedOccupancyPercent", rounded(counters.achievedOccupancyPercent()))
                .put("l2HitRatePercent", rounded(counters.l2HitRatePercent()))
                .put("dramBytes", orNull(counters.dramBytes()));
        ObjectNode metrics = json.putObject("metrics");
        counters.metricNames().forEach(name -> metrics.put(name, orNull(counters.metric(name))));
        return json;
    }
}
