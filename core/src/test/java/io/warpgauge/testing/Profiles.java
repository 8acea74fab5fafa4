package io.warpgauge.testing;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.LaunchShape;
import io.warpgauge.internal.figures.CudaCalls;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.store.Table;
import io.warpgauge.telemetry.Sensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Builds made-up profiles for tests. Each event gets the next correlation id. */
public final class Profiles {
    /** Has 75% occupancy on compute capability 9.0. */
    public static final LaunchShape SHAPE = LaunchShape.ofBlock(256).withRegistersPerThread(33);

    public static final long MS = 1_000_000;

    private final RowStore rows = new RowStore();
    private final Map<Capability, String> missing = new EnumMap<>(Capability.class);
    private final List<Loss> losses = new ArrayList<>();
    private final long windowNanos;
    private ClockFit clock = ClockFit.EXACT;
    private boolean required;
    private int device;
    private long correlation;

    private Profiles(long windowNanos) {
        this.windowNanos = windowNanos;
    }

    public static Profiles window(long nanos) {
        return new Profiles(nanos);
    }

    /** Returns the profile that the assertions' Javadoc describes. */
    public static Profiles example() {
        return window(10 * MS)
                .kernel("saxpy", 0, MS)
                .kernel("saxpy", MS, 3 * MS)
                .kernel("saxpy", 4 * MS, 7 * MS)
                .copy(CopyDirection.HOST_TO_DEVICE, 1000, 0, 1000)
                .call("cuCtxSynchronize", 1, 8 * MS, 9 * MS)
                .allocate(0x1000, 256, 5);
    }

    /** Returns a device with 10 SMs and a peak of 10 GB/s. */
    public static DeviceFacts device(int id) {
        return new DeviceFacts(
                id,
                "Made-up GPU",
                "GPU-made-up-" + id,
                Map.of(
                        DeviceFact.COMPUTE_MAJOR,
                        9L,
                        DeviceFact.COMPUTE_MINOR,
                        0L,
                        DeviceFact.SM_COUNT,
                        10L,
                        DeviceFact.MEMORY_KILOHERTZ,
                        1_000_000L,
                        DeviceFact.MEMORY_BUS_BITS,
                        40L));
    }

    /** Puts the following events on a device. */
    public Profiles on(int id) {
        device = id;
        return this;
    }

    public Profiles add(RowKind kind, Consumer<Row> fill) {
        Row row = new Row()
                .reset(kind)
                .set(Column.DEVICE, device)
                .set(Column.CONTEXT, device + 1)
                .set(Column.CORRELATION, ++correlation);
        fill.accept(row);
        rows.accept(row);
        return this;
    }

    public Profiles kernel(String name, long start, long end) {
        return kernel(name, start, end, SHAPE);
    }

    public Profiles kernel(String name, long start, long end, LaunchShape shape) {
        return add(RowKind.KERNEL, row -> row.span(start, end).name(name).shape(shape));
    }

    public Profiles unfinishedKernel(String name) {
        return kernel(name, Row.ABSENT, Row.ABSENT);
    }

    public Profiles copy(CopyDirection direction, long bytes, long start, long end) {
        return add(
                RowKind.COPY,
                row -> row.span(start, end).set(Column.DIRECTION, direction).set(Column.BYTES, bytes));
    }

    public Profiles call(String name, long thread, long start, long end) {
        return add(
                RowKind.API_CALL,
                row -> CudaCalls.named(row, name).span(start, end).set(Column.THREAD, thread));
    }

    /** Gives the next event the correlation id of the last. */
    public Profiles causing() {
        correlation--;
        return this;
    }

    public Profiles allocate(long address, long bytes, long at) {
        return add(
                RowKind.ALLOCATION,
                row -> row.set(Column.START, at).set(Column.ADDRESS, address).set(Column.BYTES, bytes));
    }

    public Profiles free(long address, long at) {
        return add(RowKind.FREE, row -> row.set(Column.START, at).set(Column.ADDRESS, address));
    }

