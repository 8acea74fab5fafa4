package io.warpgauge.internal.jmh;

import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.Window;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** An iteration's first events, for a saved profile or a range. Ranges that are opened without a session come here too. */
final class KeptRows implements RowSink {
    /** A saved profile is for comparing times, which this many events settle. */
    static final long FOR_SAVING = 200_000;
    /** A range needs every event, and takes about this much for each while it is worked out. */
    static final long FOR_A_RANGE = Runtime.getRuntime().maxMemory() / 500;

    private final RowStore rows = new RowStore();
    private final Set<Row> openRanges = new HashSet<>();
    private final long most;
    private long offered;
    private long workOffered;

    final Function<String, Runnable> opener = this::openRange;

    KeptRows(long most) {
        this.most = most;
    }

    @Override
    public synchronized void accept(Row row) {
        workOffered += row.kind().isDeviceWork() ? 1 : 0;
        if (++offered <= most) {
            rows.accept(row);
        }
    }

    private synchronized Runnable openRange(String name) {
        Row range = new Row().reset(RowKind.RANGE).name(name);
        openRanges.add(range);
        Runnable close = () -> closeRange(range, System.nanoTime());
        range.set(Column.START, System.nanoTime());
        return close;
    }

    private synchronized void closeRange(Row range, long endNanos) {
        if (openRanges.remove(range)) {
            accept(range.set(Column.END, endNanos));
        }
    }

    synchronized boolean isCut() {
        return offered > most;
    }

    /** Returns the share of the iteration's device work that a profile of these rows has. */
    synchronized double shareIn(ProfileData profile) {
        return isCut() ? (double) DeviceWork.count(profile) / workOffered : 1;
    }

    /** Gives up the rows. It is called once, after the window has closed. */
    synchronized ProfileData take(Gpu gpu, Origin origin, long startNanos, Window.Cut cut) {
        List.copyOf(openRanges).forEach(range -> closeRange(range, cut.enteredNanos()));
        Map<RowKind, Table> tables = rows.take();
        Synchronizations.reconcile(tables);
        Intervals work = Intervals.of(ProfileData.workTables(tables));
        Collector collector = gpu.collector().get();
        Map<Capability, String> missing = new HashMap<>(collector.missing());
        if (!gpu.sampler().isPresent()) {
            missing.put(Capability.TELEMETRY, gpu.sampler().reason());
        }
        if (isCut()) {
            // Calls arrive apart from their work, so those of a part don't add up.
            List.of(Capability.API_CALLS, Capability.SYNCHRONIZATIONS, Capability.ALLOCATIONS)
                    .forEach(capability -> missing.putIfAbsent(capability, "only the start of the iteration was kept"));
        }
        return new ProfileData(
                origin,
                collector.devices(),
                Intervals.of(startNanos, isCut() && !work.isEmpty() ? work.lastEnd() : cut.settledNanos())
                        .plus(work),
                tables,
                missing,
                cut.edge().losses(),
                cut.edge().clock());
    }
}
