package io.warpgauge.internal.recording;

import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shares the collector's one stream between the open window and any taps, so that each hears of an edge that another asked for. */
public final class Edges {
    /** Gets every event for as long as it is added, whichever window is open. It must not throw. */
    public interface Tap extends RowSink {
        /** Says that all earlier events have been given. */
        void passed(Collector.Edge edge);
    }

    private final Collector collector;
    private RowSink window = RowSink.DISCARD;
    private List<Tap> taps = List.of();
    private RowSink present = RowSink.DISCARD;

    /** What taps' edges have learned since the window's last. */
    private Collector.@Nullable Edge carried;

    Edges(Collector collector) {
        this.collector = collector;
    }

    /** Makes an edge for a window, as {@link Collector#edge} does. */
    synchronized Collector.Edge edge(RowSink next, Duration limit) {
        Collector.Edge edge = since(carried, cut(next, taps, limit));
        carried = null;
        return edge;
    }

    public synchronized void add(Tap tap, Duration limit) {
        carry(Stream.concat(taps.stream(), Stream.of(tap)).toList(), limit);
    }

    /** Waits for the GPU, and brings the taps up to date. */
    public synchronized void settle(Duration limit) {
        carry(taps, limit);
    }

    /** Brings the tap up to date for the last time. */
    public synchronized void remove(Tap tap, Duration limit) {
        List<Tap> rest = taps.stream().filter(each -> !each.equals(tap)).toList();
        try {
            carry(rest, limit);
        } finally {
            taps = rest;
        }
    }

    private void carry(List<Tap> nextTaps, Duration limit) {
        carried = since(carried, cut(window, nextTaps, limit));
    }

    private Collector.Edge cut(RowSink nextWindow, List<Tap> nextTaps, Duration limit) {
        RowSink next = nextTaps.isEmpty()
                ? nextWindow
                : nextWindow.equals(window) && nextTaps.equals(taps) ? present : toAll(nextWindow, nextTaps);
        Collector.Edge edge;
        try {
            edge = collector.edge(next, limit);
        } catch (RuntimeException e) {
            Collector.Edge failed = new Collector.Edge(
                    Row.ABSENT,
                    List.of(Loss.unknown(String.valueOf(e.getMessage()))),
                    ClockFit.EXACT,
                    List.of(),
                    Map.of());
            taps.forEach(tap -> tap.passed(failed));
            throw e;
        }
        for (Tap tap : taps) {
            tap.passed(edge);
        }
        window = nextWindow;
        taps = nextTaps;
        present = next;
        return edge;
    }

    private static RowSink toAll(RowSink window, List<Tap> taps) {
        return row -> {
            window.accept(row);
            for (Tap tap : taps) {
                tap.accept(row);
            }
        };
    }

    private static Collector.Edge since(Collector.@Nullable Edge earlier, Collector.Edge later) {
        if (earlier == null) {
            return later;
        }
        Map<Capability, String> unseen = new HashMap<>(earlier.unseen());
        unseen.putAll(later.unseen());
        return new Collector.Edge(
                Math.max(earlier.lastWorkEndNanos(), later.lastWorkEndNanos()),
                Loss.merge(Stream.concat(earlier.losses().stream(), later.losses().stream())
                        .toList()),
                earlier.clock().then(later.clock()),
                later.openRanges(),
                unseen);
    }
}
