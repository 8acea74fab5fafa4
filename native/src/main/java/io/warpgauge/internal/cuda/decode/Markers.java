package io.warpgauge.internal.cuda.decode;

import io.warpgauge.internal.cuda.decode.Codes.ActivityFlag;
import io.warpgauge.internal.cuda.decode.Layouts.Marker;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Pairs NVTX markers into ranges. A range is two markers with one id, which arrive in either order. */
final class Markers {
    private static final int MOST_UNPAIRED = 1 << 16;

    /** Only a start has a name. */
    private record Half(boolean isStart, long nanos, long thread, String name) {}

    private final Cursor record;
    private final Map<Long, Half> unpaired = new LinkedHashMap<>();
    private long forgotten;

    Markers(Cursor record) {
        this.record = record;
    }

    /** Reads the present marker, and returns the range that it completes, if any. */
    @Nullable
    Row read(Row row) {
        boolean isStart = (record.get(Marker.FLAGS) & ActivityFlag.MARKER_START) != 0;
        if (!isStart && (record.get(Marker.FLAGS) & ActivityFlag.MARKER_END) == 0) {
            return null;
        }
        Half half = new Half(
                isStart, record.time(Marker.TIME), record.get(Marker.THREAD), isStart ? record.text(Marker.NAME) : "");
        Half other = unpaired.remove(record.get(Marker.ID));
        if (other == null || other.isStart() == isStart) {
            if (unpaired.size() >= MOST_UNPAIRED) {
                unpaired.remove(unpaired.keySet().iterator().next());
                forgotten++;
            }
            unpaired.put(record.get(Marker.ID), half);
            return null;
        }
        Half start = isStart ? half : other;
        Half end = isStart ? other : half;
        return opened(row, start)
                .set(Column.END, end.nanos() < start.nanos() ? Row.ABSENT : end.nanos())
                .set(Column.THREAD, start.thread() == end.thread() ? start.thread() : Row.ABSENT);
    }

    /** Returns the ranges that have begun and not ended. */
    List<Row> open() {
        List<Row> open = new ArrayList<>();
        for (Half half : unpaired.values()) {
            if (half.isStart()) {
                open.add(opened(new Row(), half));
            }
        }
        return open;
    }

    Optional<Loss> takeLoss() {
        long records = forgotten;
        forgotten = 0;
        return records == 0
                ? Optional.empty()
                : Optional.of(new Loss(
                        records,
                        "more than " + Units.count(MOST_UNPAIRED)
                                + " NVTX ranges were open. End each one that is begun"));
    }

    private static Row opened(Row row, Half start) {
        return row.reset(RowKind.RANGE)
                .set(Column.START, start.nanos())
                .set(Column.THREAD, start.thread())
                .name(start.name());
    }
}
