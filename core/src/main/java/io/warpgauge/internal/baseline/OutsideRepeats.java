package io.warpgauge.internal.baseline;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * The part of a profile that no call of repeat or interleave made. Those make a first call, warm-ups and set-ups too, of which
 * no two runs have the same number.
 */
final class OutsideRepeats {
    private OutsideRepeats() {}

    /** There is none in the profile of the repeats alone, nor in one of an earlier format. */
    static Optional<ProfileData> of(ProfileData data) {
        Table repeating = data.table(RowKind.REPEATING);
        if (repeating.size() == 0) {
            return Optional.empty();
        }
        Intervals times = spans(repeating, Column.START, Column.END);
        Intervals calls = spans(repeating, Column.FIRST_CALL, Column.LAST_CALL);
        Map<RowKind, Table> tables = new EnumMap<>(RowKind.class);
        data.tables()
                .forEach((kind, table) ->
                        tables.put(kind, table.select(table.rows().filter(row -> switch (kind) {
                            case REPEAT, REPEATING, RANGE -> false;
                            // A repeat may free what was allocated for it.
                            case FREE -> true;
                            default ->
                                table.has(row, Column.CORRELATION)
                                        ? !calls.contains(table.correlation(row))
                                        : !times.contains(table.start(row));
                        }))));
        return Optional.of(data.withEvents(data.window().minus(times), tables, data.losses()));
    }

    private static Intervals spans(Table table, Column first, Column last) {
        Intervals.Builder spans = new Intervals.Builder();
        table.rows()
                .filter(row -> table.has(row, first) && table.has(row, last))
                .forEach(row -> spans.add(table.get(row, first), table.get(row, last)));
        return spans.build();
    }
}
