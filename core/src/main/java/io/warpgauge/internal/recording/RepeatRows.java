package io.warpgauge.internal.recording;

import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;

/** Marks the kept repeats of one series, and joins their profiles into one. */
final class RepeatRows {
    private RepeatRows() {}

    static Row of(ProfileData repeat, String series) {
        LongSummaryStatistics calls = Stream.concat(
                        repeat.workTables().stream(), Stream.of(repeat.table(RowKind.SYNCHRONIZATION)))
                .flatMapToLong(table -> table.rows().mapToLong(table::correlation))
                .filter(id -> id != Row.ABSENT)
                .summaryStatistics();
        Row row = new Row().reset(RowKind.REPEAT).name(series);
        return calls.getCount() == 0
                ? row
                : row.set(Column.FIRST_CALL, calls.getMin()).set(Column.LAST_CALL, calls.getMax());
    }

    static ProfileData join(List<ProfileData> repeats, List<Row> marks) {
        RowStore rows = new RowStore();
        Intervals.Builder window = new Intervals.Builder();
        List<Loss> losses = new ArrayList<>();
        ClockFit clock = ClockFit.EXACT;
        ProfileData last = repeats.get(repeats.size() - 1);
        Row scratch = new Row();
        for (int i = 0; i < repeats.size(); i++) {
            ProfileData repeat = repeats.get(i);
            for (Table table : repeat.tables().values()) {
                // Every profile has a copy of the declarations.
                if (i == repeats.size() - 1 || (table.kind() != RowKind.BUFFER && table.kind() != RowKind.TRAFFIC)) {
                    table.rows().forEach(row -> rows.accept(table.load(row, scratch)));
                }
            }
            window.add(repeat.window());
            losses.addAll(repeat.losses());
            clock = clock.then(repeat.clock());
        }
        marks.forEach(rows::accept);
        Map<Capability, String> missing = new HashMap<>();
        repeats.forEach(repeat -> missing.putAll(repeat.missing()));
        return new ProfileData(last.origin(), last.devices(), window.build(), rows.take(), missing, losses, clock);
    }
}
