package io.warpgauge.internal.cuda.decode;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A buffer of records, with where CUPTI's walk found each.
 *
 * @param walkStatus the status that ended the walk
 */
@SuppressWarnings("ArrayRecordComponent") // a buffer holds thousands of offsets, and is never compared
public record ActivityBuffer(ByteBuffer bytes, int[] offsets, int walkStatus) {
    /** Takes the offsets with the walk's status after them. */
    public static ActivityBuffer walked(ByteBuffer bytes, int[] offsetsThenStatus) {
        int count = offsetsThenStatus.length - 1;
        return new ActivityBuffer(
                bytes.order(ByteOrder.LITTLE_ENDIAN),
                Arrays.copyOf(offsetsThenStatus, count),
                offsetsThenStatus[count]);
    }
}
