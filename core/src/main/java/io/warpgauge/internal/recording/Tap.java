package io.warpgauge.internal.recording;

import io.warpgauge.internal.store.Batch;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.util.Map;
import java.util.Set;

/** Passes rows on to a session's store, but holds back the kinds that hardware counters distort while those run. */
final class Tap implements RowSink {
    private final RowSink onward;
    private final RowStore held = new RowStore(RowStore.MOST_FOR_ANALYSIS);
    private volatile Set<RowKind> kinds = Set.of();

    Tap(RowSink onward) {
        this.onward = onward;
    }

    /** It must follow a full edge. */
    void hold(Set<RowKind> distorted) {
        kinds = distorted;
    }

    /** Returns what was held back since the last call. */
    Map<RowKind, Table> take() {
        return held.take();
    }

    boolean hasOverflowed() {
        return held.refused() > 0;
    }

    @Override
    public void accept(Row row) {
        (kinds.contains(row.kind()) ? held : onward).accept(row);
    }

    @Override
    public void acceptAll(Batch batch) {
        (kinds.contains(batch.kind()) ? held : onward).acceptAll(batch);
    }
}
