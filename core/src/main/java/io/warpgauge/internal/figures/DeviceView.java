package io.warpgauge.internal.figures;

import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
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
        return data.withEvents(data.window(), tables, data.losses());
    }
}
