package io.warpgauge.internal.store;

/** Receives events in any order and from more than one thread. The row is valid only during the call. */
@FunctionalInterface
public interface RowSink {
    RowSink DISCARD = row -> {};

    void accept(Row row);

    default void acceptAll(Batch batch) {
        batch.giveRows(this);
    }
}
