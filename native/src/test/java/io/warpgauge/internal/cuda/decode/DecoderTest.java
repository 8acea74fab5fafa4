package io.warpgauge.internal.cuda.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.CopyDirection;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Records that the simulator doesn't produce. */
class DecoderTest {
    private final ByteBuffer bytes = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    @Test
    void aLaunchByTheDriverItselfIsAnApiCall() {
        bytes.putInt(0, 48).putInt(4, 307).putLong(8, 10).putLong(16, 20).putInt(32, -1);

        Row call = decode(40).get(0);

        assertThat(call.name()).isEqualTo("internal launch");
        assertThat(call.get(Column.CORRELATION)).as("ids are unsigned").isEqualTo(0xFFFF_FFFFL);
    }

    @Test
    void theBatchCountIsReadOnlyFromRecordsThatHaveIt() {
        bytes.putInt(0, 1).put(4, (byte) 3).putLong(88, 5);

        assertThat(decode(96).get(0).get(Column.COUNT)).isEqualTo(5);
        assertThat(decode(88).get(0).has(Column.COUNT)).isFalse();
        assertThat(decode(88).get(0).is(Column.DIRECTION, CopyDirection.HOST_TO_DEVICE))
                .as("to an array")
                .isTrue();
    }

    @Test
    void aKernelWithNoNameOrShapeIsStillCounted() {
        bytes.putInt(0, 10);

        assertThat(decode(208)).singleElement().satisfies(kernel -> {
            assertThat(kernel.name()).isEqualTo("(unnamed)");
            assertThat(kernel.shape()).isNull();
            assertThat(kernel.isTimed()).isFalse();
        });
    }

    @Test
    void aKernelHasItsLocalMemory() {
        bytes.putInt(0, 10).putInt(84, 176);
        for (int dimension = 52; dimension <= 72; dimension += 4) {
            bytes.putInt(dimension, 1);
        }

        assertThat(decode(208).get(0).shape().localBytesPerThread()).isEqualTo(176);
    }

    private List<Row> decode(int length) {
        List<Row> rows = new ArrayList<>();
        new SavedBuffer(Arrays.copyOf(bytes.array(), length), new int[] {0}, 12, Map.of(), Map.of(), Map.of())
                .decode(row -> rows.add(row.copy()));
        return rows;
    }

    /** Launches are remembered by their bytes, so each field that makes a shape must be among them. */
    @Test
    void aChangeInAnyOneByteGivesWhatThatRecordGivesAlone() {
        bytes.putInt(0, 10).putShort(6, (short) 32).put(137, (byte) 1).put(138, (byte) 25);
        IntStream.range(0, 6).forEach(dimension -> bytes.putInt(52 + 4 * dimension, 2));
        for (int hasCarveout = 0; hasCarveout < 2; hasCarveout++) {
            for (int place = 4; place < 208; place++) {
                byte[] pair = new byte[2 * 208];
                bytes.put(137, (byte) hasCarveout).get(0, pair, 0, 208).get(0, pair, 208, 208);
                pair[208 + place] ^= 1;

                assertThat(describe(pair, 0, 208).get(1))
                        .as("byte %d", place)
                        .isEqualTo(describe(pair, 208).get(0));
            }
        }
    }

    @Test
    void anAddressCanHoldAnotherNameInTheNextBuffer() {
        bytes.putInt(0, 10).putLong(104, 0xab);
        Map<String, String> texts = new HashMap<>(Map.of("ab", "first"));
        Decoder decoder = new Decoder(new SavedBuffer(new byte[0], new int[0], 12, texts, Map.of(), Map.of()));
        List<String> names = new ArrayList<>();
        decoder.finish(row -> names.add(row.name()));

        decoder.decode(new ActivityBuffer(bytes, new int[] {0}, 12));
        texts.put("ab", "second");
        decoder.decode(new ActivityBuffer(bytes, new int[] {0}, 12));

        assertThat(names).containsExactly("first", "second");
    }

    private static List<List<Object>> describe(byte[] records, int... offsets) {
        List<List<Object>> rows = new ArrayList<>();
        new SavedBuffer(records, offsets, 12, Map.of("1", "named"), Map.of(), Map.of())
                .decode(row -> rows.add(Arrays.asList(row.name(), row.shape())));
        return rows;
    }
}
