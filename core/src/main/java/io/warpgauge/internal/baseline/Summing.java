package io.warpgauge.internal.baseline;

import static java.util.Objects.requireNonNull;

import io.warpgauge.LaunchShape;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Estimate;
import io.warpgauge.internal.figures.KernelResources;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.figures.RangeView;
import io.warpgauge.internal.figures.WorkNames;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a baseline of a profile. */
final class Summing {
    /** The steps of GPUs' timers, and of traces that round to microseconds. */
    private static final List<Long> TICKS = List.of(1024L, 1000L, 32L);

    private static final int MOST_RANGES = 20;
    private static final int MOST_STRETCHES = 16;

    /** Launches that spread by more than this share may be of several sizes. */
    private static final double WIDE_SPREAD = 0.05;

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
                        .allMatch(table ->
                                table.rows().filter(table::isTimed).allMatch(row -> table.nanos(row) % tick == 0)))
                .findFirst()
                .orElse(1L);
        String stated = data.origin().environment().getOrDefault(Origin.OPERATIONS, "");
        operations = stated.matches("[1-9]\\d{0,17}(\\.\\d{1,3})?") ? Double.parseDouble(stated) : 1;
    }

    CallTree.Run asRun() {
        CallTree.Share inRepeat = repeats.shares();
        return new CallTree.Run(data, (table, row) -> inRepeat.of(table, row) / operations);
    }

    Baseline baseline() {
        Baseline.Source source = source();
        Map<String, Baseline> parts = new LinkedHashMap<>();
        Table marks = data.table(RowKind.REPEAT);
        int[][] series = marks.rowsByName();
        for (int i = 0; series.length > 1 && i < series.length; i++) {
            Map<RowKind, Table> tables = new EnumMap<>(data.tables());
            tables.put(RowKind.REPEAT, marks.select(Arrays.stream(series[i])));
            parts.put(
                    "series " + (i + 1),
                    new Summing(data.withEvents(data.window(), tables, data.losses()))
                            .summed(source, Map.of(), Map.of()));
        }
        if (series.length > 0) {
            OutsideRepeats.of(data)
                    .ifPresent(outside -> parts.put(
                            Baseline.OUTSIDE, new Summing(outside).summed(source, Map.of(), TestMemory.of(data))));
        }
        return summed(source, parts, Map.of());
    }

    private Baseline summed(
            Baseline.Source source, Map<String, Baseline> parts, Map<String, Baseline.Count> moreCounts) {
        Map<String, Baseline.Count> counts = new TreeMap<>(Counts.of(data, repeats, operations));
        counts.putAll(moreCounts);
        Baseline.Total whole = total(data);
        Map<String, Baseline.Total> totals = new LinkedHashMap<>(Map.of(Baseline.WHOLE, whole));
        if (repeats.hasRepeats() || data.has(Capability.TIMELINE)) {
            totals.put(Baseline.BUSY, busy(whole.mean()));
            elapsed().ifPresent(elapsed -> totals.put(Baseline.ELAPSED, elapsed));
        }
        for (String range : data.has(Capability.API_CALLS)
                ? RangeView.names(data).stream().limit(MOST_RANGES).sorted().toList()
                : List.<String>of()) {
            ProfileData part = RangeView.of(data, range);
            Baseline.Total total = total(part);
            if (part.losses().isEmpty() && total.mean().nanos() > 0) {
                totals.put("range " + range, total);
            }
        }
        List<Baseline.Kernel> kernels = kernels();
        return new Baseline(
                source,
                repeats.fewest(),
                kernels,
                totals,
                counts,
                resources(),
                KernelCounts.of(data, repeats, kernels),
                parts,
                false);
    }

    /** A trace that doesn't give registers gives none of this. */
    private List<KernelResources> resources() {
        Table table = data.table(RowKind.KERNEL);
        Map<String, KernelResources> byName = new TreeMap<>();
        repeats.counted(table).forEach(row -> {
            LaunchShape shape = table.shape(row);
            if (shape != null && shape.registersPerThread() > 0) {
                byName.merge(
                        table.name(row),
                        new KernelResources(
                                table.name(row),
                                "",
                                shape.registersPerThread(),
                                shape.localBytesPerThread(),
                                KernelResources.UNKNOWN,
                                (int) Math.min(
                                        Integer.MAX_VALUE,
                                        (long) shape.staticSharedBytes() + shape.dynamicSharedBytes()),
                                0,
                                true),
                        KernelResources::worstOf);
            }
        });
        return List.copyOf(byName.values());
    }

    private Baseline.Source source() {
        Map<String, String> environment = data.origin().environment();
        return new Baseline.Source(
                data.origin().name(),
                DeviceWork.gpuNames(data),
                driver(environment),
                data.origin().source().equals(Origin.NSIGHT_COMPUTE)
                        ? Origin.NSIGHT_COMPUTE
                        : environment.getOrDefault("detail", ""),
                tickNanos,
                environment.containsKey(Origin.OPERATIONS),
                Stream.of(
                                data.losses().stream().map(Loss::describe),
                                Caveats.unseenCopies(data).stream(),
                                MemoryUse.unseenPools(data).stream(),
                                Caveats.conditions(data).stream())
                        .flatMap(lines -> lines)
                        .toList(),
                !data.losses().isEmpty(),
                environment.containsKey(Origin.SLICE),
                data.table(RowKind.CALL_SITE).size() > 0);
    }

    static String driver(Map<String, String> environment) {
        String cuda = environment.get("cudaDriver");
        String module = environment.getOrDefault("driver", "unknown");
        return cuda == null
                ? environment.getOrDefault(Origin.OPENCL_DRIVER, "")
                : (module.equals("unknown") ? "" : module + " for ") + "CUDA " + cuda;
    }

    private List<Baseline.Kernel> kernels() {
        Table table = data.table(RowKind.KERNEL);
        List<Baseline.Kernel> kernels = new ArrayList<>();
        groups(table).forEach((group, rows) -> {
            long[] durations = nanosOf(table, rows);
            long[] launches = repeats.sum(table, rows.stream().mapToInt(row -> row), row -> 1);
            long[] nanos = repeats.sum(table, rows.stream().mapToInt(row -> row), table::nanos);
            DoubleUnaryOperator spread = Spread.ofKernel(group.name());
            // Repeats are alike even where the launches in one aren't.
            Estimate mean = Arrays.stream(launches).filter(count -> count > 0).count() >= Estimate.FEWEST_FOR_A_SPREAD
                    ? Estimate.ratio(nanos, launches, tickNanos)
                    : Estimate.mean(durations, tickNanos, spread);
            boolean mixed = !repeats.hasRepeats()
                    && durations.length >= Estimate.FEWEST_FOR_A_SPREAD
                    && Math.sqrt(Estimate.variance(durations)) > WIDE_SPREAD * mean.nanos();
            kernels.add(new Baseline.Kernel(
                    group.name(),
                    group.shape(),
                    repeats.count(launches, operations),
                    repeats.count(nanos, operations).mean(),
                    new Baseline.Total(mean, Estimate.typical(durations, tickNanos, spread)),
                    mixed ? stretches(durations) : List.of()));
        });
        return kernels;
    }

    private static List<Double> stretches(long[] durations) {
        long[] sorted = Arrays.stream(durations).sorted().toArray();
        double[] sums = new double[Math.min(MOST_STRETCHES, sorted.length)];
        for (int i = 0; i < sorted.length; i++) {
            sums[(int) ((long) i * sums.length / sorted.length)] += (double) sorted[i];
        }
        return Arrays.stream(sums).boxed().toList();
    }

    /** With repeats, their own spread gives the error. Without, that of each kind of work adds up. */
    private Baseline.Total total(ProfileData part) {
        if (!repeats.hasRepeats()) {
            List<Estimate> sums = new ArrayList<>();
            for (Table table : part.workTables()) {
                groups(table)
                        .forEach((group, rows) -> sums.add(Estimate.sum(
                                nanosOf(table, rows),
                                tickNanos,
                                table.kind() == RowKind.KERNEL
                                        ? Spread.ofKernel(group.name())
                                        : Spread.OF_WHAT_WAITS)));
            }
            return Baseline.Total.of(Estimate.sumOf(sums).times(1 / operations));
        }
        long[] sums = new long[repeats.size()];
        for (Table table : part.workTables()) {
            timed(table).forEach(row -> sums[repeats.of(table, row)] += table.nanos(row));
        }
        return ofRepeats(sums, Spread::ofLaunch);
    }

    private Baseline.Total ofRepeats(long[] nanos, DoubleUnaryOperator spread) {
        return new Baseline.Total(
                Estimate.sumOf(repeats.bySeries(nanos)
                        .map(values -> Estimate.mean(values, tickNanos, spread))
                        .toList()),
                Estimate.sumOf(repeats.bySeries(nanos)
                        .map(values -> Estimate.typical(values, tickNanos, spread))
                        .toList()));
    }

    /** Returns the time in which any device was working. Without repeats, it is known as well as the sum is. */
    private Baseline.Total busy(Estimate whole) {
        List<Intervals.Builder> busy =
                Stream.generate(Intervals.Builder::new).limit(repeats.size()).toList();
        for (Table table : data.workTables()) {
            timed(table).forEach(row -> busy.get(repeats.of(table, row)).add(table.start(row), table.end(row)));
        }
        long[] nanos =
                busy.stream().mapToLong(each -> each.build().totalNanos()).toArray();
        return repeats.hasRepeats()
                ? ofRepeats(nanos, Spread::ofLaunch)
                : Baseline.Total.of(whole.times(nanos[0] / operations / Math.max(whole.nanos(), Double.MIN_NORMAL)));
    }

    /** One run has no spread to go by, so only the limit that was set for it decides. An older profile's repeats have no times. */
    private Optional<Baseline.Total> elapsed() {
        Table marks = data.table(RowKind.REPEAT);
        if (!repeats.hasRepeats()) {
            return Optional.of(Baseline.Total.of(Estimate.exactly(elapsedOnce().totalNanos() / operations)));
        }
        return marks.rows().allMatch(marks::isTimed)
                ? Optional.of(ofRepeats(
                        marks.rows()
                                .mapToLong(row -> data.window().overlapNanos(marks.start(row), marks.end(row)))
                                .toArray(),
                        Spread.OF_WHAT_WAITS))
                : Optional.empty();
    }

    private Intervals elapsedOnce() {
        Table ranges = data.table(RowKind.RANGE);
        String timed = data.origin().environment().get(Origin.TIMED_RANGE);
        return timed == null || !ranges.names().contains(timed)
                ? data.window()
                : new Intervals.Builder()
                        .add(
                                ranges,
                                ranges.rows().filter(row -> ranges.name(row).equals(timed)))
                        .build();
    }

    /** Kernels go by name, grid and block, which a new compiler doesn't change. Copies go by direction and size. */
    private Map<Group, List<Integer>> groups(Table table) {
        Map<LaunchShape, String> shapes =
                table.shapes().stream().collect(Collectors.toMap(shape -> shape, WorkNames::ofShape));
        Map<Group, List<Integer>> groups = timed(table)
                .boxed()
                .collect(Collectors.groupingBy(row -> table.kind() == RowKind.KERNEL
                        ? new Group(
                                table.name(row),
                                WorkNames.ofLaunch(table, row, shape -> requireNonNull(shapes.get(shape))))
                        : new Group("", table.get(row, Column.DIRECTION) + " " + table.get(row, Column.BYTES))));
        Map<Group, List<Integer>> sorted =
                new TreeMap<>(Comparator.comparing(Group::name).thenComparing(Group::shape));
        sorted.putAll(groups);
        return sorted;
    }

    /** The content of a new buffer counts as a copy, but has no times. */
    private IntStream timed(Table table) {
        return repeats.counted(table).filter(table::isTimed);
    }

    private static long[] nanosOf(Table table, List<Integer> rows) {
        return rows.stream().mapToLong(table::nanos).toArray();
    }
}
