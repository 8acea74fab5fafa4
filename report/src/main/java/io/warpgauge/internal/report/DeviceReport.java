package io.warpgauge.internal.report;

import io.warpgauge.GpuDevice;
import io.warpgauge.GpuProfile;
import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.text.Units;
import io.warpgauge.telemetry.SensorStats;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Devices' properties and sensors, as text. */
public final class DeviceReport {
    private DeviceReport() {}

    public static List<String> of(GpuProfile profile) {
        List<String> lines = new ArrayList<>();
        for (GpuDevice device : profile.devices()) {
            SensorStats sensors = profile.sensors(device.id());
            List<String> readings = sensors(sensors);
            lines.addAll(properties(device));
            lines.addAll(
                    readings.isEmpty()
                            ? List.of("  Sensors: " + sensors.meanUtilizationPercent())
                            : readings.stream().map(line -> "  " + line).toList());
            Caveats.conditions(sensors).forEach(condition -> lines.add("  Warning: " + condition));
        }
        return lines;
    }

    /** Returns the device's label, and under it each property that is known. */
    public static List<String> properties(GpuDevice device) {
        return Stream.of(
                        Measured.of(device.toString()),
                        device.uuid().map(uuid -> "  UUID: " + uuid),
                        device.computeCapability().map(capability -> "  Compute capability: " + capability),
                        device.memoryBytes().map(bytes -> "  Memory: " + Units.mebibytes(bytes)),
                        device.smCount().map(count -> "  SMs: " + count),
                        device.maxThreadsPerBlock().map(threads -> "  Threads per block: " + threads),
                        device.warpSize().map(threads -> "  Warp size: " + threads),
                        device.l2CacheBytes().map(bytes -> "  L2 cache: " + Units.mebibytes(bytes)),
                        device.smClockMegahertz().map(clock -> "  SM clock: " + clock + " MHz"),
                        device.memoryClockMegahertz().map(clock -> "  Memory clock: " + clock + " MHz"),
                        device.peakBandwidth().map(peak -> "  Peak bandwidth: " + peak))
                .filter(Measured::isPresent)
                .map(Measured::get)
                .toList();
    }

    /** Returns a line for each sensor that has figures. */
    public static List<String> sensors(SensorStats stats) {
        return Stream.of(
                        stats.meanUtilizationPercent()
                                .map(mean -> "Utilisation: mean " + Units.percent(mean) + ", min "
                                        + stats.minUtilizationPercent() + "%, max " + stats.maxUtilizationPercent()
                                        + "%; below 5% in "
                                        + stats.idlePercent().map(Units::percent) + " of samples"),
                        stats.peakMemoryBytes()
                                .map(peak -> "Used memory: peak " + Units.mebibytes(peak)
                                        + stats.peakMemoryPercent()
                                                .map(share -> " (" + Units.percent(share) + ")")
                                                .orElse("")
                                        + ", mean "
                                        + Units.mebibytes(Math.round(
                                                stats.meanMemoryBytes().get()))),
                        stats.peakTemperatureCelsius()
                                .map(peak -> "Temperature: peak " + peak + " C, mean "
                                        + Units.decimal(
                                                stats.meanTemperatureCelsius().get()) + " C"),
                        stats.peakPowerWatts()
                                .map(peak -> "Power: peak " + Units.decimal(peak) + " W, mean "
                                        + Units.decimal(stats.meanPowerWatts().get()) + " W"),
                        stats.energyJoules().map(joules -> "Energy: about " + Units.decimal(joules) + " J"))
                .filter(Measured::isPresent)
                .map(Measured::get)
                .toList();
    }
}
