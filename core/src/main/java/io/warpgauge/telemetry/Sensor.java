package io.warpgauge.telemetry;

import io.warpgauge.internal.Internal;

/** Something that a sample can hold. Each is a whole number, in the unit that its name gives. */
public enum Sensor {
    /** The share of the last second, at most, in which any process's kernel ran: from 0 to 100. */
    UTILIZATION_PERCENT(0, 100),
    /** Device memory in use by all processes. */
    USED_MEMORY_BYTES,
    FREE_MEMORY_BYTES,
    TOTAL_MEMORY_BYTES,
    TEMPERATURE_CELSIUS(-273, 1000),
    /** It may be an average over the last second. */
    POWER_MILLIWATTS,
    /** A running total, so only differences have meaning. */
    ENERGY_MILLIJOULES,
    /** It can pass 100, which on NVIDIA's cards is the noise limit and not the fan's. The range is 0 to 200. */
    FAN_PERCENT(0, 200),
    FAN_RPM,
    SM_CLOCK_MEGAHERTZ,
    MEMORY_CLOCK_MEGAHERTZ,
    /** The sum of each present {@link ThrottleReason#mask}. Other bits mean nothing to Warpgauge. */
    THROTTLE_MASK,
    /** The processes that have a compute context on the device, this one included. */
    PROCESS_COUNT,
    /** A running total of this process's allocations from the driver. */
    ALLOCATION_COUNT,
    /** A running total of this process's frees. */
    FREE_COUNT;

    final long lowest;
    final long highest;

    Sensor() {
        this(0, Long.MAX_VALUE);
    }

    Sensor(long lowest, long highest) {
        this.lowest = lowest;
        this.highest = highest;
    }

    /**
     * Returns whether a value is in this sensor's range.
     *
     * @hidden
     */
    @Internal
    public boolean accepts(long value) {
        return value >= lowest && value <= highest;
    }
}
