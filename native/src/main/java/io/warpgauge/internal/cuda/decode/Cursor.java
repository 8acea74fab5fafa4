package io.warpgauge.internal.cuda.decode;

import io.warpgauge.internal.store.Row;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The record being decoded. */
final class Cursor {
    /** CUPTI's value for an id that doesn't apply. */
    private static final long NO_ID = 0xFFFF_FFFFL;

    private final RecordMemory memory;

    // CUPTI can reuse an address for another name after a module is unloaded, so these last for one buffer.
    private final Map<Long, String> texts = new HashMap<>();
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private int offset;
    private int size;
    private long clockOffsetNanos;

    Cursor(RecordMemory memory) {
        this.memory = memory;
    }

    void enter(ByteBuffer buffer) {
        bytes = buffer;
        texts.clear();
    }

    void moveTo(int recordOffset, int recordBytes) {
        offset = recordOffset;
        size = recordBytes;
    }

    void setClockOffset(long nanos) {
        clockOffsetNanos = nanos;
    }

    boolean reaches(Slot slot) {
        return slot.end() <= size;
    }

    long get(Slot slot) {
        return slot.read(bytes, offset);
    }

    int getInt(Slot slot) {
        return (int) get(slot);
    }

    long id(Slot slot) {
        long id = get(slot);
        return id == NO_ID ? Row.ABSENT : id;
    }

    long unlessZero(Slot slot) {
        long value = reaches(slot) ? get(slot) : 0;
        return value == 0 ? Row.ABSENT : value;
    }

    String text(Slot slot) {
        return texts.computeIfAbsent(get(slot), memory::text);
    }

    /** Returns a time on the JVM's clock. Zero means unknown. */
    long time(Slot slot) {
        long nanos = get(slot);
        return nanos <= 0 ? Row.ABSENT : nanos + clockOffsetNanos;
    }

    /** Sets the row's times. An end that is unknown or before the start leaves it unfinished. */
    Row span(Row row, Slot start, Slot end) {
        long from = time(start);
        long to = time(end);
        return row.span(from, from == Row.ABSENT || to < from ? Row.ABSENT : to);
    }
}
