package io.warpgauge;

import io.warpgauge.diagnosis.Diagnosis;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.counters.CountedLaunches;
import io.warpgauge.internal.counters.Readings;
import io.warpgauge.internal.figures.GridFit;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.figures.Rates;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.views.KernelSelection;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The launches of one kernel, or of several combined on purpose. Times cover the launches that have one. */
public final class KernelStats {
    private final ProfileData data;
    private final CountedLaunches counted;
    private final String name;
    private final String shortName;
    private final int[] rows;
    private final long[] sortedNanos;
    private final long totalNanos;

    private KernelStats(ProfileData data, CountedLaunches counted, String name, String shortName, int[] rows) {
        this.counted = counted;
        this.data = data;
        this.name = name;
        this.shortName = shortName;
        this.rows = rows;
        Table table = data.table(RowKind.KERNEL);
        long[] nanos = new long[rows.length];
        int timed = 0;
        long total = 0;
        for (int row : rows) {
            if (table.isTimed(row)) {
                nanos[timed] = table.nanos(row);
                total += nanos[timed++];
            }
        }
        sortedNanos = timed == nanos.length ? nanos : Arrays.copyOf(nanos, timed);
        Arrays.sort(sortedNanos);
        totalNanos = total;
    }

    static List<KernelStats> byName(ProfileData data) {
        Table table = data.table(RowKind.KERNEL);
        List<String> names = table.names();
        int[][] rows = table.rowsByName();
        CountedLaunches counted = new CountedLaunches(data);
        return IntStream.range(0, rows.length)
                .mapToObj(name -> new KernelStats(
                        data, counted, names.get(name), KernelNames.shortName(names.get(name)), rows[name]))
                .sorted(Comparator.comparingLong((KernelStats kernel) -> -kernel.totalNanos)
                        .thenComparing(KernelStats::name))
                .toList();
    }

    static KernelStats combine(String label, List<KernelStats> kernels) {
        int[] rows = kernels.stream()
                .flatMapToInt(kernel -> Arrays.stream(kernel.rows))
                .toArray();
        return new KernelStats(kernels.get(0).data, kernels.get(0).counted, label, label, rows);
    }

    /** Returns the whole demangled name, or the pattern that combined several kernels. */
    public String name() {
        return name;
    }

    /** Returns a name for tables, which is unique and depends on the whole name alone. */
    public String shortName() {
        return shortName;
    }

    /** Returns the number of launches, those without a recorded time included. */
    public long count() {
        return rows.length;
    }

    /**
     * Returns the launches whose duration wasn't recorded.
     *
     * @hidden
     */
    @Internal
    public long unfinishedCount() {
        return count() - sortedNanos.length;
    }

    /** Returns the sum of the launches' durations, overlapping or not. */
    public Measured<Duration> totalTime() {
        return time(() -> totalNanos);
    }

    /** Returns the mean duration of a launch. */
    public Measured<Duration> meanTime() {
        return time(() -> Math.round((double) totalNanos / sortedNanos.length));
    }

    /** Returns the duration of the shortest launch. */
    public Measured<Duration> minTime() {
        return percentileTime(0);
    }

    /** Returns the median duration of a launch. */
    public Measured<Duration> medianTime() {
        return percentileTime(50);
    }

    /** Returns the duration of the longest launch. */
    public Measured<Duration> maxTime() {
        return percentileTime(100);
    }

    /** Returns a percentile from 0 to 100, interpolated between the two nearest launches and rounded down. */
    public Measured<Duration> percentileTime(double percentile) {
        Arguments.requirePercent("A percentile", percentile);
        return time(() -> {
            double rank = percentile * (sortedNanos.length - 1) / 100;
            long below = sortedNanos[(int) rank];
            long above = sortedNanos[(int) Math.ceil(rank)];
            return below + (long) ((above - below) * (rank - Math.floor(rank)));
        });
    }

    /** Returns the lowest theoretical occupancy among the shapes that the kernel was launched in. */
    public Measured<Occupancy> theoreticalOccupancy() {
        Table table = data.table(RowKind.KERNEL);
        Set<Map.Entry<Integer, LaunchShape>> launches = new LinkedHashSet<>();
        for (int row : rows) {
            LaunchShape shape = table.shape(row);
            if (shape == null) {
                return Measured.absent("the recording has no launch shape for " + shortName);
            }
            launches.add(Map.entry(table.device(row), shape));
        }
        Measured<Occupancy> lowest = Measured.absent("it was never launched");
        for (Map.Entry<Integer, LaunchShape> launch : launches) {
            Measured<Occupancy> occupancy = Occupancy.onDevice(data.device(launch.getKey()), launch.getValue());
            if (!occupancy.isPresent()) {
                return occupancy;
            }
            if (!lowest.isPresent() || occupancy.get().percent() < lowest.get().percent()) {
                lowest = occupancy;
            }
        }
        return lowest;
    }

