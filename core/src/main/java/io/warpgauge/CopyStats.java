package io.warpgauge;

import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Rates;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A profile's copies, in one direction or in all. */
public final class CopyStats {
    private final ProfileData data;
    private final Table table;
    private final Measured<int[]> rows;

    CopyStats(ProfileData data, @Nullable CopyDirection direction) {
        this.data = data;
        table = data.table(RowKind.COPY);
        rows = data.require(Capability.TRANSFERS).flatMap(present -> select(data.table(RowKind.COPY), direction));
    }

    private static Measured<int[]> select(Table table, @Nullable CopyDirection direction) {
        if (direction == null) {
            return Measured.of(table.rows().toArray());
        }
        long unknown = inDirection(table, CopyDirection.UNKNOWN).count();
        if (unknown > 0 && direction != CopyDirection.UNKNOWN) {
            return Measured.absent("the recording gives no direction for " + Units.count(unknown, "copy", "copies"));
        }
        return Measured.of(inDirection(table, direction).toArray());
    }

    private static IntStream inDirection(Table table, CopyDirection direction) {
        return table.rows().filter(row -> table.is(row, Column.DIRECTION, direction));
    }

    /** Returns the number of copies. Each copy in a batch counts. */
    public Measured<Long> count() {
        return rows.map(selected -> Arrays.stream(selected)
                .mapToLong(row -> Math.max(1, table.get(row, Column.COUNT)))
                .sum());
    }

    /** Returns the sum of the copies' sizes. */
    public Measured<Long> bytes() {
        return rows.flatMap(this::bytesOf);
    }

    /** Returns the sum of the copies' durations. */
    public Measured<Duration> totalTime() {
        return data.require(Capability.TIMING)
                .flatMap(present -> rows)
                .flatMap(selected -> DeviceWork.totalNanos(table, selected))
                .map(Duration::ofNanos);
    }

    /** Returns the copies' bytes over the sum of their durations. OpenCL's maps, and the content of new buffers, are left out. */
    public Measured<Bandwidth> bandwidth() {
        return commands()
                .flatMap(commands -> timedBytes(commands)
                        .flatMap(bytes -> data.require(Capability.TIMING)
                                .flatMap(present -> DeviceWork.totalNanos(table, commands))
                                .flatMap(nanos -> Rates.bandwidth((double) bytes, nanos))));
    }

    /** Returns {@link #bandwidth} as a share of the peak of the device's memory, not of the link to it. */
    public Measured<Double> percentOfPeakBandwidth() {
        return commands()
                .flatMap(commands -> timedBytes(commands)
                        .flatMap(bytes -> Rates.percentOfPeak((double) bytes, data, table, commands)));
    }

    private Measured<int[]> commands() {
        return rows.flatMap(selected -> {
            int[] commands = Arrays.stream(selected)
                    .filter(row -> !table.has(row, Column.METHOD))
                    .toArray();
            return commands.length > 0
                    ? Measured.of(commands)
                    : Measured.absent(
                            selected.length == 0
                                    ? "there was no such copy"
                                    : "the bytes came only through maps and with new buffers, whose moving isn't timed");
        });
    }

    private Measured<Long> timedBytes(int[] selected) {
        return bytesOf(Arrays.stream(selected).filter(table::isTimed).toArray());
    }

    private Measured<Long> bytesOf(int[] selected) {
        long unsized = Arrays.stream(selected)
                .filter(row -> !table.has(row, Column.BYTES))
                .count();
        if (unsized > 0) {
            return Measured.absent("the recording gives no size for " + Units.count(unsized, "copy", "copies"));
        }
        return Measured.of(Arrays.stream(selected)
                .mapToLong(row -> table.get(row, Column.BYTES))
                .sum());
    }

    @Override
    public String toString() {
        return count().map(count -> Units.count(count, "copy", "copies") + ", " + bytes().map(Units::bytes))
                .toString();
    }
}
