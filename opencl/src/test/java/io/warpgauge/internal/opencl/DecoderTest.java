package io.warpgauge.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Records that no runtime on a CPU gives: those of a GPU with its own memory, and of drivers that leave times out. */
class DecoderTest {
    private static final long KERNEL = 1;
    private static final long ALLOCATION = 5;
    private static final long FREE = 6;
    private static final long HOSTS = 2;

    private final List<Row> rows = new ArrayList<>();
    private final Decoder decoder = new Decoder(
            List.of(new OpenClDevice(0, false, "Card", "GPU-1", "1.0", "OpenCL 3.0", Map.of())),
            1,
            Detail.FULL,
            List.of("clSomething"),
            new Launches(id -> "scale\n1\n"));

    @BeforeEach
    void listen() {
        decoder.finish(row -> rows.add(row.copy()));
    }

    private void decode(long work, Map<Integer, Long> fields) {
        RecordBlock block = new RecordBlock(1);
        block.numbers[RecordBlock.WORK] = work;
        block.numbers[RecordBlock.ENTERED] = 100_000;
        block.numbers[RecordBlock.RETURNED] = 101_000;
        fields.forEach((field, value) -> block.numbers[field] = value);
        decoder.decode(block.at(0));
    }

    private Row kernel() {
        return rows.stream()
                .filter(row -> row.kind() == RowKind.KERNEL)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void hostMemoryThatTheRuntimeMovesHidesBytesForAsLongAsItExists() {
        decode(ALLOCATION, Map.of(RecordBlock.ADDRESS, 64L, RecordBlock.CONTENT, HOSTS));
        assertThat(decoder.finish(RowSink.DISCARD).unseen()).containsOnlyKeys(Capability.MIGRATIONS);

        decode(FREE, Map.of(RecordBlock.ADDRESS, 64L));
        assertThat(decoder.finish(RowSink.DISCARD).unseen()).containsOnlyKeys(Capability.MIGRATIONS);
        assertThat(decoder.finish(RowSink.DISCARD).unseen()).isEmpty();
    }

    @Test
    void aKernelWithoutAQueuedTimeKeepsItsLengthAndStartsAtItsCall() {
        decode(KERNEL, Map.of(RecordBlock.STARTED, 7_000_000L, RecordBlock.ENDED, 7_000_500L));

        assertThat(kernel().get(Column.START)).isEqualTo(100_000);
        assertThat(kernel().nanos()).isEqualTo(500);
    }

    @Test
    void aKernelThatEndsBeforeItStartsHasNoTimes() {
        decode(KERNEL, Map.of(RecordBlock.STARTED, 7_000_500L, RecordBlock.ENDED, 7_000_000L));

        assertThat(kernel().isTimed()).isFalse();
    }

    @Test
    void aPartialLastGroupCountsInTheGrid() {
        decode(
                KERNEL,
                Map.of(
                        RecordBlock.GLOBAL,
                        100L,
                        RecordBlock.GLOBAL + 1,
                        1L,
                        RecordBlock.GLOBAL + 2,
                        1L,
                        RecordBlock.LOCAL,
                        64L,
                        RecordBlock.LOCAL + 1,
                        1L,
                        RecordBlock.LOCAL + 2,
                        1L));

        assertThat(kernel().shape().grid()).containsExactly(2, 1, 1);
    }

    @Test
    void workOnAnUnknownDeviceIsLost() {
        decode(KERNEL, Map.of(RecordBlock.DEVICE, -1L));

        assertThat(decoder.finish(RowSink.DISCARD).losses())
                .extracting(Loss::records)
                .containsExactly(1L);
    }
}
