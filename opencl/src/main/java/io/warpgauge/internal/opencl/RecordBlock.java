package io.warpgauge.internal.opencl;

import io.warpgauge.CopyDirection;
import io.warpgauge.event.MemoryKind;
import io.warpgauge.internal.store.CallKind;
import java.util.List;

/** A block of the records of records.h, read one at a time. */
final class RecordBlock {
    enum Work {
        NONE,
        KERNEL,
        COPY,
        MAP,
        FILL,
        ALLOCATION,
        FREE,
        BUILD
    }

    /** Where an allocation's content comes from. */
    enum Content {
        NONE,
        COPIED,
        HOSTS
    }

    static final int NUMBERS = 22;
    static final int FUNCTION = 0;
    static final int DOES = 1;
    static final int WORK = 2;
    static final int CORRELATION = 3;
    static final int THREAD = 4;
    static final int ENTERED = 5;
    static final int RETURNED = 6;
    static final int QUEUE = 7;
    static final int DEVICE = 8;

    /** It is 0 for a command with times, 1 for one without, and otherwise the error with which it ended. */
    static final int OUTCOME = 9;

    static final int QUEUED = 10;
    static final int SUBMITTED = 11;
    static final int STARTED = 12;
    static final int ENDED = 13;
    static final int BYTES = 14;

    /** As the queue of an allocation or a free, this says that its context has several devices. */
    static final long SHARED = -1;

    // The rest differ for launches, copies and allocations.
    static final int KERNEL = 15;
    static final int GLOBAL = 16;
    static final int LOCAL = 19;
    static final int DIRECTION = 15;
    static final int FROM = 16;
    static final int TO = 17;
    static final int ADDRESS = 15;
    static final int MEMORY = 16;
    static final int CONTENT = 17;

    private static final List<Work> WORKS = List.of(Work.values());
    private static final List<Content> CONTENTS = List.of(Content.values());
    private static final List<CallKind> CALLS = List.of(
            CallKind.OTHER,
            CallKind.LAUNCH,
            CallKind.BLOCKING_COPY,
            CallKind.QUEUED_COPY,
            CallKind.QUEUED_FILL,
            CallKind.WAIT_FOR_STREAM,
            CallKind.WAIT_FOR_EVENT,
            CallKind.ALLOCATE,
            CallKind.FREE);
    private static final List<MemoryKind> MEMORIES =
            List.of(MemoryKind.PAGEABLE, MemoryKind.PINNED, MemoryKind.DEVICE, MemoryKind.ARRAY, MemoryKind.MANAGED);
    private static final List<CopyDirection> DIRECTIONS = List.of(
            CopyDirection.HOST_TO_DEVICE,
            CopyDirection.DEVICE_TO_HOST,
            CopyDirection.DEVICE_TO_DEVICE,
            CopyDirection.HOST_TO_HOST);

    final long[] numbers;
    private int at;

    RecordBlock(int records) {
        numbers = new long[records * NUMBERS];
    }

    RecordBlock at(int record) {
        at = record * NUMBERS;
        return this;
    }

    long get(int field) {
        return numbers[at + field];
    }

    private <T> T label(int field, List<T> labels) {
        return labels.get((int) get(field));
    }

    /** Returns whether it is a call's own record, and not a further one for the same call. */
    boolean isCall() {
        return get(DOES) < CALLS.size();
    }

    CallKind call() {
        return label(DOES, CALLS);
    }

    Work work() {
        return label(WORK, WORKS);
    }

    Content content() {
        return label(CONTENT, CONTENTS);
    }

    MemoryKind memory(int field) {
        return label(field, MEMORIES);
    }

    CopyDirection direction() {
        return label(DIRECTION, DIRECTIONS);
    }
}
