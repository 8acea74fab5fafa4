package io.warpgauge.internal.ncu;

import io.warpgauge.LaunchShape;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.imports.Imported;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a profile of an export's launches. They have durations and no start, so they are laid end to end. */
final class Launches {
    private static final String KERNELS_ONLY = "Nsight Compute records only kernels";
    private static final Pattern DIMENSIONS = Pattern.compile("\\(\\s*(\\d{1,10}),\\s*(\\d{1,10}),\\s*(\\d{1,10})\\)");
    private static final double LONGEST_NANOS = 1e15;

    private final Table kernels = new Table(RowKind.KERNEL);
    private final Table counters = new Table(RowKind.COUNTER);
    private final Devices devices = new Devices();
    private final Row row = new Row();
    private String complaint;
    private long endNanos;
    private boolean anyTimed;

    Launches(String complaint) {
        this.complaint = complaint;
    }

    void complain(String line) {
        complaint = complaint.isEmpty() ? line : complaint;
    }

    void add(Launch launch, Values metrics) throws IOException {
        if (launch.kernel.isBlank()) {
            throw new IOException("launch " + launch.id + " has no kernel name");
        }
        int device = devices.of(launch, metrics);
        double nanos = metrics.get(Metric.DURATION.id());
        long number = kernels.size();
        row.reset(RowKind.KERNEL)
                .name(launch.kernel)
                .shape(shape(launch, metrics))
                .set(Column.DEVICE, device)
                .set(Column.CORRELATION, number)
                .set(Column.CONTEXT, whole(launch.context))
                .set(Column.STREAM, whole(launch.stream));
        if (nanos > 0 && nanos < LONGEST_NANOS) {
            row.span(endNanos, endNanos + Math.round(nanos));
            endNanos += Math.round(nanos);
            anyTimed = true;
        }
        kernels.add(row);
        counters.addAll(metrics.rows(device, number));
    }

    static long whole(String text) {
        return !text.isEmpty() && text.length() < 10 && text.chars().allMatch(digit -> digit >= '0' && digit <= '9')
                ? Long.parseLong(text)
                : Row.ABSENT;
    }

    private static @Nullable LaunchShape shape(Launch launch, Values metrics) {
        ToLongFunction<String> number =
                name -> Double.isFinite(metrics.get(name)) ? Math.round(metrics.get(name)) : Row.ABSENT;
        return Imported.shape(
                dimensions(launch.grid, number.applyAsLong(Metric.BLOCKS.id())),
                dimensions(launch.block, number.applyAsLong(Metric.BLOCK_THREADS.id())),
                number.applyAsLong(Field.REGISTERS),
                number.applyAsLong(Field.STATIC_SHARED),
                number.applyAsLong(Field.DYNAMIC_SHARED),
                false);
    }

    /** Older exports give only the product. */
    private static long[] dimensions(String text, long product) {
        Matcher three = DIMENSIONS.matcher(text);
        return three.matches()
                ? IntStream.rangeClosed(1, 3)
                        .mapToLong(group -> Long.parseLong(three.group(group)))
                        .toArray()
                : new long[] {product, 1, 1};
    }

    ProfileData profile(String name) throws IOException {
        if (kernels.size() == 0) {
            throw new IOException("its table has no launch" + (complaint.isEmpty() ? "" : ". It says: " + complaint));
        }
        Map<Capability, String> missing = new EnumMap<>(Capability.class);
        List.of(
                        Capability.TRANSFERS,
                        Capability.API_CALLS,
                        Capability.SYNCHRONIZATIONS,
                        Capability.ALLOCATIONS,
                        Capability.FIRST_USE,
                        Capability.TELEMETRY,
                        Capability.JVM_PAUSES)
                .forEach(capability -> missing.put(capability, KERNELS_ONLY));
        missing.put(Capability.TIMELINE, "Nsight Compute replays each kernel by itself, and records no timeline");
        if (!anyTimed) {
            missing.put(Capability.TIMING, "the export has no value of " + Metric.DURATION.id());
        }
        return new ProfileData(
                new Origin(name, Origin.NSIGHT_COMPUTE, false, 0, Map.of()),
                devices.all(),
                Intervals.of(0, endNanos),
                Map.of(RowKind.KERNEL, kernels, RowKind.COUNTER, counters),
                missing,
                complaint.isEmpty()
                        ? List.of()
                        : List.of(Loss.unknown("Nsight Compute may have missed launches, as it says: " + complaint)),
                ClockFit.EXACT);
    }
}
