package io.warpgauge.internal.recording;

import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.text.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Records a process for as long as it lives, in bounded memory, as a series of parts that a {@link Joiner} puts together.
 * It takes no turn on the GPU, waits for the GPU only when it is told to, and leaves windows free to open.
 */
public final class PartStream {
    /** Takes the parts, one at a time. Decoding waits for it, so a slow one costs counted records and no heap. */
    public interface Receiver {
        /**
         * Takes a part, which may be empty.
         *
         * @param settled whether all that the process had given the GPU before the last wait for it has now come
         */
        void accept(ProfileData part, boolean settled);
    }

    public static final int MOST_ROWS = 20_000;

    private final Collector.About about;
    private final Origin origin;
    private final Receiver receiver;
    private final Probes probes;
    private final Map<Capability, String> missing;
    private final List<Loss> losses = new ArrayList<>();
    private RowStore rows = new RowStore();
    private long startNanos = System.nanoTime();

    private PartStream(Gpu gpu, Settings settings, String name, Receiver receiver) {
        this.receiver = receiver;
        about = gpu.collector().get().about();
        origin = Origin.live(name, Shortfall.areFailures(settings), about.environment());
        missing = gpu.missing();
        probes = new Probes(gpu, settings, this::accept, this::passed);
    }

    /** Starts recording. There must be a collector. */
    public static PartStream start(Gpu gpu, Settings settings, String name, Receiver receiver) {
        PartStream stream = new PartStream(gpu, settings, name, receiver);
        stream.probes.start();
        stream.probes.ranges.receiveBesideWindows();
        return stream;
    }

    private synchronized void accept(Row row) {
        rows.accept(row);
        if (rows.size() >= MOST_ROWS) {
            emit(ClockFit.EXACT, false);
        }
    }

    private synchronized void passed(Collector.Edge edge) {
        losses.addAll(edge.losses());
        missing.putAll(edge.unseen());
        emit(edge.clock(), true);
    }

    /** Hands on what an edge of this depth brings. If that throws, the part has the loss. */
    public void edge(Collector.Depth depth) {
        probes.edge(Cut.at(depth, System.nanoTime()));
        synchronized (this) {
            // A full edge has made its part already, but gauges and pauses are read after it.
            if (depth != Collector.Depth.FULL || rows.size() > 0) {
                emit(ClockFit.EXACT, false);
            }
        }
    }

    /** Makes the last edge. A range that is still open ends here. */
    public void stop() {
        Cut last = Cut.last(Row.ABSENT, System.nanoTime());
        try {
            probes.edge(last);
        } finally {
            end(last);
        }
    }

    private synchronized void end(Cut last) {
        missing.putAll(last.missing);
        last.openRanges.forEach(range -> rows.accept(range.copy().set(Column.END, System.nanoTime())));
        emit(ClockFit.EXACT, true);
    }

    private synchronized void emit(ClockFit clock, boolean settled) {
        long now = System.nanoTime();
        RowStore full = rows;
        rows = new RowStore();
        ProfileData part = new ProfileData(
                origin, about.devices(), Intervals.of(startNanos, now), full.take(), missing, losses, clock);
        startNanos = now;
        losses.clear();
        try {
            receiver.accept(part, settled);
        } catch (RuntimeException | OutOfMemoryError e) {
            losses.addAll(part.losses());
            losses.add(Loss.unknown(
                    "a part of the recording could not be kept (" + e.getClass().getSimpleName() + ")"));
            Warnings.once("A part of the GPU recording could not be kept: " + e);
        }
    }
}
