package io.warpgauge.internal.recording;

import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps one window's named ranges from their opening until they close, when they go to its sink. */
public final class OpenRanges implements Probe {
    private static final AtomicReference<@Nullable OpenRanges> RECEIVER = new AtomicReference<>();
    private static final List<OpenRanges> BESIDE_WINDOWS = new CopyOnWriteArrayList<>();

    private final RowSink sink;
    private final LongSupplier threadId;
    private final Set<Row> open = new LinkedHashSet<>();
    private boolean stopped;

    OpenRanges(RowSink sink, LongSupplier threadId) {
        this.sink = sink;
        this.threadId = threadId;
    }

    /** Opens a range in whichever window takes those without a session, and returns what closes it. */
    public static Runnable open(String name) {
        OpenRanges receiver = RECEIVER.get();
        Runnable close = receiver == null ? () -> {} : receiver.begin(name);
        for (OpenRanges each : BESIDE_WINDOWS) {
            Runnable outer = close;
            Runnable inner = each.begin(name);
            close = () -> {
                inner.run();
                outer.run();
            };
        }
        return close;
    }

    /** Takes the ranges that are opened without a session, whichever window takes them too, until it is stopped. */
    void receiveBesideWindows() {
        BESIDE_WINDOWS.add(this);
    }

    /** Takes the ranges that are opened without a session, until the window closes. */
    public void receiveAll() {
        RECEIVER.set(this);
    }

    /** Opens a range, and returns what closes it. */
    Runnable begin(String name) {
        Row range = new Row().reset(RowKind.RANGE).name(name).set(Column.OPENED_BY, threadId.getAsLong());
        Runnable close = () -> {
            PoolWatch.readAll();
            end(range, System.nanoTime());
        };
        PoolWatch.readAll();
        synchronized (this) {
            open.add(range.set(Column.START, System.nanoTime()));
        }
        return close;
    }

    private synchronized void end(Row range, long nanos) {
        if (open.remove(range) && !stopped) {
            sink.accept(range.set(Column.END, nanos));
        }
    }

    @Override
    public void start() {
        // Ranges come when they are opened.
    }

    @Override
    public synchronized void edge(Cut cut) {
        if (cut.depth == Collector.Depth.FULL) {
            open.forEach(range -> cut.openRanges.add(range.copy()));
        }
    }

    @Override
    public synchronized void stop() {
        RECEIVER.compareAndSet(this, null);
        BESIDE_WINDOWS.remove(this);
        stopped = true;
    }
}
