package io.warpgauge.internal.cuda;

import io.warpgauge.GpuDevice;
import io.warpgauge.internal.cuda.nvml.Nvml;
import io.warpgauge.internal.cuda.nvml.NvmlSensors;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.telemetry.DeviceSensors;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import io.warpgauge.telemetry.TelemetryBackend;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The devices that CUDA shows this process, read through NVML or, without it, through the driver. */
public final class NvidiaTelemetry implements TelemetryBackend {
    @Override
    public List<DeviceSensors> open() throws IOException {
        Driver driver;
        try {
            driver = Driver.open();
        } catch (UnavailableException e) {
            throw new IOException(e.getMessage(), e);
        }
        Map<Integer, NvmlSensors> nvml = openNvml(driver);
        return driver.devices().stream()
                .<DeviceSensors>map(facts -> new Device(
                        GpuDevice.fromFacts(facts),
                        nvml.get(facts.id()),
                        !driver.prohibited().contains(facts.id())))
                .toList();
    }

    private static Map<Integer, NvmlSensors> openNvml(Driver driver) {
        try {
            return Nvml.open(Settings.current(), driver.devices(), "");
        } catch (UnavailableException e) {
            Warnings.once("Only memory is being tracked, through the CUDA driver: " + e.getMessage());
            return Map.of();
        }
    }

    private record Device(GpuDevice device, @Nullable NvmlSensors nvml, boolean acceptsWork) implements DeviceSensors {
        @Override
        public void read(GpuSample.Builder sample) throws IOException {
            if (nvml != null) {
                nvml.read(sample, sample::wants);
            } else {
                DriverMemory.read(device, sample);
            }
            long[] counts = Subscription.countsAllocations() ? Bridge.allocationCounts(device.id()) : new long[0];
            if (counts.length > 0) {
                sample.set(Sensor.ALLOCATION_COUNT, counts[0]).set(Sensor.FREE_COUNT, counts[1]);
            }
        }
    }
}
