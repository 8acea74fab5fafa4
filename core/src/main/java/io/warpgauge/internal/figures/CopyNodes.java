package io.warpgauge.internal.figures;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The driver can run a graph's copy within the device as a kernel of its own. It is still a copy, of unknown size. */
public final class CopyNodes {
    private static final Pattern NAME = Pattern.compile("memcpy\\d+(_\\w+)?");

    private CopyNodes() {}

    /** Returns whether a kernel of this name, if a graph ran it, is such a copy. */
    public static boolean isDriversKernel(String name) {
        return name.startsWith("memcpy") && NAME.matcher(name).matches();
    }

    public static Row asCopy(Row kernel) {
        Row copy = new Row().reset(RowKind.COPY);
        RowKind.COPY.columns().forEach(column -> copy.set(column, kernel.get(column)));
        return copy.set(Column.DIRECTION, CopyDirection.DEVICE_TO_DEVICE)
                .set(Column.SOURCE, MemoryKind.DEVICE)
                .set(Column.MEMORY, MemoryKind.DEVICE);
    }

    /** Moves these kernels to the copies. Where a trace gives no graph ids, a graph's nodes are known by their call. */
    public static void reclassify(Map<RowKind, Table> tables) {
        Table kernels = tables.get(RowKind.KERNEL);
        if (kernels == null || kernels.names().stream().noneMatch(CopyNodes::isDriversKernel)) {
            return;
        }
        Table calls = tables.getOrDefault(RowKind.API_CALL, new Table(RowKind.API_CALL));
        Set<Long> graphLaunches = calls.rows()
                .filter(row -> CallKind.of(calls, row) == CallKind.GRAPH_LAUNCH)
                .mapToObj(calls::correlation)
                .collect(Collectors.toSet());
        IntPredicate isCopy = row -> isDriversKernel(kernels.name(row))
                && (kernels.has(row, Column.GRAPH) || graphLaunches.contains(kernels.correlation(row)));
        Row scratch = new Row();
        kernels.rows()
                .filter(isCopy)
                .forEach(row ->
                        tables.computeIfAbsent(RowKind.COPY, Table::new).add(asCopy(kernels.load(row, scratch))));
        tables.put(RowKind.KERNEL, kernels.select(kernels.rows().filter(isCopy.negate())));
    }
}
