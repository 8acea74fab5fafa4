package io.warpgauge.internal.recording;

import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Shares the collector's one stream among all who listen, so that each hears of an edge that another asked for. */
public final class Edges {
    /** Gets every event for as long as it is added. It must not throw. */
    public interface Tap extends RowSink {
        /** Says that all earlier events have been given. */
        void passed(Collector.Edge edge);
    }

    private final Collector collector;
    private final List<Tap> taps = new CopyOnWriteArrayList<>();

    /** The sink that the collector has, and the taps behind it. It stays the same object for as long as they do. */
    private RowSink present = RowSink.DISCARD;

    private List<Tap> behindPresent = List.of();

    Edges(Collector collector) {
        this.collector = collector;
    }

    /** Makes a full edge, and gives the tap all that follows. */
    public synchronized void add(Tap tap, Duration limit) {
        fullEdge(Stream.concat(taps.stream(), Stream.of(tap)).toList(), limit);
        taps.add(tap);
    }

    /** Makes an edge, as {@link Collector#edge} does. */
    Collector.Edge edge(Collector.Depth depth, Duration limit) {
        if (depth != Collector.Depth.FULL) {
            return collector.edge(depth, RowSink.DISCARD, limit);
        }
        synchronized (this) {
            return fullEdge(List.copyOf(taps), limit);
        }
    }

    /** Brings the tap up to date for the last time. */
    public synchronized void remove(Tap tap, Duration limit) {
        try {
            fullEdge(taps.stream().filter(each -> !each.equals(tap)).toList(), limit);
        } finally {
            drop(tap);
        }
    }

    /** Tells the tap of no further edge. Its events stop at the next. */
    void drop(Tap tap) {
        taps.remove(tap);
    }

    private Collector.Edge fullEdge(List<Tap> nextTaps, Duration limit) {
        RowSink next = nextTaps.equals(behindPresent) ? present : toAll(nextTaps);
        Collector.Edge edge;
        try {
            edge = collector.edge(Collector.Depth.FULL, next, limit);
        } catch (RuntimeException e) {
            Collector.Edge failed =
                    Collector.Edge.of(Row.ABSENT, List.of(Loss.unknown(String.valueOf(e.getMessage()))));
            taps.forEach(tap -> tap.passed(failed));
            throw e;
        }
        present = next;
        behindPresent = nextTaps;
        for (Tap tap : taps) {
            tap.passed(edge);
        }
        return edge;
    }

    private static RowSink toAll(List<Tap> taps) {
        if (taps.size() == 1) {
            return taps.get(0);
        }
        return row -> {
            for (Tap tap : taps) {
                tap.accept(row);
            }
        };
    }
}
