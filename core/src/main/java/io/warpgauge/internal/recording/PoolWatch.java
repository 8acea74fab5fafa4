package io.warpgauge.internal.recording;

import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.spi.Instruments;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.internal.threads.Scheduler;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the registered memory gauges through one recording. Each row holds the change since the reading before, so the
 * rows of any part of the window add up to that part's growth.
 */
public final class PoolWatch implements Probe {
    /** A pool's gauges. */
    public record Gauge(
            String name,
            LongSupplier allocatedBytes,
            @Nullable LongSupplier reservedBytes) {}

    private record Level(long allocated, long reserved) {}

    private static final int PERIOD_MILLIS = 5;
    private static final Map<String, Gauge> GAUGES = new ConcurrentHashMap<>();
    private static final Scheduler THREAD = new Scheduler("warpgauge-gauges");
    private static final List<PoolWatch> OPEN = new CopyOnWriteArrayList<>();

    private final RowSink sink;
    private final Instruments instruments;
    private volatile @Nullable Gauge automatic;
    private final Map<Gauge, Level> levels = new HashMap<>();
    private final AtomicLong readings = new AtomicLong();
    private volatile boolean hasSeenRegistered;
    private long lastApplied;
    private @Nullable Future<?> schedule;
    private boolean stopped;

    PoolWatch(RowSink sink, Instruments instruments) {
        this.instruments = instruments;
        this.sink = sink;
    }

    public static void register(Gauge gauge) {
        if (GAUGES.putIfAbsent(gauge.name(), gauge) != null) {
            throw new IllegalStateException(
                    "A memory gauge named \"" + gauge.name() + "\" is already registered. Close it first.");
        }
        readAll();
    }

    public static void unregister(Gauge gauge) {
        readAll();
        GAUGES.remove(gauge.name(), gauge);
    }

    public static void readAll() {
        OPEN.forEach(watch -> watch.read(false));
    }

    @Override
    public void start() {
        OPEN.add(this);
        lookForAPool();
        read(false);
    }

    @Override
    public void edge(Cut cut) {
        if (cut.depth == Collector.Depth.FULL) {
            Gauge found = lookForAPool();
            if (found != null) {
                startedEmpty(found);
            }
            instruments
                    .poolingLibrary()
                    .ifPresent(library -> cut.missing.put(Capability.POOLS, library + " pools GPU memory"));
        }
        read(false);
    }

    /** Returns the gauge of a pool that wasn't in use at the last look. */
    private @Nullable Gauge lookForAPool() {
        if (automatic != null) {
            return null;
        }
        automatic = instruments
                .knownPool()
                .map(bytes -> new Gauge(MemoryUse.AUTOMATIC_GAUGE, bytes, null))
                .orElse(null);
        return automatic;
    }

    private synchronized void startedEmpty(Gauge gauge) {
        levels.put(gauge, new Level(0, 0));
    }

    /** A gauge may take its pool's lock, which the caller of an edge may hold, so none is called under this one. */
    private void read(boolean isPeriodic) {
        // A registered gauge may well be of the same pool, which must not count twice.
        if (!GAUGES.isEmpty()) {
            hasSeenRegistered = true;
        }
        Collection<Gauge> gauges = hasSeenRegistered
                ? GAUGES.values()
                : Stream.ofNullable(automatic).toList();
        if (gauges.isEmpty()) {
            return;
        }
        long number = readings.incrementAndGet();
        Map<Gauge, Optional<Level>> now = new HashMap<>();
        gauges.forEach(gauge -> now.put(gauge, levelOf(gauge)));
        apply(number, now, isPeriodic);
    }

    private synchronized void apply(long number, Map<Gauge, Optional<Level>> now, boolean isPeriodic) {
        if (stopped) {
            return;
        }
        // A reading that began before the last one applied is stale. It still leaves a row, as an edge must.
        boolean stale = number < lastApplied;
        lastApplied = Math.max(number, lastApplied);
        long nanos = System.nanoTime();
        now.forEach((gauge, read) -> {
            Row row = new Row()
                    .reset(RowKind.POOL)
                    .name(gauge.name())
                    .set(Column.START, nanos)
                    .set(Column.PERIODIC, isPeriodic ? 1 : Row.ABSENT);
            read.ifPresent(value -> {
                Level before = levels.getOrDefault(gauge, value);
                Level level = stale ? before : value;
                levels.put(gauge, level);
                row.set(Column.ALLOCATED_CHANGE, level.allocated() - before.allocated())
                        .set(
                                Column.RESERVED_CHANGE,
                                gauge.reservedBytes() == null ? Row.ABSENT : level.reserved() - before.reserved());
            });
            sink.accept(row);
        });
        if (schedule == null) {
            schedule = THREAD.scheduleWithFixedDelay(
                    Daemons.surviving("Reading memory gauges", () -> read(true)),
                    PERIOD_MILLIS,
                    PERIOD_MILLIS,
                    TimeUnit.MILLISECONDS);
        }
    }

    private static Optional<Level> levelOf(Gauge gauge) {
        try {
            LongSupplier reserved = gauge.reservedBytes();
            Level level = new Level(gauge.allocatedBytes().getAsLong(), reserved == null ? 0 : reserved.getAsLong());
            return level.allocated() < 0 || level.reserved() < 0 ? Optional.empty() : Optional.of(level);
        } catch (RuntimeException | LinkageError e) {
            Warnings.once("The memory gauge \"" + gauge.name() + "\" threw "
                    + e.getClass().getName() + ", so checks on leaks and peak memory can't be made.");
            return Optional.empty();
        }
    }

    @Override
    public void stop() {
        OPEN.remove(this);
        synchronized (this) {
            stopped = true;
            if (schedule != null) {
                schedule.cancel(false);
            }
        }
    }
}
