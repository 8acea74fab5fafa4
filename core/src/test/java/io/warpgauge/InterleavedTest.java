package io.warpgauge;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.testing.FakeCollector;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InterleavedTest {
    /** The first kernel after each full edge takes longer, as on a GPU that has had time to cool. */
    private static final class Cooling extends FakeCollector {
        private long calls;
        private boolean isCold;

        void step() {
            long end = System.nanoTime();
            sink.accept(new Row()
                    .reset(RowKind.KERNEL)
                    .span(end - (isCold ? 3000 : 1000), end)
                    .set(Column.DEVICE, 0)
                    .set(Column.CORRELATION, ++calls)
                    .name("k"));
            isCold = false;
        }

        @Override
        public Edge edge(Depth depth, RowSink next, Duration limit) {
            isCold |= depth == Depth.FULL;
            return depth == Depth.WAIT ? Edge.of(++calls, List.of()) : super.edge(depth, next, limit);
        }
    }

    @Test
    void aBatchsColdFirstCallFallsToNeither() {
        Cooling gpu = new Cooling();
        Recording recording = Recording.start(
                new Gpu(Measured.of(gpu), Measured.absent("none")),
                Settings.of(Map.of(), Map.of(), Map.of()),
                "A/A",
                null);
        // A stall of this JVM can cut a batch short, and then one cold call counts.
        long exact = IntStream.range(0, 20)
                .filter(run -> Interleaved.run(recording, Repeats.defaults().withCount(10, 10), gpu::step, gpu::step)
                                .speedup()
                                .get()
                        == 1)
                .count();
        recording.stop();

        assertThat(exact).isGreaterThan(10);
    }
}
