package io.warpgauge.internal.recording;

import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records allocations and memory gauges alone, whatever windows open meanwhile. It can be paused, and go on. */
public final class MemoryWatch {
    private final Gpu gpu;
    private final Settings settings;
    private final RowStore rows = new RowStore(RowStore.MOST_FOR_ANALYSIS);
    /** Apart, since every launch has one too, and running out of room for those loses no allocation. */
    private final RowStore sites = new RowStore(RowStore.MOST_FOR_ANALYSIS);

    private final List<Loss> losses = new ArrayList<>();
    private final Map<Capability, String> missing = new EnumMap<>(Capability.class);
    private @Nullable Probes running;

    public MemoryWatch(Gpu gpu, Settings settings) {
        this.gpu = gpu;
        this.settings = settings;
        missing.putAll(
                gpu.collector().isPresent()
                        ? gpu.missing()
                        : Map.of(Capability.DEVICE_WORK, gpu.collector().reason()));
    }

    /** Starts, or goes on. The caller must have the turn on the GPU. */
    public synchronized void resume() {
        if (running == null && gpu.collector().isPresent()) {
            Probes probes = Probes.ofMemory(gpu, settings, row -> {
                if (row.kind() == RowKind.ALLOCATION || row.kind() == RowKind.FREE || row.kind() == RowKind.POOL) {
                    rows.accept(row);
                } else if (row.kind() == RowKind.CALL_SITE) {
                    sites.accept(row);
                }
            });
            probes.start();
            running = probes;
        }
    }

    public synchronized void pause() {
        Probes probes = running;
        running = null;
        if (probes != null) {
            Cut last = Cut.last(Row.ABSENT, System.nanoTime());
            try {
                probes.edge(last);
            } catch (IllegalStateException breakdown) {
                // The cut has it as a loss.
            }
            losses.addAll(last.losses);
            missing.putAll(last.missing);
        }
    }

    /** Returns all that was recorded up to the last pause. */
    public synchronized ProfileData data() {
        Map<RowKind, Table> tables = rows.copySince(RowStore.Mark.BEGINNING);
        tables.putAll(sites.copySince(RowStore.Mark.BEGINNING));
        return new ProfileData(
                Origin.live("", false, Map.of()),
                List.of(),
                Intervals.EMPTY,
                tables,
                missing,
                Stream.concat(
                                losses.stream(),
                                Stream.of(new Loss(rows.refused(), "the heap had no room for them"))
                                        .filter(loss -> loss.records() > 0))
                        .toList(),
                ClockFit.EXACT);
    }
}
