package io.warpgauge.internal.cuda.nvml;

import io.warpgauge.telemetry.Sensor;
import java.util.List;
import java.util.function.Predicate;

/** One call to NVML, and the sensors that it gives. The C++ library's {@code Query} has the same order. */
enum Query {
    UTILIZATION("nvmlDeviceGetUtilizationRates", Sensor.UTILIZATION_PERCENT),
    MEMORY("nvmlDeviceGetMemoryInfo_v2", Sensor.USED_MEMORY_BYTES, Sensor.FREE_MEMORY_BYTES, Sensor.TOTAL_MEMORY_BYTES),
    PROCESSES("nvmlDeviceGetComputeRunningProcesses_v3", Sensor.PROCESS_COUNT),
    TEMPERATURE("nvmlDeviceGetTemperature", Sensor.TEMPERATURE_CELSIUS),
    POWER("nvmlDeviceGetPowerUsage", Sensor.POWER_MILLIWATTS),
    FAN("nvmlDeviceGetFanSpeed", Sensor.FAN_PERCENT),
    SM_CLOCK("nvmlDeviceGetClockInfo", Sensor.SM_CLOCK_MEGAHERTZ),
    MEMORY_CLOCK("nvmlDeviceGetClockInfo", Sensor.MEMORY_CLOCK_MEGAHERTZ),
    ENERGY("nvmlDeviceGetTotalEnergyConsumption", Sensor.ENERGY_MILLIJOULES),
    CLOCK_EVENTS("nvmlDeviceGetCurrentClocksEventReasons", Sensor.THROTTLE_MASK),
    /** The older name of the one before. */
    THROTTLE_REASONS("nvmlDeviceGetCurrentClocksThrottleReasons", Sensor.THROTTLE_MASK),
    FAN_RPM("nvmlDeviceGetFanSpeedRPM", Sensor.FAN_RPM);

    static final int MOST_VALUES = 3;

    final String function;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    final List<Sensor> sensors;

    Query(String function, Sensor... sensors) {
        this.function = function;
        this.sensors = List.of(sensors);
    }

    /** A MIG instance has its own load, memory and processes. The rest belongs to the board that holds it. */
    boolean isOfTheBoard() {
        return this != UTILIZATION && this != MEMORY && this != PROCESSES;
    }

    /** At one sample a second this stays interpreted, where a stream costs more than the reading. */
    boolean isWanted(Predicate<Sensor> wanted) {
        for (int i = 0; i < sensors.size(); i++) {
            if (wanted.test(sensors.get(i))) {
                return true;
            }
        }
        return false;
    }
}