    /** Returns how many times over the grid fills every SM, as a mean weighted by time. Below 1, part of the GPU has no work. */
    public Measured<Double> wavesPerSm() {
        return GridFit.mean(data, rows).map(GridFit::wavesPerSm);
    }

    /**
     * Returns an estimate of achieved occupancy from the grid's size alone: theoretical occupancy, scaled down where the grid is less than one wave, as a mean weighted by time. {@link #counters} has the measured figure.
     */
    public Measured<Double> estimatedOccupancyPercent() {
        return GridFit.mean(data, rows).map(GridFit::estimatedOccupancyPercent);
    }

    /** Returns what {@link GpuSession#measureCounters} measured for these launches, under {@link CounterRequest#perKernel}. */
    public CounterStats counters() {
        return new CounterStats(counted.of(rows), counted);
    }

    /**
     * Returns what limits the kernel, its place on the roofline, and what to fix. It needs the counters of {@link GpuSession#diagnose} or of an
     * Nsight Compute export.
     */
    public Measured<Diagnosis> diagnosis() {
        Readings readings = counted.readings(rows);
        return readings.launches() == 0 ? Measured.absent(counted.whyNone()) : Measured.of(Diagnosis.from(readings));
    }

    /** Returns the bytes that {@link GpuSession#declareTraffic} says each launch reads. */
    public Measured<Long> declaredReadBytes() {
        return declared(Column.READ_BYTES);
    }

    /** Returns the bytes that {@link GpuSession#declareTraffic} says each launch writes. */
    public Measured<Long> declaredWrittenBytes() {
        return declared(Column.WRITTEN_BYTES);
    }

    private Measured<Long> declared(Column column) {
        Table traffic = data.table(RowKind.TRAFFIC);
        return traffic.rows()
                .filter(row -> traffic.get(row, column) >= 0 && KernelSelection.isNamed(name(), traffic.name(row)))
                .mapToObj(row -> Measured.of(traffic.get(row, column)))
                .reduce((earlier, later) -> later)
                .orElseGet(() -> Measured.absent("no traffic was declared for " + shortName));
    }

    /** Returns the declared bytes, read and written, over the kernel's time. */
    public Measured<Bandwidth> bandwidth(long bytesPerLaunch) {
        double bytes = movedBytes(bytesPerLaunch);
        return data.require(Capability.TIMING).flatMap(present -> Rates.bandwidth(bytes, totalNanos));
    }

    /** Returns {@link #bandwidth} as a share of the device's peak. */
    public Measured<Double> percentOfPeakBandwidth(long bytesPerLaunch) {
        return Rates.percentOfPeak(movedBytes(bytesPerLaunch), data, data.table(RowKind.KERNEL), rows);
    }

    /**
     * Returns the bytes that each launch was declared to read and write.
     *
     * @hidden
     */
    @Internal
    public Measured<Long> declaredBytes() {
        return declaredReadBytes()
                .flatMap(read -> declaredWrittenBytes().map(written -> read + written))
                .flatMap(bytes ->
                        bytes > 0 ? Measured.of(bytes) : Measured.absent("no traffic was declared for " + shortName()));
    }

    /**
     * Returns the whole names of the kernels that the statistics cover.
     *
     * @hidden
     */
    @Internal
    public Set<String> names() {
        return Arrays.stream(rows).mapToObj(data.table(RowKind.KERNEL)::name).collect(Collectors.toSet());
    }

    private double movedBytes(long bytesPerLaunch) {
        Arguments.requirePositive("The bytes moved by a launch", bytesPerLaunch);
        return (double) bytesPerLaunch * sortedNanos.length;
    }

    private Measured<Duration> time(LongSupplier nanos) {
        if (!data.has(Capability.TIMING)) {
            return Measured.absent(data.require(Capability.TIMING).reason());
        }
        return sortedNanos.length == 0
                ? Measured.absent("no launch of " + shortName + " has a recorded duration")
                : Measured.of(Duration.ofNanos(nanos.getAsLong()));
    }

    @Override
    public String toString() {
        return shortName + ": " + Units.count(count(), "launch", "launches") + ", "
                + totalTime().map(Units::time);
    }
}
