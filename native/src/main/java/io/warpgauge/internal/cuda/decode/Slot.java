package io.warpgauge.internal.cuda.decode;

import java.nio.ByteBuffer;

/** Where an unsigned field lies in a record, and its name in NVIDIA's struct. */
record Slot(String name, int offset, int bytes) {
    int end() {
        return offset + bytes;
    }

    long read(ByteBuffer buffer, int recordOffset) {
        int at = recordOffset + offset;
        return switch (bytes) {
            case 1 -> Byte.toUnsignedLong(buffer.get(at));
            case 2 -> Short.toUnsignedLong(buffer.getShort(at));
            case 4 -> Integer.toUnsignedLong(buffer.getInt(at));
            default -> buffer.getLong(at);
        };
    }
}
