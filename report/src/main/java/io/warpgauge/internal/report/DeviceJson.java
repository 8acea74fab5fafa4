package io.warpgauge.internal.report;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuDevice;
import io.warpgauge.internal.Figures;
import io.warpgauge.internal.telemetry.SampleJson;
import io.warpgauge.telemetry.SensorStats;

/** Devices' properties and sensors, as JSON. The keys are released names, and an absent figure is null. */
public final class DeviceJson {
    private DeviceJson() {}

    public static ObjectNode properties(GpuDevice device) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("id", device.id())
                .put("name", Figures.orNull(device.name()))
                .put("uuid", Figures.orNull(device.uuid()))
                .put("computeCapability", Figures.orNull(device.computeCapability()))
                .put("memoryBytes", Figures.orNull(device.memoryBytes()))
                .put("smCount", Figures.orNull(device.smCount()))
                .put("maxThreadsPerBlock", Figures.orNull(device.maxThreadsPerBlock()))
                .put("warpSize", Figures.orNull(device.warpSize()))
                .put("l2CacheBytes", Figures.orNull(device.l2CacheBytes()))
                .put("smClockMegahertz", Figures.orNull(device.smClockMegahertz()))
                .put("memoryClockMegahertz", Figures.orNull(device.memoryClockMegahertz()))
                .put(
                        "peakBytesPerSecond",
                        Figures.orNull(device.peakBandwidth().<Long>map(peak -> Math.round(peak.toBytesPerSecond()))));
    }

    static ObjectNode sensors(SensorStats stats) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("samples", stats.sampleCount())
                .put("meanUtilizationPercent", Figures.rounded(stats.meanUtilizationPercent()))
                .put("minUtilizationPercent", Figures.orNull(stats.minUtilizationPercent()))
                .put("maxUtilizationPercent", Figures.orNull(stats.maxUtilizationPercent()))
                .put("idlePercent", Figures.rounded(stats.idlePercent()))
                .put("peakMemoryBytes", Figures.orNull(stats.peakMemoryBytes()))
                .put("peakMemoryPercent", Figures.rounded(stats.peakMemoryPercent()))
                .put("meanMemoryBytes", Figures.orNull(stats.meanMemoryBytes().<Long>map(Math::round)))
                .put("peakTemperatureCelsius", Figures.orNull(stats.peakTemperatureCelsius()))
                .put("meanTemperatureCelsius", Figures.rounded(stats.meanTemperatureCelsius()))
                .put("peakPowerWatts", Figures.rounded(stats.peakPowerWatts()))
                .put("meanPowerWatts", Figures.rounded(stats.meanPowerWatts()))
                .put("energyJoules", Figures.rounded(stats.energyJoules()))
                .put("peakProcessCount", Figures.orNull(stats.peakProcessCount()));
        return SampleJson.putReasons(json, stats.throttleReasons());
    }
}
