package io.warpgauge.internal.analysis;

import io.warpgauge.Measured;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/**
 * Mean utilisation and power over a window. Each reading averages up to a second before it, so only those taken
 * later than that into the window count.
 */
public final class SensorMeans {
    public static final long SENSOR_PERIOD_NANOS = 1_000_000_000;

    private final long fromNanos;
    private final Map<Column, LongSummaryStatistics> readings = new EnumMap<>(Column.class);

    public SensorMeans(long windowStartNanos) {
        fromNanos = windowStartNanos + SENSOR_PERIOD_NANOS;
    }

    public static SensorMeans of(ProfileData data, int deviceId) {
        SensorMeans means =
                new SensorMeans(data.window().isEmpty() ? 0 : data.window().start(0));
        Table samples = data.table(RowKind.SAMPLE);
        Row scratch = new Row();
        samples.rows()
                .filter(row -> samples.device(row) == deviceId)
                .forEach(row -> means.add(samples.load(row, scratch)));
        return means;
    }

    public void add(Row sample) {
        for (Column column : List.of(Column.UTILIZATION_PERCENT, Column.MILLIWATTS)) {
            if (sample.get(Column.START) >= fromNanos && sample.has(column)) {
                readings.computeIfAbsent(column, key -> new LongSummaryStatistics())
                        .accept(sample.get(column));
            }
        }
    }

    public Measured<Double> utilizationPercent() {
        return mean(Column.UTILIZATION_PERCENT);
    }

    public Measured<Double> watts() {
        return mean(Column.MILLIWATTS).map(milliwatts -> milliwatts / 1000);
    }

    private Measured<Double> mean(Column column) {
        var found = readings.get(column);
        return found == null
                ? Measured.absent("no reading was taken a second or more into the window")
                : Measured.of(found.getAverage());
    }
}
