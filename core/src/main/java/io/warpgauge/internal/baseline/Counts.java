package io.warpgauge.internal.baseline;

import io.warpgauge.CopyDirection;
import io.warpgauge.Measured;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** Counts all but the launches of a profile: copies, memsets, waits and memory. */
final class Counts {
    private final ProfileData data;
    private final RepeatIndex repeats;
    private final double operations;
    private final Map<String, Baseline.Count> counts = new TreeMap<>();

    private Counts(ProfileData data, RepeatIndex repeats, double operations) {
        this.data = data;
        this.repeats = repeats;
        this.operations = operations;
    }

    static Map<String, Baseline.Count> of(ProfileData data, RepeatIndex repeats, double operations) {
        Counts all = new Counts(data, repeats, operations);
        all.countWork();
        Manners.of(data, repeats).forEach((kind, sums) -> all.put(kind.label(), sums));
        all.countNodesOnTheCpu();
        all.countPools();
        if (data.has(Capability.SYNCHRONIZATIONS)) {
            Table waits = data.table(RowKind.SYNCHRONIZATION);
            all.put(
                    CountKind.SYNCHRONIZATIONS.label(),
                    repeats.sum(
                            waits, row -> waits.is(row, Column.WAIT, SynchronizationEvent.Kind.STREAM_WAIT) ? 0 : 1));
        }
        if (data.has(Capability.ALLOCATIONS)) {
            all.countMemory();
        }
        return all.counts;
    }

    private void put(String what, long[] sums) {
        counts.put(what, repeats.count(sums, operations));
    }

    private void countWork() {
        Table copies = data.table(RowKind.COPY);
        for (CopyDirection direction : CopyDirection.values()) {
            String words = direction == CopyDirection.UNKNOWN
                    ? ""
                    : Units.words(direction).replace(' ', '-') + " ";
            IntPredicate fits = row -> copies.constant(row, Column.DIRECTION, CopyDirection.UNKNOWN) == direction;
            put(
                    words + Baseline.COPIES,
                    repeats.sum(copies, row -> fits.test(row) ? Math.max(1, copies.get(row, Column.COUNT)) : 0));
            put(
                    words + Baseline.BYTES,
                    repeats.sum(copies, row -> fits.test(row) ? Math.max(0, copies.get(row, Column.BYTES)) : 0));
        }
        put(Baseline.MEMSETS, repeats.sum(data.table(RowKind.MEMSET), row -> 1));
        put("whole graphs", repeats.sum(data.table(RowKind.GRAPH), row -> 1));
        counts.values().removeIf(count -> count.mean() == 0);

        Table memsets = data.table(RowKind.MEMSET);
        put(CountKind.MEMSET_BYTES.label(), repeats.sum(memsets, row -> Math.max(0, memsets.get(row, Column.BYTES))));
        Table kernels = data.table(RowKind.KERNEL);
        if (data.devices().stream().anyMatch(device -> DeviceFacts.namesCpu(device.name()))) {
            put(
                    CountKind.WORK_ITEMS.label(),
                    repeats.sum(
                            kernels,
                            row -> kernels.has(row, Column.GLOBAL_X)
                                            && DeviceFacts.namesCpu(data.device(kernels.device(row))
                                                    .name())
                                    ? kernels.get(row, Column.GLOBAL_X)
                                            * kernels.get(row, Column.GLOBAL_Y)
                                            * kernels.get(row, Column.GLOBAL_Z)
                                    : 0));
        }
    }

    private void countNodesOnTheCpu() {
        data.origin().environment().forEach((key, count) -> {
            if (key.startsWith(Origin.NODES_ON_CPU) && count.matches("\\d{1,18}")) {
                String operation = key.substring(Origin.NODES_ON_CPU.length()).replaceFirst("^\\.", "");
                counts.put(
                        (operation + " " + CountKind.NODES_ON_CPU.label()).strip(),
                        Baseline.Count.exactly(Double.parseDouble(count)));
            }
        });
    }

    private void countPools() {
        if (!MemoryUse.pools(data).orElse(List.of()).isEmpty()) {
            PoolPeaks peaks = PoolPeaks.of(data.table(RowKind.POOL), data.table(RowKind.REPEAT));
            counts.put(CountKind.POOL_PEAK.label(), Baseline.Count.exactly((double) peaks.sureBytes()));
            counts.put(CountKind.POOL_HIGHEST.label(), Baseline.Count.exactly((double) peaks.highestBytes()));
        }
    }

    private void countMemory() {
        List<Allocations> each = Allocations.ofEach(data, repeats.size(), repeats::of);
        put(
                CountKind.ALLOCATIONS.label(),
                each.stream().mapToLong(Allocations::count).toArray());
        counts.put(CountKind.PEAK.label(), Baseline.Count.exactly((double)
                each.stream().mapToLong(Allocations::peakBytes).max().orElse(0)));
        counts.put(CountKind.PINNED_PEAK.label(), Baseline.Count.exactly((double)
                each.stream().mapToLong(Allocations::peakPinnedBytes).max().orElse(0)));
        if (!repeats.hasRepeats()) {
            Measured<Long> leaked = MemoryUse.leakedBytes(data);
            if (leaked.isPresent()) {
                put(CountKind.LEAKED.label(), new long[] {leaked.get()});
            }
            return;
        }
        // A repeat may free what the one before it allocated, so what counts is growth.
        Table marks = data.table(RowKind.REPEAT);
        long[] pools = MemoryUse.poolGrowth(data, marks);
        Baseline.Count driver =
                repeats.count(each.stream().mapToLong(Allocations::grownBytes).toArray(), operations);
        Baseline.Count pooled = repeats.count(pools, operations);
        Baseline.Count larger = pooled.mean() > driver.mean() ? pooled : driver;
        counts.put(
                CountKind.LEAKED.label(),
                new Baseline.Count(
                        Math.max(0, larger.mean()),
                        larger.spread(),
                        Math.max(0, larger.median()),
                        Math.max(0, larger.least())));
    }
}
