package io.warpgauge.internal.recording;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** All that is recorded for one sink, be it a test's, a JMH iteration's, a program's or a Spark executor's. */
final class Probes {
    final Counters counters;
    final OpenRanges ranges;
    private final List<Probe> inOrder = new ArrayList<>();

    /** The listener hears of every full edge, whoever asked for it. */
    Probes(Gpu gpu, Settings settings, RowSink sink, Consumer<Collector.Edge> listener) {
        this(gpu, settings, sink, listener, false);
    }

    /** Returns those that a leak check needs, which start no thread unless there is a gauge. */
    static Probes ofMemory(Gpu gpu, Settings settings, RowSink sink) {
        return new Probes(gpu, settings, sink, edge -> {}, true);
    }

    private Probes(Gpu gpu, Settings settings, RowSink sink, Consumer<Collector.Edge> listener, boolean onlyMemory) {
        Collector collector = gpu.collector().get();
        Duration limit = settings.get(Setting.SYNC_TIMEOUT_SECONDS);
        counters = new Counters(collector.instruments(), limit);
        ranges = new OpenRanges(sink, collector::threadId);
        // These two end with the measured code. Those after the device's records are read once the GPU is idle.
        inOrder.add(counters);
        inOrder.add(ranges);
        inOrder.add(new DeviceRecords(gpu.edges(), sink, listener, limit));
        inOrder.add(new PoolWatch(sink, collector.instruments()));
        if (!onlyMemory && !collector.about().missing().containsKey(Capability.JVM_PAUSES)) {
            inOrder.add(new SafepointWatch(sink));
        }
        int periodMillis = settings.get(Setting.SAMPLE_MILLIS);
        if (!onlyMemory && gpu.sampler().isPresent() && periodMillis > 0) {
            inOrder.add(new Sampling(gpu.sampler().get(), sink, periodMillis));
        }
    }

    /** If this throws, nothing is left running. */
    void start() {
        try {
            inOrder.forEach(Probe::start);
        } catch (RuntimeException | Error e) {
            stopFrom(0);
            throw e;
        }
    }

    /** Makes the edge, and stops if it is the last. If that throws, the cut has the loss. */
    void edge(Cut cut) {
        try {
            for (Probe probe : inOrder) {
                probe.edge(cut);
            }
        } catch (RuntimeException | Error e) {
            cut.losses.add(Loss.unknown(String.valueOf(e.getMessage())));
            throw e;
        } finally {
            if (cut.isLast) {
                stopFrom(0);
            }
        }
    }

    private void stopFrom(int first) {
        if (first < inOrder.size()) {
            try {
                inOrder.get(first).stop();
            } finally {
                stopFrom(first + 1);
            }
        }
    }
}
