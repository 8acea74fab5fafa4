package io.warpgauge.internal.jmh;

import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.figures.ProgramNames;
import io.warpgauge.internal.sensors.WindowSums;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowSink;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sums an iteration's events as they arrive, and keeps none of them. It is read after its window has closed. */
final class IterationTotals implements RowSink {
    private static final int MOST_INTERVALS = 1 << 19;
    private static final int MOST_SHAPES = 1 << 12;

    private record Launch(int device, LaunchShape shape) {}

    private final List<DeviceFacts> devices;
    private final Map<Launch, Measured<Occupancy>> occupancies = new HashMap<>();
    private final Map<Integer, WindowSums> sensors = new HashMap<>();
    private long windowStartNanos = System.nanoTime();
    private double occupancyTimesNanos;
    private boolean occupancyKnown = true;

    final Map<Integer, BusyTime> busy = new TreeMap<>();
    private final Map<String, long[]> nanosByKernel = new HashMap<>();
    final Set<Long> kernelContexts = new HashSet<>();
    long firstWorkStartNanos = Long.MAX_VALUE;
    long launches;
    long kernelNanos;
    long copiedBytes;

    /** Those of the copies that have a bandwidth. */
    long commandBytes;

    long commandNanos;
    long unfinished;
    long work;
    long synchronizations;
    long grownBytes;

    /** Why the copies' bytes don't add up to all that moved, if they don't. */
    Optional<String> unseenBytes = Optional.empty();

    IterationTotals(List<DeviceFacts> devices) {
        this.devices = devices;
    }

    synchronized void windowOpened(long nanos) {
        windowStartNanos = nanos;
        sensors.clear();
    }

    @Override
    public synchronized void accept(Row row) {
        int device = (int) row.get(Column.DEVICE);
        if (row.kind() == RowKind.SAMPLE) {
            sensorsOf(device).add(row);
        }
        if (row.kind() == RowKind.SYNCHRONIZATION && !row.is(Column.WAIT, SynchronizationEvent.Kind.STREAM_WAIT)) {
            synchronizations++;
        } else if (row.kind() == RowKind.ALLOCATION || row.kind() == RowKind.FREE) {
            grownBytes += (row.kind() == RowKind.FREE ? -1 : 1) * Math.max(0, row.get(Column.BYTES));
        }
        if (!row.kind().isDeviceWork()) {
            return;
        }
        work++;
        BusyTime union = busy.computeIfAbsent(device, id -> new BusyTime(MOST_INTERVALS));
        long nanos = row.isTimed() ? row.nanos() : 0;
        if (row.isTimed()) {
            union.add(row.get(Column.START), row.get(Column.END));
            firstWorkStartNanos = Math.min(firstWorkStartNanos, row.get(Column.START));
        } else if (!row.has(Column.METHOD)) {
            unfinished++;
        }
        if (row.kind() == RowKind.KERNEL) {
            launches++;
            kernelContexts.add(row.get(Column.CONTEXT));
            kernelNanos += nanos;
            nanosByKernel.computeIfAbsent(row.name(), name -> new long[1])[0] += nanos;
            addOccupancy(device, row.shape(), nanos);
        } else if (row.kind() == RowKind.COPY) {
            copiedBytes += Math.max(0, row.get(Column.BYTES));
            if (!row.has(Column.METHOD)) {
                commandBytes += Math.max(0, row.get(Column.BYTES));
                commandNanos += nanos;
            }
            if (!row.has(Column.BYTES)) {
                unseenBytes = Optional.of("a copy has no recorded size");
            }
        }
    }

    private void addOccupancy(int device, @Nullable LaunchShape shape, long nanos) {
        if (shape == null || device < 0 || device >= devices.size()) {
            occupancyKnown = false;
            return;
        }
        if (occupancies.size() > MOST_SHAPES) {
            occupancies.clear();
        }
        Measured<Occupancy> occupancy = occupancies.computeIfAbsent(
                new Launch(device, shape), launch -> Occupancy.onDevice(devices.get(device), shape));
        if (occupancy.isPresent()) {
            occupancyTimesNanos += occupancy.get().percent() * nanos;
        } else {
            occupancyKnown = false;
        }
    }

    /** Returns each kernel's time, by the name that a profile would give it. */
    Map<String, Long> nanosByKernel() {
        Map<String, String> shortest = ProgramNames.shortened(nanosByKernel.keySet());
        Map<String, Long> named = new HashMap<>();
        nanosByKernel.forEach((name, nanos) -> named.put(shortest.getOrDefault(name, name), nanos[0]));
        return named;
    }

    /** Returns theoretical occupancy, weighted by each launch's time. */
    OptionalDouble occupancyPercent() {
        return occupancyKnown && kernelNanos > 0
                ? OptionalDouble.of(occupancyTimesNanos / kernelNanos)
                : OptionalDouble.empty();
    }

    synchronized WindowSums sensorsOf(int device) {
        return sensors.computeIfAbsent(device, id -> new WindowSums(Intervals.of(windowStartNanos, Long.MAX_VALUE)));
    }
}
