package io.warpgauge.internal.store;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts parts of recordings together, which may come from several processes and machines. Each process's ids are moved
 * apart from the others', each machine's times to one clock, and each GPU gets one id, by its UUID.
 */
public final class Joiner {
    private static final List<Column> OWN_IDS = List.of(
            Column.CORRELATION, Column.RECORDED_BY, Column.CONTEXT, Column.THREAD, Column.OPENED_BY, Column.GRAPH);
    /** With a process's number after it, the key in the whole's environment of that process's name. */
    private static final String PROCESS = "process.";

    private static final int ID_BITS = 32;
    private static final int ADDRESS_BITS = 48;

    private final RowSink sink;
    private final List<DeviceFacts> devices;
    private final Map<String, Long> processes = new HashMap<>();
    private final Map<Capability, String> missing = new EnumMap<>(Capability.class);
    private Intervals.Builder window = new Intervals.Builder();
    private List<Loss> losses = List.of();
    private ClockFit clock = ClockFit.EXACT;
    private @Nullable Origin first;

    /** The first process to be added keeps its ids and its clock. */
    public Joiner(RowSink sink) {
        this.sink = sink;
        devices = new ArrayList<>();
    }

    /** Adds to a sink that has this process's own events, which keep their ids and their clock. */
    public Joiner(RowSink sink, Origin own, List<DeviceFacts> ownDevices) {
        this(sink);
        first = own;
        devices.addAll(ownDevices);
        processes.put("", 0L);
    }

    public void add(String process, ProfileData part) {
        if (!part.has(Capability.DEVICE_WORK)) {
            lose(Loss.unknown(part.origin().name() + " was not recorded, as "
                    + part.require(Capability.DEVICE_WORK).reason()));
            return;
        }
        Origin base = Objects.requireNonNullElse(first, part.origin());
        first = base;
        long number = processes.computeIfAbsent(process, unused -> (long) processes.size());
        long shiftNanos = part.origin().epochOffsetNanos() - base.epochOffsetNanos();
        Map<Long, Long> ids = new HashMap<>();
        part.devices().forEach(device -> ids.put((long) device.id(), (long) idOf(device)));
        Row row = new Row();
        for (Table table : part.tables().values()) {
            for (int i = 0; i < table.size(); i++) {
                table.load(i, row);
                row.set(Column.DEVICE, ids.getOrDefault(row.get(Column.DEVICE), row.get(Column.DEVICE)));
                move(row, Column.START, shiftNanos);
                move(row, Column.END, shiftNanos);
                move(row, Column.ADDRESS, number << ADDRESS_BITS);
                OWN_IDS.forEach(column -> move(row, column, number << ID_BITS));
                sink.accept(row);
            }
        }
        for (int i = 0; i < part.window().size(); i++) {
            window.add(part.window().start(i) + shiftNanos, part.window().end(i) + shiftNanos);
        }
        if (Integer.bitCount(window.size()) == 1) {
            window = new Intervals.Builder().add(window.build());
        }
        part.missing().forEach(missing::putIfAbsent);
        part.losses().forEach(this::lose);
        clock = clock.then(part.clock());
    }

    /** Returns the names of the processes that a profile was joined from, by number. A profile of one has none. */
    public static List<String> processesOf(Origin whole) {
        List<String> names = new ArrayList<>();
        while (whole.environment().containsKey(PROCESS + names.size())) {
            names.add(whole.environment().get(PROCESS + names.size()));
        }
        return names;
    }

    /** Returns the number of the process that a correlation id, context or thread is from, in a joined profile or an export of several. */
    public static long processOf(long id) {
        return id >> ID_BITS;
    }

    private static void move(Row row, Column column, long by) {
        if (row.has(column)) {
            row.set(column, row.get(column) + by);
        }
    }

    private int idOf(DeviceFacts device) {
        for (DeviceFacts known : devices) {
            if (known.uuid().equals(device.uuid())) {
                return known.id();
            }
        }
        int free = devices.stream().mapToInt(DeviceFacts::id).max().orElse(-1) + 1;
        devices.add(new DeviceFacts(Math.max(free, device.id()), device.name(), device.uuid(), device.facts()));
        return Math.max(free, device.id());
    }

    public void lose(Loss loss) {
        losses = Loss.merge(Stream.concat(losses.stream(), Stream.of(loss)).toList());
    }

    /** Returns the losses since the last call. */
    public List<Loss> takeLosses() {
        List<Loss> taken = losses;
        losses = List.of();
        return taken;
    }

    public List<DeviceFacts> devices() {
        return List.copyOf(devices);
    }

    public Map<Capability, String> missing() {
        return Map.copyOf(missing);
    }

    /** Returns the whole, given the tables that the sink has made of it. If no part was recorded, nor was the whole. */
    public ProfileData whole(Origin otherwise, Map<RowKind, Table> tables) {
        if (first == null) {
            return ProfileData.unavailable(
                    otherwise,
                    losses.isEmpty() ? "nothing was recorded" : losses.get(0).cause());
        }
        Map<String, String> environment = new HashMap<>(first.environment());
        environment.putAll(otherwise.environment());
        if (processes.size() > 1) {
            processes.forEach((name, number) -> environment.put(PROCESS + number, name));
        }
        return new ProfileData(
                new Origin(
                        otherwise.name(),
                        Origin.LIVE,
                        otherwise.required() || first.required(),
                        first.epochOffsetNanos(),
                        environment),
                devices,
                window.build().plus(Intervals.of(ProfileData.workTables(tables))),
                tables,
                missing,
                losses,
                clock);
    }
}
