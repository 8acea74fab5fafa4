package io.warpgauge.internal.sensors;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.Units;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import io.warpgauge.telemetry.ThrottleReason;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Each sensor's name in files, and its column in a profile. */
public final class Sensors {
    public static final List<Sensor> ALL = List.of(Sensor.values());

    /** Utilisation and power average up to this long before a reading. */
    public static final long PERIOD_NANOS = 1_000_000_000;

    private static final Map<Sensor, String> NO_READING = new EnumMap<>(Sensor.class);

    static {
        ALL.forEach(sensor -> NO_READING.put(
                sensor,
                sensor == Sensor.ALLOCATION_COUNT || sensor == Sensor.FREE_COUNT
                        ? "a tracker counts allocations and frees only through CUPTI, after GpuTracker.countAllocations"
                        : "there is no reading of " + key(sensor)));
    }

    private Sensors() {}

    public static Column column(Sensor sensor) {
        return switch (sensor) {
            case UTILIZATION_PERCENT -> Column.UTILIZATION_PERCENT;
            case USED_MEMORY_BYTES -> Column.USED_BYTES;
            case FREE_MEMORY_BYTES -> Column.FREE_BYTES;
            case TOTAL_MEMORY_BYTES -> Column.TOTAL_BYTES;
            case TEMPERATURE_CELSIUS -> Column.CELSIUS;
            case POWER_MILLIWATTS -> Column.MILLIWATTS;
            case ENERGY_MILLIJOULES -> Column.MILLIJOULES;
            case FAN_PERCENT -> Column.FAN_PERCENT;
            case FAN_RPM -> Column.FAN_RPM;
            case SM_CLOCK_MEGAHERTZ -> Column.SM_MEGAHERTZ;
            case MEMORY_CLOCK_MEGAHERTZ -> Column.MEMORY_MEGAHERTZ;
            case THROTTLE_MASK -> Column.THROTTLE_MASK;
            case PROCESS_COUNT -> Column.PROCESSES;
            case ALLOCATION_COUNT -> Column.ALLOCATIONS;
            case FREE_COUNT -> Column.FREES;
        };
    }

    public static String key(Sensor sensor) {
        return column(sensor).key();
    }

    public static String noReading(Sensor sensor) {
        return requireNonNull(NO_READING.get(sensor));
    }

    public static Set<ThrottleReason> throttleReasons(long mask) {
        Set<ThrottleReason> reasons = EnumSet.allOf(ThrottleReason.class);
        reasons.removeIf(reason -> (mask & reason.mask()) == 0);
        return Collections.unmodifiableSet(reasons);
    }

    public static String describe(Set<ThrottleReason> reasons) {
        return reasons.stream().map(Units::words).collect(Collectors.joining(", "));
    }

    /** Sets a reading from hardware, where a value outside the range means that the sensor has none. */
    public static void offer(GpuSample.Builder sample, Sensor sensor, long value) {
        if (sensor.accepts(value)) {
            sample.set(sensor, value);
        }
    }

    public static GpuSample sampleOf(Row row, long epochOffsetNanos) {
        GpuSample.Builder sample = GpuSample.builder(
                Instant.EPOCH.plusNanos(row.get(Column.START)).plusNanos(epochOffsetNanos),
                Math.max(0, (int) row.get(Column.DEVICE)));
        ALL.forEach(sensor -> offer(sample, sensor, row.get(column(sensor))));
        return sample.build();
    }

    public static Row rowOf(GpuSample sample, long nanos) {
        Row row = new Row().reset(RowKind.SAMPLE).set(Column.START, nanos).set(Column.DEVICE, sample.deviceId());
        ALL.forEach(sensor -> row.set(column(sensor), sample.get(sensor).orElse(Row.ABSENT)));
        return row;
    }
}
