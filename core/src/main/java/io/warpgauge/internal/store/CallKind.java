package io.warpgauge.internal.store;

/** What a call does, as whoever recorded it decided. The names and their order are part of the file formats. */
public enum CallKind {
    LAUNCH,
    GRAPH_LAUNCH,
    /** It returns once the data has left or reached the host. */
    BLOCKING_COPY,
    /** It queues the copy, but still blocks if the host's memory is pageable. */
    ASYNC_COPY,
    /** It queues the copy, and never blocks. */
    QUEUED_COPY,
    /** A fill on the default stream, which holds other streams up. */
    BLOCKING_FILL,
    QUEUED_FILL,
    WAIT_FOR_DEVICE,
    WAIT_FOR_STREAM,
    WAIT_FOR_EVENT,
    /** It blocks on something that the recording doesn't name. */
    WAIT,
    /** It asks whether work has ended, and doesn't wait. */
    QUERY,
    ALLOCATE,
    /** It waits for the whole device first. */
    BLOCKING_FREE,
    FREE,
    /** These two take from and give back to a pool, in a stream's order. */
    POOL_ALLOCATE,
    POOL_FREE,
    OTHER;

    /** Returns the kind of a row of API calls. */
    public static CallKind of(Table calls, int row) {
        return calls.constant(row, Column.CALL, OTHER);
    }

    public boolean isWait() {
        return this == WAIT_FOR_DEVICE || this == WAIT_FOR_STREAM || this == WAIT_FOR_EVENT || this == WAIT;
    }
}
