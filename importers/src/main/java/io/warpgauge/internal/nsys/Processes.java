package io.warpgauge.internal.nsys;

import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Row;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The processes of an export, which each number their devices, streams and calls by themselves. */
final class Processes {
    private static final int ID_BITS = 24;
    private static final long ID_MASK = (1L << ID_BITS) - 1;

    private record Ordinal(long pid, long cudaId) {}

    private final Map<Long, Long> places = new HashMap<>();
    private final Devices gpus;
    private final Map<Ordinal, Long> gpuByProcessOrdinal = new HashMap<>();
    private final Map<Integer, DeviceFacts> used = new TreeMap<>();
    private final boolean several;

    Processes(Database database) throws SQLException, IOException {
        gpus = new Devices(database);
        database.forEach(
                "TARGET_INFO_CUDA_DEVICE",
                row -> gpuByProcessOrdinal.put(
                        new Ordinal(row.number("pid"), row.number("cudaId")), row.number("gpuId")));
        several = gpuByProcessOrdinal.keySet().stream()
                        .map(Ordinal::pid)
                        .distinct()
                        .count()
                > 1;
    }

    /** Returns the process of a row, which its global id has above the thread. */
    static long of(Database.Fields row) throws SQLException {
        long id = row.number("globalPid") == Row.ABSENT ? row.number("globalTid") : row.number("globalPid");
        return id == Row.ABSENT ? Row.ABSENT : id >> ID_BITS;
    }

    static long pid(long process) {
        return process & ID_MASK;
    }

    static long thread(long globalTid) {
        return globalTid == Row.ABSENT ? Row.ABSENT : globalTid & ID_MASK;
    }

    /** Returns a 32-bit id with the process's place above it, so that two processes' ids differ. The first's stay as they are. */
    long id(Database.Fields row, String column) throws SQLException {
        long id = row.number(column);
        return id < 0 || id >= 0xFFFF_FFFFL ? Row.ABSENT : placeOf(row) << Integer.SIZE | id;
    }

    /** Returns an address with the process's place in its top byte, which addresses leave unused. */
    long address(Database.Fields row) throws SQLException {
        return row.number("address") ^ (placeOf(row) << (Long.SIZE - Byte.SIZE));
    }

    private long placeOf(Database.Fields row) throws SQLException {
        return of(row) == Row.ABSENT ? 0 : places.computeIfAbsent(of(row), key -> (long) places.size());
    }

    /** Returns the CUDA ordinal or, with several processes, the machine's number for the GPU. */
    int device(Database.Fields row) throws SQLException, IOException {
        long ordinal = row.number("deviceId");
        long gpu = gpuByProcessOrdinal.getOrDefault(new Ordinal(of(row) & ID_MASK, ordinal), gpus.gpuOf(ordinal));
        long id = several ? gpu : ordinal;
        if (id < 0 || id > Integer.MAX_VALUE) {
            throw new IOException("one of its GPU events names no device");
        }
        DeviceFacts facts = gpus.describe(gpu, ordinal);
        if (facts != null) {
            used.computeIfAbsent((int) id, key -> new DeviceFacts(key, facts.name(), facts.uuid(), facts.facts()));
        }
        return (int) id;
    }

    /** Returns the devices that the rows so far have named. */
    List<DeviceFacts> devices() {
        return List.copyOf(used.values());
    }
}
