package io.warpgauge.internal.cuda.decode;

import io.warpgauge.internal.store.Batch;
import io.warpgauge.internal.store.Column;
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
    private long bufferNumber;
    private long clockOffsetNanos;

    Cursor(RecordMemory memory) {
        this.memory = memory;
    }

    void enter(ByteBuffer buffer) {
        bytes = buffer;
        bufferNumber++;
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

    ByteBuffer bytes() {
        return bytes;
    }

    long bufferNumber() {
        return bufferNumber;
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
        return onJvmClock(get(slot));
    }

    /** Reads a 32-bit field of several records. */
    void getAll(int[] offsets, Slot slot, long[] into) {
        ByteBuffer buffer = bytes;
        int field = slot.offset();
        for (int i = 0; i < into.length; i++) {
            into[i] = Integer.toUnsignedLong(buffer.getInt(offsets[i] + field));
        }
    }

    /** Does what {@link #unlessZero} does, for a 32-bit field of several records. */
    void getAllUnlessZero(int[] offsets, int[] sizes, Slot slot, long[] into) {
        ByteBuffer buffer = bytes;
        int field = slot.offset();
        int end = slot.end();
        for (int i = 0; i < into.length; i++) {
            int value = sizes[i] < end ? 0 : buffer.getInt(offsets[i] + field);
            into[i] = value == 0 ? Row.ABSENT : Integer.toUnsignedLong(value);
        }
    }

    /** Does what {@link #span} does, for several records. */
    void spans(int[] offsets, Slot start, Slot end, Batch batch) {
        ByteBuffer buffer = bytes;
        long[] starts = batch.column(Column.START);
        long[] ends = batch.column(Column.END);
        for (int i = 0; i < batch.size; i++) {
            starts[i] = onJvmClock(buffer.getLong(offsets[i] + start.offset()));
            ends[i] = endAfter(starts[i], onJvmClock(buffer.getLong(offsets[i] + end.offset())));
        }
    }

    private long onJvmClock(long nanos) {
        return nanos <= 0 ? Row.ABSENT : nanos + clockOffsetNanos;
    }

    private static long endAfter(long from, long to) {
        return from == Row.ABSENT || to < from ? Row.ABSENT : to;
    }

    /** Sets the row's times. An end that is unknown or before the start leaves it unfinished. */
    Row span(Row row, Slot start, Slot end) {
        long from = time(start);
        return row.span(from, endAfter(from, time(end)));
    }
}
