package io.warpgauge.internal.figures;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.CopyMethod;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One device's part of a profile. */
public final class DeviceView {
    private DeviceView() {}

    public static ProfileData of(ProfileData data, int deviceId) {
        if (!data.has(Capability.DEVICE_WORK)) {
            return data;
        }
        Set<Integer> known = new TreeSet<>(DeviceWork.deviceIds(data));
        data.devices().forEach(device -> known.add(device.id()));
        if (!known.contains(deviceId)) {
            throw new NoSuchElementException("There is no device " + deviceId + ". The profile has "
                    + known.stream().map(id -> data.device(id).label()).collect(Collectors.joining(", ")) + ".");
        }
        Set<Long> otherContexts = new HashSet<>();
        for (Table table : data.workTables()) {
            table.rows()
                    .filter(row -> table.device(row) != deviceId && table.has(row, Column.CONTEXT))
                    .forEach(row -> otherContexts.add(table.get(row, Column.CONTEXT)));
        }
        // A host event stays unless it is known to concern another device, so that no budget is met by omission.
        Map<RowKind, Table> tables = new EnumMap<>(RowKind.class);
        data.tables()
                .forEach((kind, table) -> tables.put(
                        kind,
                        table.select(table.rows()
                                .filter(row -> table.has(row, Column.DEVICE)
                                        ? table.device(row) == deviceId
                                        : !otherContexts.contains(table.get(row, Column.CONTEXT))))));
        tables.put(RowKind.COPY, withSharedContent(data, requireNonNull(tables.get(RowKind.COPY)), deviceId));
        return data.withEvents(data.window(), tables, data.losses());
    }

    /** A buffer that several devices share has no device, and the content that it was made with may have gone to any. */
    private static Table withSharedContent(ProfileData data, Table own, int deviceId) {
        Table allocations = data.table(RowKind.ALLOCATION);
        Set<Long> shared = allocations
                .rows()
                .filter(row -> !allocations.has(row, Column.DEVICE))
                .mapToObj(allocations::correlation)
                .collect(Collectors.toSet());
        Table copies = data.table(RowKind.COPY);
        copies.rows()
                .filter(row -> copies.is(row, Column.METHOD, CopyMethod.CREATION)
                        && copies.device(row) != deviceId
                        && shared.contains(copies.correlation(row)))
                .forEach(row -> own.add(copies.load(row, new Row()).set(Column.DEVICE, deviceId)));
        return own;
    }
}
