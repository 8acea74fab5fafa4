package io.warpgauge.internal.agent;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Keeps only what one named range may own, so that a recording far larger than the heap can be cut down to it. */
final class RangeFilter {
    private final Intervals open;
    private final Set<Long> calls = new HashSet<>();

    /** A range's row comes when it ends, and a call's may come after its work's, so this reads the spool twice. */
    RangeFilter(JvmSpool spool, String name) throws IOException {
        Intervals.Builder spans = new Intervals.Builder();
        spool.read(part -> {
            Table ranges = part.table(RowKind.RANGE);
            spans.add(ranges, ranges.rows().filter(row -> ranges.name(row).equals(name)));
        });
        open = spans.build();
        spool.read(part -> {
            Table table = part.table(RowKind.API_CALL);
            table.rows()
                    .filter(row -> table.isTimed(row) && open.contains(table.start(row) + table.nanos(row) / 2))
                    .forEach(row -> calls.add(table.correlation(row)));
        });
    }

    ProfileData apply(ProfileData part) {
        Map<RowKind, Table> kept = new EnumMap<>(RowKind.class);
        part.tables()
                .forEach((kind, table) -> kept.put(
                        kind,
                        table.select(table.rows()
                                .filter(row -> table.has(row, Column.CORRELATION)
                                        ? calls.contains(table.correlation(row))
                                        : !table.has(row, Column.START) || open.contains(table.start(row))))));
        return part.withEvents(part.window(), kept, part.losses());
    }
}
