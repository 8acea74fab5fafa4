package io.warpgauge.internal.report;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuDevice;
import io.warpgauge.internal.sensors.SampleJson;
import io.warpgauge.internal.text.JsonFigures;
import io.warpgauge.telemetry.SensorStats;

/** Devices' properties and sensors, as JSON. The keys are released names, and an absent figure is null. */
public final class DeviceJson {
    private DeviceJson() {}

    public static ObjectNode properties(GpuDevice device) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("id", device.id())
                .put("name", JsonFigures.orNull(device.name()))
                .put("uuid", JsonFigures.orNull(device.uuid()))
                .put("computeCapability", JsonFigures.orNull(device.computeCapability()))
                .put("memoryBytes", JsonFigures.orNull(device.memoryBytes()))
                .put("smCount", JsonFigures.orNull(device.smCount()))
                .put("maxThreadsPerBlock", JsonFigures.orNull(device.maxThreadsPerBlock()))
                .put("warpSize", JsonFigures.orNull(device.warpSize()))
                .put("l2CacheBytes", JsonFigures.orNull(device.l2CacheBytes()))
                .put("smClockMegahertz", JsonFigures.orNull(device.smClockMegahertz()))
                .put("memoryClockMegahertz", JsonFigures.orNull(device.memoryClockMegahertz()))
                .put(
                        "peakBytesPerSecond",
                        JsonFigures.orNull(
                                device.peakBandwidth().<Long>map(peak -> Math.round(peak.toBytesPerSecond()))));
    }

    static ObjectNode sensors(SensorStats stats) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("samples", stats.sampleCount())
                .put("meanUtilizationPercent", JsonFigures.rounded(stats.meanUtilizationPercent()))
                .put("minUtilizationPercent", JsonFigures.orNull(stats.minUtilizationPercent()))
                .put("maxUtilizationPercent", JsonFigures.orNull(stats.maxUtilizationPercent()))
                .put("idlePercent", JsonFigures.rounded(stats.idlePercent()))
                .put("peakMemoryBytes", JsonFigures.orNull(stats.peakMemoryBytes()))
                .put("peakMemoryPercent", JsonFigures.rounded(stats.peakMemoryPercent()))
                .put(
                        "meanMemoryBytes",
                        JsonFigures.orNull(stats.meanMemoryBytes().<Long>map(Math::round)))
                .put("peakTemperatureCelsius", JsonFigures.orNull(stats.peakTemperatureCelsius()))
                .put("meanTemperatureCelsius", JsonFigures.rounded(stats.meanTemperatureCelsius()))
                .put("peakPowerWatts", JsonFigures.rounded(stats.peakPowerWatts()))
                .put("meanPowerWatts", JsonFigures.rounded(stats.meanPowerWatts()))
                .put("energyJoules", JsonFigures.rounded(stats.energyJoules()))
                .put("peakProcessCount", JsonFigures.orNull(stats.peakProcessCount()));
        return SampleJson.putReasons(json, stats.throttleReasons());
    }
}
