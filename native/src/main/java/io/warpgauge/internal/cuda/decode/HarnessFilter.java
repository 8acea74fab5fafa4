package io.warpgauge.internal.cuda.decode;

import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the harness's own calls out of profiles. An API record names its thread. Other records don't, and are known by
 * the correlation ids that the callbacks heard before those records were made.
 */
public final class HarnessFilter {
    private static final Set<Long> THREADS = ConcurrentHashMap.newKeySet();

    private final IdSet ownCalls = new IdSet();

    /** Keeps a long-lived thread's API calls out of every profile. */
    public static void ignoreCallsOf(long thread) {
        THREADS.add(thread);
    }

    /** Takes the ids of calls that the harness has begun. */
    public void called(int[] ids) {
        if (ids.length > 0) {
            ownCalls.keepNear(ids[0]);
        }
        for (int id : ids) {
            ownCalls.add(id);
        }
    }

    boolean passes(Row row) {
        return row.kind() == RowKind.API_CALL
                ? !THREADS.contains(row.get(Column.THREAD))
                : !row.has(Column.CORRELATION) || !ownCalls.contains((int) row.get(Column.CORRELATION));
    }
}
