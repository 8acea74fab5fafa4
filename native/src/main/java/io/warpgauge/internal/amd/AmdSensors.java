package io.warpgauge.internal.amd;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuDevice;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.telemetry.DeviceSensors;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.nio.file.Path;
import java.util.Optional;

/** One card's files. */
final class AmdSensors implements DeviceSensors {
    private static final double FULL_PWM = 255;

    private final Path folder;
    private final GpuDevice device;

    AmdSensors(Path folder) {
        this.folder = folder;
        GpuDevice.Builder builder = GpuDevice.builder(Sysfs.text(folder.resolve("product_name"))
                .orElse("AMD GPU " + requireNonNull(folder.getParent()).getFileName()));
        Sysfs.text(folder.resolve("unique_id")).ifPresent(id -> builder.uuid("GPU-" + id));
        Sysfs.number(folder.resolve("mem_info_vram_total"))
                .filter(bytes -> bytes > 0)
                .ifPresent(builder::memoryBytes);
        device = builder.build();
    }

    @Override
    public GpuDevice device() {
        return device;
    }

    @Override
    public void read(GpuSample.Builder sample) {
        read(sample, Sensor.UTILIZATION_PERCENT, folder.resolve("gpu_busy_percent"), 1);
        Optional<Long> used = Sysfs.number(folder.resolve("mem_info_vram_used"));
        Optional<Long> total = Sysfs.number(folder.resolve("mem_info_vram_total"));
        used.ifPresent(bytes -> Sensors.offer(sample, Sensor.USED_MEMORY_BYTES, bytes));
        total.ifPresent(bytes -> Sensors.offer(sample, Sensor.TOTAL_MEMORY_BYTES, bytes));
        if (used.isPresent() && total.isPresent() && used.get() >= 0) {
            Sensors.offer(sample, Sensor.FREE_MEMORY_BYTES, total.get() - used.get());
        }
        // The monitor's number can change when the card is reset.
        for (Path monitor : Sysfs.numbered(folder.resolve("hwmon"), "hwmon")) {
            read(sample, Sensor.TEMPERATURE_CELSIUS, monitor.resolve("temp1_input"), 1e3);
            if (!read(sample, Sensor.POWER_MILLIWATTS, monitor.resolve("power1_average"), 1e3)) {
                read(sample, Sensor.POWER_MILLIWATTS, monitor.resolve("power1_input"), 1e3);
            }
            read(sample, Sensor.ENERGY_MILLIJOULES, monitor.resolve("energy1_input"), 1e3);
            read(sample, Sensor.FAN_RPM, monitor.resolve("fan1_input"), 1);
            read(sample, Sensor.FAN_PERCENT, monitor.resolve("pwm1"), FULL_PWM / 100);
            read(sample, Sensor.SM_CLOCK_MEGAHERTZ, monitor.resolve("freq1_input"), 1e6);
            read(sample, Sensor.MEMORY_CLOCK_MEGAHERTZ, monitor.resolve("freq2_input"), 1e6);
        }
    }

    private static boolean read(GpuSample.Builder sample, Sensor sensor, Path file, double perUnit) {
        Optional<Long> raw = sample.wants(sensor) ? Sysfs.number(file) : Optional.empty();
        raw.ifPresent(value -> Sensors.offer(sample, sensor, Math.round(value / perUnit)));
        return raw.isPresent();
    }
}
