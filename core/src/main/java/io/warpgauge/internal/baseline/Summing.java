package io.warpgauge.internal.baseline;

import io.warpgauge.CopyDirection;
import io.warpgauge.LaunchShape;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.RangeView;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a baseline of a complete profile. */
final class Summing {
    /** The steps of GPUs' timers, and of traces that round to microseconds. */
    private static final List<Long> TICKS = List.of(1024L, 1000L, 32L);

    private static final int MOST_RANGES = 20;

    private record Group(String name, String shape) {}

    private final ProfileData data;
    private final RepeatIndex repeats;
    private final long tickNanos;
    private final double operations;

    Summing(ProfileData data) {
        this.data = data;
        repeats = new RepeatIndex(data);
        tickNanos = TICKS.stream()
                .filter(tick -> data.workTables().stream()
                        .allMatch(table -> table.rows().allMatch(row -> table.nanos(row) % tick == 0)))
                .findFirst()
                .orElse(1L);
        String stated = data.origin().environment().getOrDefault(Origin.OPERATIONS, "");
        operations = stated.matches("[1-9]\\d{0,17}(\\.\\d{1,3})?") ? Double.parseDouble(stated) : 1;
    }

    Baseline baseline() {
        Map<String, String> environment = data.origin().environment();
        Map<String, Estimate> totals = new LinkedHashMap<>(Map.of(Baseline.WHOLE, total(data)));
        for (String range : data.has(Capability.API_CALLS)
                ? RangeView.names(data).stream().limit(MOST_RANGES).sorted().toList()
                : List.<String>of()) {
            ProfileData part = RangeView.of(data, range);
            Estimate total = total(part);
            if (part.losses().isEmpty() && total.nanos() > 0) {
                totals.put("range " + range, total);
            }
        }
        return new Baseline(
                data.origin().name(),
                DeviceWork.gpuNames(data),
                driver(environment),
                environment.getOrDefault("detail", ""),
                tickNanos,
                environment.containsKey(Origin.OPERATIONS),
                kernels(),
                totals,
                counts(),
                Stream.of(
                                data.losses().stream().map(Loss::describe),
                                Caveats.unseenCopies(data).stream(),
                                Caveats.conditions(data).stream())
                        .flatMap(lines -> lines)
                        .toList(),
                !data.losses().isEmpty());
    }

    private static String driver(Map<String, String> environment) {
        String cuda = environment.get("cudaDriver");
        String module = environment.getOrDefault("driver", "unknown");
        return cuda == null ? "" : (module.equals("unknown") ? "" : module + " for ") + "CUDA " + cuda;
    }

    private List<Baseline.Kernel> kernels() {
        Table table = data.table(RowKind.KERNEL);
        List<Baseline.Kernel> kernels = new ArrayList<>();
        groups(table).forEach((group, rows) -> {
            long[] launches = repeats.newSums();
            long[] nanos = repeats.newSums();
            for (int row : rows) {
                launches[repeats.of(table, row)]++;
                nanos[repeats.of(table, row)] += table.nanos(row);
            }
            kernels.add(new Baseline.Kernel(
                    group.name(),
                    group.shape(),
                    repeats.median(launches) / operations,
                    repeats.mean(nanos) / operations,
                    Estimate.typical(nanosOf(table, rows), tickNanos)));
        });
        return kernels;
    }

    /** With repeats, their own spread gives the error. Without, that of each kind of work adds up. */
    private Estimate total(ProfileData part) {
        if (!repeats.hasRepeats()) {
            return Estimate.sumOf(part.workTables().stream()
                            .flatMap(table -> groups(table).values().stream()
                                    .map(rows -> Estimate.sum(nanosOf(table, rows), tickNanos)))
                            .toList())
                    .times(1 / operations);
        }
        long[] sums = repeats.newSums();
        part.workTables()
                .forEach(table -> counted(table).forEach(row -> sums[repeats.of(table, row)] += table.nanos(row)));
        return Estimate.sumOf(repeats.bySeries(sums)
                .map(values -> Estimate.typical(values, tickNanos))
                .toList());
    }

    private Map<String, Double> counts() {
        Map<String, long[]> sums = new TreeMap<>();
        Table copies = data.table(RowKind.COPY);
        for (CopyDirection direction : CopyDirection.values()) {
            String words = direction == CopyDirection.UNKNOWN
                    ? ""
                    : Units.words(direction).replace(' ', '-') + " ";
            IntPredicate fits = row -> copies.constant(row, Column.DIRECTION, CopyDirection.UNKNOWN) == direction;
            sums.put(
                    words + "copies",
                    sum(copies, row -> fits.test(row) ? Math.max(1, copies.get(row, Column.COUNT)) : 0));
            sums.put(
                    words + "bytes",
                    sum(copies, row -> fits.test(row) ? Math.max(0, copies.get(row, Column.BYTES)) : 0));
        }
        sums.put("memsets", sum(data.table(RowKind.MEMSET), row -> 1));
        sums.put("whole graphs", sum(data.table(RowKind.GRAPH), row -> 1));
        Map<String, Double> counts = new TreeMap<>();
        sums.forEach((what, each) -> counts.put(what, repeats.median(each) / operations));
        counts.values().removeIf(count -> count == 0);
        // This one is there even at zero, since a recording may lack it altogether.
        if (data.has(Capability.SYNCHRONIZATIONS)) {
            Table waits = data.table(RowKind.SYNCHRONIZATION);
            counts.put(
                    Baseline.SYNCHRONIZATIONS,
                    repeats.median(sum(
                                    waits,
                                    row -> waits.is(row, Column.WAIT, SynchronizationEvent.Kind.STREAM_WAIT) ? 0 : 1))
                            / operations);
        }
        return counts;
    }

    private long[] sum(Table table, IntToLongFunction amount) {
        long[] sums = repeats.newSums();
        counted(table).forEach(row -> sums[repeats.of(table, row)] += amount.applyAsLong(row));
        return sums;
    }

    /** Kernels go by name, grid and block, which a new compiler doesn't change. Copies go by direction and size. */
    private Map<Group, List<Integer>> groups(Table table) {
        Map<LaunchShape, String> shapes = table.shapes().stream()
                .collect(Collectors.toMap(
                        shape -> shape,
                        shape -> "grid " + dimensions(shape.grid()) + ", block " + dimensions(shape.block())));
        Map<Group, List<Integer>> groups = counted(table)
                .boxed()
                .collect(Collectors.groupingBy(row -> table.kind() == RowKind.KERNEL
                        ? new Group(table.name(row), shapes.getOrDefault(table.shape(row), "unknown shape"))
                        : new Group("", table.get(row, Column.DIRECTION) + " " + table.get(row, Column.BYTES))));
        Map<Group, List<Integer>> sorted =
                new TreeMap<>(Comparator.comparing(Group::name).thenComparing(Group::shape));
        sorted.putAll(groups);
        return sorted;
    }

    private IntStream counted(Table table) {
        return table.rows().filter(row -> repeats.of(table, row) >= 0);
    }

    private static long[] nanosOf(Table table, List<Integer> rows) {
        return rows.stream().mapToLong(table::nanos).toArray();
    }

    private static String dimensions(List<Integer> xyz) {
        return xyz.stream().map(String::valueOf).collect(Collectors.joining("x"));
    }
}
