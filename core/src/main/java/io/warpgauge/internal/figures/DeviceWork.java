package io.warpgauge.internal.figures;

import io.warpgauge.Measured;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Figures over a profile's kernels, copies and memsets. */
public final class DeviceWork {
    private DeviceWork() {}

    public static long count(ProfileData data) {
        return data.workTables().stream().mapToLong(Table::size).sum();
    }

    /** Returns whether a recording has device work or allocations, or may have lost some. */
    public static boolean showsUse(ProfileData data) {
        return count(data) > 0
                || data.table(RowKind.ALLOCATION).size() > 0
                || !data.losses().isEmpty();
    }

    /** Under counters, or on a device with no timer, work that has no times isn't a fault. */
    public static long unfinished(ProfileData data) {
        return !data.has(Capability.TIMING)
                ? 0
                : data.workTables().stream().mapToLong(DeviceWork::unfinished).sum();
    }

    /** An explanation also rests on the times of calls. Only an imported trace can lack those. */
    public static long unfinishedWithCalls(ProfileData data) {
        boolean imported = !data.origin().source().equals(Origin.LIVE);
        return unfinished(data) + (imported ? unfinished(data.table(RowKind.API_CALL)) : 0);
    }

    public static long unfinished(Table table) {
        return table.rows().filter(table::isUnfinished).count();
    }

    /** Returns the devices that did work, in order. */
    public static List<Integer> deviceIds(ProfileData data) {
        Set<Integer> ids = new TreeSet<>();
        for (Table table : data.workTables()) {
            for (int row = 0; row < table.size(); row++) {
                if (row == 0 || table.device(row) != table.device(row - 1)) {
                    ids.add(table.device(row));
                }
            }
        }
        return List.copyOf(ids);
    }

    public static Measured<Long> busyNanos(ProfileData data, int deviceId) {
        return data.require(Capability.TIMELINE).flatMap(present -> {
            Intervals.Builder busy = new Intervals.Builder();
            data.workTables()
                    .forEach(table -> busy.add(table, table.rows().filter(row -> table.device(row) == deviceId)));
            if (busy.size() > 0) {
                return Measured.of(busy.build().totalNanos());
            }
            if (deviceIds(data).contains(deviceId)) {
                return Measured.absent("no work on device " + deviceId + " has a recorded duration");
            }
            return data.devices().stream().anyMatch(device -> device.id() == deviceId)
                    ? Measured.of(0L)
                    : Measured.absent("there is no device " + deviceId);
        });
    }

    public static Measured<Double> idlePercent(long busyNanos, long windowNanos) {
        return windowNanos <= 0
                ? Measured.absent("the window has no length")
                : Measured.of(100.0 * (windowNanos - busyNanos) / windowNanos);
    }

    /** Returns the least busy of the devices that did work. */
    public static Measured<Integer> idlestDevice(ProfileData data) {
        return deviceIds(data).stream()
                .min(Comparator.comparingLong(id -> busyNanos(data, id).orElse(0L)))
                .map(Measured::of)
                .orElseGet(() -> Measured.absent("no device did any work"));
    }

    public static Measured<Long> kernelNanos(ProfileData data) {
        Table kernels = data.table(RowKind.KERNEL);
        return totalNanos(kernels, kernels.rows().toArray());
    }

    public static Measured<Long> totalNanos(Table table, int[] rows) {
        if (rows.length > 0 && Arrays.stream(rows).noneMatch(table::isTimed)) {
            return Measured.absent("none of the " + table.kind().key() + " has a recorded duration");
        }
        return Measured.of(Arrays.stream(rows)
                .filter(table::isTimed)
                .mapToLong(table::nanos)
                .sum());
    }

    /** Every node of one graph launch has the correlation id of the call that launched it. */
    public static long graphLaunches(ProfileData data) {
        Set<Long> launches = new HashSet<>();
        for (Table table : data.workTables()) {
            table.rows()
                    .filter(row -> table.has(row, Column.GRAPH))
                    .forEach(row -> launches.add(table.correlation(row)));
        }
        if (launches.isEmpty()) {
            Table calls = data.table(RowKind.API_CALL);
            calls.rows()
                    .filter(row -> CallKind.of(calls, row) == CallKind.GRAPH_LAUNCH)
                    .forEach(row -> launches.add(calls.correlation(row)));
        }
        return launches.size();
    }

    /** Returns the models of the devices that did work. */
    public static String gpuNames(ProfileData data) {
        return gpuNames(deviceIds(data).stream().map(data::device));
    }

    public static String gpuNames(Stream<DeviceFacts> devices) {
        return devices.map(device -> device.name().isEmpty() ? "unknown GPU" : device.name())
                .distinct()
                .sorted()
                .collect(Collectors.joining(" + "));
    }

    /** Returns the time for which any device was working. */
    public static Measured<Long> busyNanos(ProfileData data) {
        Intervals busy = Intervals.of(data.workTables());
        return busy.isEmpty() && count(data) > 0
                ? data.require(Capability.TIMING).flatMap(timed -> Measured.absent("no work has a recorded duration"))
                : data.given(Capability.TIMELINE, busy::totalNanos);
    }
}
