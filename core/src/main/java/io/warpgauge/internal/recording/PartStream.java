package io.warpgauge.internal.recording;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Records a process for as long as it lives, in bounded memory, as a series of parts that a {@link Joiner} puts together.
 * It takes no turn on the GPU, waits for the GPU only when it is told to, and leaves windows free to open.
 */
public final class PartStream implements Edges.Tap {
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

    private final Gpu gpu;
    private final Collector collector;
    private final Origin origin;
    private final Duration limit;
    private final Receiver receiver;
    private final OpenRanges ranges = new OpenRanges(this);
    private final List<Runnable> stops = new ArrayList<>();
    private final Map<Capability, String> missing;
    private final List<Loss> losses = new ArrayList<>();
    private RowStore rows = new RowStore();
    private List<Row> unended = List.of();
    private long startNanos = System.nanoTime();

    private PartStream(Gpu gpu, Settings settings, String name, Receiver receiver) {
        this.gpu = gpu;
        this.receiver = receiver;
        collector = gpu.collector().get();
        origin = Origin.live(name, settings.is(Setting.REQUIRED), collector.environment());
        limit = settings.get(Setting.SYNC_TIMEOUT_SECONDS);
        missing = new HashMap<>(collector.missing());
        if (!gpu.sampler().isPresent()) {
            missing.put(Capability.TELEMETRY, gpu.sampler().reason());
        }
    }

    /** Starts recording. There must be a collector. */
    public static PartStream start(Gpu gpu, Settings settings, String name, Receiver receiver) {
        PartStream stream = new PartStream(gpu, settings, name, receiver);
        gpu.edges().add(stream, stream.limit);
        stream.ranges.receiveBesideWindows();
        int periodMillis = settings.get(Setting.SAMPLE_MILLIS);
        if (gpu.sampler().isPresent() && periodMillis > 0) {
            stream.stops.add(Sampling.start(gpu.sampler().get(), stream, periodMillis)::stop);
        }
        if (!stream.collector.missing().containsKey(Capability.JVM_PAUSES)) {
            stream.stops.add(SafepointWatch.start(stream)::stop);
        }
        return stream;
    }

    @Override
    public synchronized void accept(Row row) {
        rows.accept(row);
        if (rows.size() >= MOST_ROWS) {
            emit(ClockFit.EXACT, false);
        }
    }

    @Override
    public synchronized void passed(Collector.Edge edge) {
        losses.addAll(edge.losses());
        missing.putAll(edge.unseen());
        unended = List.copyOf(edge.openRanges());
        emit(edge.clock(), true);
    }

    /** Hands on what has ended so far, without waiting for the GPU. */
    public void checkpoint() {
        collector.hurry(limit);
        emit(ClockFit.EXACT, false);
    }

    /** Waits for the GPU, and hands on everything so far. If that throws, the part has the loss. */
    public void settle() {
        gpu.edges().settle(limit);
    }

    /** Settles for the last time. A range that is still open ends here. */
    public void stop() {
        stops.forEach(Runnable::run);
        List<Row> open = ranges.stillOpen();
        ranges.stop();
        try {
            gpu.edges().remove(this, limit);
        } finally {
            endRanges(open);
        }
    }

    private synchronized void endRanges(List<Row> open) {
        open.addAll(unended);
        open.forEach(range -> rows.accept(range.copy().set(Column.END, System.nanoTime())));
        emit(ClockFit.EXACT, true);
    }

    private synchronized void emit(ClockFit clock, boolean settled) {
        long now = System.nanoTime();
        RowStore full = rows;
        rows = new RowStore();
        ProfileData part = new ProfileData(
                origin, collector.devices(), Intervals.of(startNanos, now), full.take(), missing, losses, clock);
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
