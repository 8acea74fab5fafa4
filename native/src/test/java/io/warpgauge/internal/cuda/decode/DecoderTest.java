package io.warpgauge.internal.cuda.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.CopyDirection;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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

    private List<Row> decode(int length) {
        List<Row> rows = new ArrayList<>();
        new SavedBuffer(Arrays.copyOf(bytes.array(), length), new int[] {0}, 12, Map.of(), Map.of(), Map.of())
                .decode(row -> rows.add(row.copy()));
        return rows;
    }
}
