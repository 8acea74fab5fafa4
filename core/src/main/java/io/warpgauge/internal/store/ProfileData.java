package io.warpgauge.internal.store;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * All that a profile holds.
 *
 * @param window the time that counts, which has holes where the harness was flushing
 * @param missing what wasn't recorded, and why
 */
public record ProfileData(
        Origin origin,
        List<DeviceFacts> devices,
        Intervals window,
        Map<RowKind, Table> tables,
        Map<Capability, String> missing,
        List<Loss> losses,
        ClockFit clock) {
    private static final Map<RowKind, Table> EMPTY_TABLES = new EnumMap<>(RowKind.class);

    static {
        for (RowKind kind : RowKind.values()) {
            EMPTY_TABLES.put(kind, new Table(kind));
        }
    }

    public ProfileData {
        Map<RowKind, Table> all = new EnumMap<>(EMPTY_TABLES);
        all.putAll(tables);
        tables = Collections.unmodifiableMap(all);
        devices = List.copyOf(devices);
        missing = Collections.unmodifiableMap(new TreeMap<>(missing));
        losses = Loss.merge(losses);
    }

    /** Returns a profile of nothing, whose every figure is absent for the reason. */
    public static ProfileData unavailable(Origin origin, String reason) {
        return new ProfileData(
                origin,
                List.of(),
                Intervals.EMPTY,
                Map.of(),
                Map.of(Capability.DEVICE_WORK, reason),
                List.of(),
                ClockFit.EXACT);
    }

    public Table table(RowKind kind) {
        return requireNonNull(tables.get(kind));
    }

    public List<Table> workTables() {
        return workTables(tables);
    }

    public static List<Table> workTables(Map<RowKind, Table> tables) {
        List<Table> work = new ArrayList<>();
        for (Table table : tables.values()) {
            if (table.kind().isDeviceWork()) {
                work.add(table);
            }
        }
        return work;
    }

    public DeviceFacts device(int id) {
        return devices.stream()
                .filter(device -> device.id() == id)
                .findFirst()
                .orElseGet(() -> DeviceFacts.unknown(id));
    }

    public boolean has(Capability capability) {
        return require(capability).isPresent();
    }

    public Measured<Capability> require(Capability capability) {
        String reason = missing.getOrDefault(Capability.DEVICE_WORK, missing.get(capability));
        if (reason == null && capability == Capability.TIMELINE) {
            reason = missing.get(Capability.TIMING);
        }
        return reason == null ? Measured.of(capability) : Measured.absent(reason);
    }

    /** Computes a figure if the recording has what it needs. */
    public <T> Measured<T> given(Capability capability, Supplier<T> figure) {
        return require(capability).map(present -> figure.get());
    }

    public ProfileData withEvents(Intervals newWindow, Map<RowKind, Table> newTables, List<Loss> newLosses) {
        return new ProfileData(origin, devices, newWindow, newTables, missing, newLosses, clock);
    }

    public ProfileData withOrigin(Origin newOrigin) {
        return new ProfileData(newOrigin, devices, window, tables, missing, losses, clock);
    }
}
