package io.warpgauge.internal.cuda.decode;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the harness's own calls out of profiles. Its API records name its thread, but its synchronisation records
 * don't and may come first, so during an edge those wait until all the API records are in.
 */
final class HarnessFilter {
    /** These threads only read sensors, and never synchronise. */
    static final Set<Long> SENSOR_THREADS = ConcurrentHashMap.newKeySet();

    private final Set<Long> ownCalls = new HashSet<>();
    private final List<Row> held = new ArrayList<>();
    private long thread = Row.ABSENT;
    private boolean inEdge;

    void beginEdge(long harnessThread) {
        thread = harnessThread;
        inEdge = true;
    }

    /** Returns whether the row goes to the sink now. */
    boolean passes(Row row) {
        if (row.kind() == RowKind.API_CALL && row.get(Column.THREAD) == thread) {
            ownCalls.add(row.get(Column.CORRELATION));
            return false;
        }
        if (row.kind() == RowKind.API_CALL
                && !SENSOR_THREADS.isEmpty()
                && SENSOR_THREADS.contains(row.get(Column.THREAD))) {
            return false;
        }
        if (inEdge && row.kind() == RowKind.SYNCHRONIZATION) {
            held.add(row.copy());
            return false;
        }
        return true;
    }

    void endEdge(RowSink sink) {
        held.stream()
                .filter(row -> !ownCalls.contains(row.get(Column.CORRELATION)))
                .forEach(sink::accept);
        held.clear();
        ownCalls.clear();
        inEdge = false;
    }
}
