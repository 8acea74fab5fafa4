package io.warpgauge.internal.sensors;

import io.warpgauge.Measured;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.SensorStats;
import java.util.Comparator;

/** Sums one device's samples over a window, by the rules on the sensors' period. */
public final class WindowSums {
    /** A window has short holes where the harness was flushing, and its last reading comes just after its end. */
    private static final double MOSTLY = 0.9;

    private final Intervals window;
    private final SampleSums sums = new SampleSums();
    private long previousNanos = Row.ABSENT;

    public WindowSums(Intervals window) {
        this.window = window;
    }

    public static SensorStats of(ProfileData data, int deviceId) {
        WindowSums sums = new WindowSums(data.window());
        Table samples = data.table(RowKind.SAMPLE);
        Row scratch = new Row();
        samples.rows()
                .filter(row -> samples.device(row) == deviceId && samples.has(row, Column.START))
                .boxed()
                .sorted(Comparator.comparingLong(samples::start))
                .forEachOrdered(row -> sums.add(samples.load(row, scratch)));
        Measured<Capability> recorded = data.require(Capability.TELEMETRY);
        return recorded.isPresent()
                ? sums.statistics(deviceId, data.window().totalNanos())
                : SensorStats.fromSums(deviceId, new SampleSums(), recorded.reason(), 0);
    }

    public void add(Row sample) {
        add(Sensors.sampleOf(sample, 0), sample.get(Column.START));
    }

    /** Adds a sample whose time, on the window's clock, is given. */
    public void add(GpuSample sample, long nanos) {
        if (previousNanos != Row.ABSENT && !isMostlyInside(previousNanos, nanos)) {
            sums.pause();
        }
        previousNanos = nanos;
        long periodStart = nanos - Sensors.PERIOD_NANOS;
        sums.add(sample, !window.isEmpty() && periodStart >= window.start(0) && isMostlyInside(periodStart, nanos));
    }

    private boolean isMostlyInside(long fromNanos, long toNanos) {
        return window.overlapNanos(fromNanos, toNanos) >= MOSTLY * (toNanos - fromNanos);
    }

    public SensorStats statistics(int deviceId, long windowNanos) {
        String problem = windowNanos >= Sensors.PERIOD_NANOS
                ? ""
                : "the window of " + Units.nanos((double) windowNanos)
                        + " is shorter than the sensors' period of 1 s. Measure for longer";
        return SensorStats.fromSums(deviceId, sums.copy(), problem, windowNanos);
    }
}
