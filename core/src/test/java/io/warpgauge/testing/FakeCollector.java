package io.warpgauge.testing;

import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.spi.Counting;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A collector with no GPU behind it. It has the events that a test gives it. */
public class FakeCollector implements Collector {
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
    public List<DeviceFacts> devices() {
        return List.of(Profiles.device(0));
    }

    @Override
    public Map<String, String> environment() {
        return Map.of();
    }

    @Override
    public Map<Capability, String> missing() {
        return Map.of();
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
    public Edge edge(RowSink next, Duration limit) {
        if (breakdown != null) {
            throw breakdown;
        }
        sink = next;
        return new Edge(Row.ABSENT, List.of(), ClockFit.EXACT, List.of(), Map.of());
    }

    @Override
    public Mark mark(Duration limit) {
        return new Mark(Row.ABSENT, List.of());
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
