package io.warpgauge.internal.harness;

import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.recording.Edges;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Unchecked;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.opentest4j.AssertionFailedError;

/** Watches the driver's allocations through a test and its fixtures, whatever windows they open. It asks for no GPU work. */
public final class LeakCheck {
    private final TestRun run;
    private final long mostBytes;
    private final RowStore rows = new RowStore(RowStore.MOST_FOR_ANALYSIS);
    private final List<Loss> losses = new CopyOnWriteArrayList<>();
    private final Map<Capability, String> missing = new ConcurrentHashMap<>();
    private boolean watching;

    private final Edges.Tap tap = new Edges.Tap() {
        @Override
        public void accept(Row row) {
            if (row.kind() == RowKind.ALLOCATION || row.kind() == RowKind.FREE) {
                rows.accept(row);
            }
        }

        @Override
        public void passed(Collector.Edge edge) {
            losses.addAll(edge.losses());
            missing.putAll(edge.unseen());
        }
    };

    public LeakCheck(TestRun run, long mostBytes) {
        this.run = run;
        this.mostBytes = mostBytes;
    }

    /** Starts watching, or goes on. The caller must have the turn on the GPU. */
    public synchronized void watch() {
        Gpu gpu = run.gpu();
        if (!gpu.collector().isPresent()) {
            missing.put(Capability.ALLOCATIONS, gpu.collector().reason());
        } else if (!watching) {
            missing.putAll(gpu.collector().get().about().missing());
            gpu.edges().add(tap, run.settings().get(Setting.SYNC_TIMEOUT_SECONDS));
            watching = true;
        }
    }

    public synchronized void pause() {
        try {
            if (watching) {
                watching = false;
                run.gpu().edges().remove(tap, run.settings().get(Setting.SYNC_TIMEOUT_SECONDS));
            }
        } catch (IllegalStateException breakdown) {
            // The tap has it as a loss, which fails the check.
        }
    }

    /** Returns why the test is to be skipped already, if it is known that the check can't be made. */
    public Optional<String> reasonToSkip() {
        return Optional.ofNullable(missing.get(Capability.ALLOCATIONS))
                .filter(reason ->
                        !run.settings().is(Setting.REQUIRED) && run.settings().get(Setting.UNCHECKED) == Unchecked.SKIP)
                .map(reason -> "Could not check for leaked GPU memory: " + reason);
    }

    /** Throws if too much was leaked, or if records were lost. It follows a pause. */
    public void verify() {
        boolean overflowed = rows.refused() > 0;
        Allocations all = Allocations.of(new ProfileData(
                Origin.live("", false, Map.of()),
                List.of(),
                Intervals.EMPTY,
                rows.take(),
                Map.of(),
                List.of(),
                ClockFit.EXACT));
        String unseen = missing.get(Capability.ALLOCATIONS);
        if (overflowed || !losses.isEmpty()) {
            throw failure("the record is incomplete: "
                    + (overflowed
                            ? "the heap had no room for it"
                            : losses.get(0).describe()));
        }
        if (all.leakedBytes() > mostBytes) {
            throw failure("they leaked " + Units.bytes(all.leakedBytes()) + ", in " + Units.count(all.leakedCount())
                    + " of " + Units.count(all.count(), "allocation", "allocations"));
        }
        if (unseen != null && run.settings().is(Setting.REQUIRED)) {
            throw failure("that could not be checked, and warpgauge.required is true: " + unseen);
        }
    }

    private AssertionFailedError failure(String found) {
        String allowed = "at most " + Units.bytes(mostBytes);
        return new AssertionFailedError(
                "Expected the test and its fixtures to leak " + allowed + " of GPU memory, but " + found + ".",
                allowed,
                found);
    }
}
