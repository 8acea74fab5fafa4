package io.warpgauge.internal.sensors;

import io.warpgauge.internal.text.JsonFigures;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.util.function.ToLongFunction;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** A sample in JFR, whose tools show {@code Long.MIN_VALUE} as N/A. The event's and fields' names are released. */
@Name("io.warpgauge.GpuSample")
@Label("GPU Sample")
@Category("Warpgauge")
@StackTrace(false)
final class SampleFlightEvent extends Event {
    int device;
    long utilizationPercent;

    @DataAmount
    long usedMemoryBytes;

    @DataAmount
    long freeMemoryBytes;

    @DataAmount
    long totalMemoryBytes;

    long temperatureCelsius;
    long powerMilliwatts;
    long energyMillijoules;
    long fanPercent;
    long fanRpm;
    long smClockMegahertz;
    long memoryClockMegahertz;
    long processCount;

    @Nullable
    String throttleReasons;

    static void emit(GpuSample sample) {
        SampleFlightEvent event = new SampleFlightEvent();
        if (!event.isEnabled()) {
            return;
        }
        ToLongFunction<Sensor> reading = sensor -> sample.get(sensor).orElse(Long.MIN_VALUE);
        event.device = sample.deviceId();
        event.utilizationPercent = reading.applyAsLong(Sensor.UTILIZATION_PERCENT);
        event.usedMemoryBytes = reading.applyAsLong(Sensor.USED_MEMORY_BYTES);
        event.freeMemoryBytes = reading.applyAsLong(Sensor.FREE_MEMORY_BYTES);
        event.totalMemoryBytes = reading.applyAsLong(Sensor.TOTAL_MEMORY_BYTES);
        event.temperatureCelsius = reading.applyAsLong(Sensor.TEMPERATURE_CELSIUS);
        event.powerMilliwatts = reading.applyAsLong(Sensor.POWER_MILLIWATTS);
        event.energyMillijoules = reading.applyAsLong(Sensor.ENERGY_MILLIJOULES);
        event.fanPercent = reading.applyAsLong(Sensor.FAN_PERCENT);
        event.fanRpm = reading.applyAsLong(Sensor.FAN_RPM);
        event.smClockMegahertz = reading.applyAsLong(Sensor.SM_CLOCK_MEGAHERTZ);
        event.memoryClockMegahertz = reading.applyAsLong(Sensor.MEMORY_CLOCK_MEGAHERTZ);
        event.processCount = reading.applyAsLong(Sensor.PROCESS_COUNT);
        event.throttleReasons = JsonFigures.orNull(sample.throttleReasons().map(Sensors::describe));
        event.commit();
    }
}
