package io.warpgauge.internal.counters;

import static java.util.Objects.requireNonNull;

import io.warpgauge.LaunchShape;
import io.warpgauge.Occupancy;
import io.warpgauge.internal.figures.GridFit;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the counters of a profile's launches. Its index is made when it is first needed. */
public final class CountedLaunches {
    /** A run of rows that belong to one counted launch or region. */
    private record Run(int from, int until) {}

    private final ProfileData data;
    private final Table table;
    private final Map<Long, List<Run>> byRange = new TreeMap<>();
    private final Map<Long, Long> rangeOfCall = new HashMap<>();

    public CountedLaunches(ProfileData data) {
        this.data = data;
        table = data.table(RowKind.COUNTER);
    }

    private synchronized void index() {
        for (int row = byRange.isEmpty() ? 0 : table.size(); row < table.size(); ) {
            int from = row;
            long range = table.get(from, Column.COUNTED_RANGE);
            while (row < table.size() && table.get(row, Column.COUNTED_RANGE) == range) {
                row++;
            }
            byRange.computeIfAbsent(range, unused -> new ArrayList<>(1)).add(new Run(from, row));
            if (table.has(from, Column.CORRELATION)) {
                rangeOfCall.put(table.correlation(from), range);
            }
        }
    }

    public Combined ofAll() {
        index();
        return combined(byRange.keySet().stream());
    }

    /** Combines those of these rows of kernels that were counted. */
    public Combined of(int[] launches) {
        index();
        Table kernels = data.table(RowKind.KERNEL);
        return combined(
                rangeOfCall.isEmpty()
                        ? Stream.of()
                        : Arrays.stream(launches)
                                .mapToObj(row -> rangeOfCall.get(kernels.correlation(row)))
                                .filter(Objects::nonNull)
                                .distinct());
    }

    private Combined combined(Stream<Long> ranges) {
        Combined combined = new Combined();
        ranges.forEachOrdered(range -> {
            List<Run> runs = requireNonNull(byRange.get(range));
            Map<String, Double> values = new LinkedHashMap<>();
            runs.forEach(run -> IntStream.range(run.from, run.until)
                    .forEach(row -> values.put(table.name(row), table.real(row, Column.VALUE))));
            combined.add(Math.max(0, table.get(runs.get(0).from, Column.COUNT)), values);
        });
        return combined;
    }

    /** Returns the known metrics of those launches that were counted, with what the shape of the longest says of its grid. */
    public Readings readings(int[] launches) {
        Combined counted = of(launches);
        if (counted.isEmpty()) {
            return Readings.NONE;
        }
        Map<String, Double> values = counted.values();
        Table kernels = data.table(RowKind.KERNEL);
        int longest = Arrays.stream(launches)
                .boxed()
                .filter(row -> rangeOfCall.containsKey(kernels.correlation(row)))
                .max(Comparator.comparingLong(row -> kernels.isTimed(row) ? kernels.nanos(row) : 0))
                .orElseThrow();
        Map<String, Double> ofLongest = of(new int[] {longest}).values();
        LaunchShape shape = kernels.shape(longest);
        Map<Metric, Double> ofShape = shape == null ? Map.of() : ofShape(data.device(kernels.device(longest)), shape);
        for (Metric metric : Metric.between(Metric.WAVES, Metric.MOST_WARPS)) {
            values.put(metric.id(), ofLongest.getOrDefault(metric.id(), ofShape.getOrDefault(metric, Double.NaN)));
        }
        values.putIfAbsent(
                Metric.THEORETICAL_OCCUPANCY.id(), ofShape.getOrDefault(Metric.THEORETICAL_OCCUPANCY, Double.NaN));
        return Readings.named(counted.launches(), values);
    }

    private static Map<Metric, Double> ofShape(DeviceFacts device, LaunchShape shape) {
        return Map.of(
                Metric.WAVES, GridFit.of(device, shape).map(GridFit::wavesPerSm).orElse(Double.NaN),
                Metric.BLOCKS, GridFit.blocks(shape),
                Metric.BLOCK_THREADS, (double) shape.threadsPerBlock(),
                Metric.SM_COUNT,
                        device.get(DeviceFact.SM_COUNT).map(Long::doubleValue).orElse(Double.NaN),
                Metric.THEORETICAL_OCCUPANCY,
                        Occupancy.onDevice(device, shape)
                                .map(Occupancy::percent)
                                .orElse(Double.NaN));
    }

    /** Returns why some work has no counters. */
    public String whyNone() {
        return data.has(Capability.COUNTERS)
                ? "no counters were collected for this work. Use GpuSession.diagnose, or measureCounters with CounterRequest.perKernel"
                : data.require(Capability.COUNTERS).reason();
    }
}