    public Profiles range(String name, long thread, long start, long end) {
        return add(RowKind.RANGE, row -> row.span(start, end).name(name).set(Column.THREAD, thread));
    }

    public Profiles sample(long at, Map<Sensor, Long> readings) {
        return add(RowKind.SAMPLE, row -> {
            row.set(Column.START, at);
            readings.forEach((sensor, value) -> row.set(Sensors.column(sensor), value));
        });
    }

    /** Gives the last kernel these counters. */
    public Profiles counters(Map<String, Double> values) {
        values.forEach((metric, value) -> causing()
                .add(
                        RowKind.COUNTER,
                        row -> row.name(metric)
                                .setReal(Column.VALUE, value)
                                .set(Column.COUNT, 1)
                                .set(Column.COUNTED_RANGE, correlation)));
        return this;
    }

    /** Adds one kept repeat of a series. */
    public Profiles repeat(String series, long start, long end, Runnable events) {
        return around(RowKind.REPEAT, series, start, end, events);
    }

    /** Adds one call of repeat, whose events outside its kept repeats are its warm-ups. */
    public Profiles repeating(long start, long end, Runnable events) {
        return around(RowKind.REPEATING, "", start, end, events);
    }

    private Profiles around(RowKind kind, String name, long start, long end, Runnable events) {
        long first = correlation + 1;
        events.run();
        long last = correlation;
        return add(
                kind,
                row -> row.name(name)
                        .span(start, end)
                        .set(Column.FIRST_CALL, first)
                        .set(Column.LAST_CALL, last));
    }

    public Profiles lacking(Capability capability, String reason) {
        missing.put(capability, reason);
        return this;
    }

    public Profiles losing(long records, String cause) {
        losses.add(new Loss(records, cause));
        return this;
    }

    public Profiles withClock(long marginNanos, String problem) {
        clock = new ClockFit(marginNanos, problem);
        return this;
    }

    public Profiles required() {
        required = true;
        return this;
    }

    public GpuProfile build() {
        Map<RowKind, Table> tables = rows.copySince(RowStore.Mark.BEGINNING);
        Synchronizations.reconcile(tables);
        Origin origin =
                new Origin("made up", Origin.LIVE, required, 1_700_000_000_000_000_000L, Map.of("detail", "full"));
        return GpuProfile.fromData(new ProfileData(
                origin, List.of(device(0), device(1)), Intervals.of(0, windowNanos), tables, missing, losses, clock));
    }

    /** Returns a profile of kernels that run one after another, with these durations. */
    public static Profiles ofDurations(Map<String, long[]> kernels) {
        Profiles profile = window(
                1 + kernels.values().stream().flatMapToLong(Arrays::stream).sum());
        long now = 0;
        for (Map.Entry<String, long[]> kernel : new TreeMap<>(kernels).entrySet()) {
            for (long nanos : kernel.getValue()) {
                profile.kernel(kernel.getKey(), now, now + nanos);
                now += nanos;
            }
        }
        return profile;
    }

    /** Returns launches of one kernel that all take the same time. */
    public static Profiles steady(String kernel, int launches, long nanos) {
        return ofDurations(
                Map.of(kernel, LongStream.generate(() -> nanos).limit(launches).toArray()));
    }

    /** Adds a kernel that these frames launched, from the outermost. The last is its call site. */
    public Profiles launchedBy(String kernel, long start, long end, String... frames) {
        long correlation = 1_000_000 + start;
        CallStack stack = Arrays.stream(frames).<CallStack>reduce(null, CallStack::new, (one, other) -> other);
        add(
                RowKind.KERNEL,
                row -> row.span(start, end).name(kernel).shape(SHAPE).set(Column.CORRELATION, correlation));
        return add(
                RowKind.CALL_SITE,
                row -> row.set(Column.CORRELATION, correlation)
                        .name(stack.frame())
                        .stack(stack));
    }
}
