package io.warpgauge.internal;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.telemetry.SampleSums;
import io.warpgauge.telemetry.SensorStats;
import org.jspecify.annotations.Nullable;

/** Wraps sums in the telemetry package's type, whose constructor users can't reach. That package installs the one instance. */
public abstract class SensorViews {
    private static volatile @Nullable SensorViews instance;

    protected static void install(SensorViews views) {
        instance = views;
    }

    public static SensorViews get() {
        if (instance == null) {
            Access.initialize("io.warpgauge.telemetry.StatsViews");
        }
        return requireNonNull(instance);
    }

    /**
     * Returns the statistics.
     *
     * @param problem why there is no figure, or empty
     * @param windowNanos the time that energy is given for, or 0 for the time between the readings
     */
    public abstract SensorStats statistics(int deviceId, SampleSums sums, String problem, long windowNanos);
}
