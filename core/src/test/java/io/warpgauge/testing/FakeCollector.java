package io.warpgauge.testing;

import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.Instruments;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A collector with no GPU behind it. It has the events that a test gives it. */
public class FakeCollector implements Collector, Instruments {
    public volatile RowSink sink = RowSink.DISCARD;

    /** What each further edge throws, if anything. */
    public volatile IllegalStateException breakdown;

    /** Records kernels of 1 ms each. */
    public void launch(int count) {
        for (int i = 0; i < count; i++) {
            long end = System.nanoTime();
            sink.accept(new Row()
                    .reset(RowKind.KERNEL)
                    .span(end - Profiles.MS, end)
                    .set(Column.DEVICE, 0)
                    .name("k"));
        }
    }

    @Override
    public About about() {
        return new About(List.of(Profiles.device(0)), Map.of(), Map.of());
    }

    @Override
    public long threadId() {
        return Row.ABSENT;
    }

    @Override
    public Instruments instruments() {
        return this;
    }

    @Override
    public Counting count(CounterPlan plan, Duration limit) throws UnavailableException {
        throw new UnavailableException("none", "");
    }

    @Override
    public void fillScratch(long bytes, Duration limit) {}

    @Override
    public Sampler sampler() throws UnavailableException {
        throw new UnavailableException("none", "");
    }

    @Override
    public Edge edge(Depth depth, RowSink next, Duration limit) {
        if (depth == Depth.FULL) {
            if (breakdown != null) {
                throw breakdown;
            }
            sink = next;
        }
        return Edge.NOTHING;
    }

    /** Records the allocation or the free of 4 KiB. */
    public void memory(RowKind change, long address) {
        sink.accept(new Row()
                .reset(change)
                .set(Column.START, System.nanoTime())
                .set(Column.ADDRESS, address)
                .set(Column.BYTES, 4096));
    }
}
