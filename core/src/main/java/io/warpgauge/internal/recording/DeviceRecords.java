package io.warpgauge.internal.recording;

import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Batch;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** The collector's events, for one sink. */
final class DeviceRecords implements Probe, Edges.Tap {
    private final Edges edges;
    private final RowSink sink;
    private final Consumer<Collector.Edge> listener;
    private final Duration limit;

    /** What all full edges have learned since this probe's last. */
    private final AtomicReference<Collector.Edge> heard = new AtomicReference<>(Collector.Edge.NOTHING);

    DeviceRecords(Edges edges, RowSink sink, Consumer<Collector.Edge> listener, Duration limit) {
        this.edges = edges;
        this.sink = sink;
        this.listener = listener;
        this.limit = limit;
    }

    @Override
    public void start() {
        edges.add(this, limit);
    }

    @Override
    public void edge(Cut cut) {
        if (cut.depth != Collector.Depth.FULL) {
            cut.add(edges.edge(cut.depth, limit));
            return;
        }
        if (cut.isLast) {
            edges.remove(this, limit);
        } else {
            edges.edge(cut.depth, limit);
        }
        cut.add(heard.getAndSet(Collector.Edge.NOTHING));
    }

    @Override
    public void stop() {
        edges.drop(this);
    }

    @Override
    public void accept(Row row) {
        sink.accept(row);
    }

    @Override
    public void acceptAll(Batch batch) {
        sink.acceptAll(batch);
    }

    @Override
    public void passed(Collector.Edge edge) {
        heard.accumulateAndGet(edge, Collector.Edge::then);
        listener.accept(edge);
    }
}
