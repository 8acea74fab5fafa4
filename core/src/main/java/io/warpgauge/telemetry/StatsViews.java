package io.warpgauge.telemetry;

import io.warpgauge.internal.SensorViews;
import io.warpgauge.internal.telemetry.SampleSums;

/** Lets profiles make {@link SensorStats}. */
final class StatsViews extends SensorViews {
    static {
        install(new StatsViews());
    }

    @Override
    public SensorStats statistics(int deviceId, SampleSums sums, String problem, long windowNanos) {
        return new SensorStats(deviceId, sums, problem, windowNanos);
    }
}
