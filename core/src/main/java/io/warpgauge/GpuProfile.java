package io.warpgauge;

import static io.warpgauge.internal.store.Capability.ALLOCATIONS;
import static io.warpgauge.internal.store.Capability.DEVICE_WORK;
import static io.warpgauge.internal.store.Capability.FIRST_USE;
import static io.warpgauge.internal.store.Capability.SYNCHRONIZATIONS;
import static java.util.Objects.requireNonNull;

import io.warpgauge.event.GpuEvent;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.counters.CountedLaunches;
import io.warpgauge.internal.figures.Allocations;
import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceView;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.GridFit;
import io.warpgauge.internal.figures.MemoryUse;
import io.warpgauge.internal.figures.RangeView;
import io.warpgauge.internal.figures.Synchronizations;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.sensors.WindowSums;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.views.KernelSelection;
import io.warpgauge.telemetry.SensorStats;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the GPU did in a window of time. It is immutable, and the same whether it came from a live session, a saved
 * profile or an imported trace.
 */
public final class GpuProfile {
    final ProfileData data;
    private final @Nullable TestScope scope;
    private volatile @Nullable List<KernelStats> kernels;
    private volatile @Nullable Map<Long, String> callSites;

    private GpuProfile(ProfileData data, @Nullable TestScope scope) {
        this.data = data;
        this.scope = scope;
    }

    /**
     * Returns a view of data that belongs to no test.
     *
     * @hidden
     */
    @Internal
    public static GpuProfile fromData(ProfileData data) {
        return new GpuProfile(data, null);
    }

    /**
     * Returns a view of data that was recorded in a test, if there is a scope.
     *
     * @hidden
     */
    @Internal
    public static GpuProfile fromData(ProfileData data, @Nullable TestScope scope) {
        return new GpuProfile(data, scope);
    }

    /**
     * Returns the stored data.
     *
     * @hidden
     */
    @Internal
    public ProfileData data() {
        return data;
    }

    /**
     * Returns the test in which this was recorded, if any.
     *
     * @hidden
     */
    @Internal
    public @Nullable TestScope scope() {
        return scope;
    }

    /**
     * Reads a saved profile or, with {@code warpgauge-importers} on the class path, a Kineto or ONNX Runtime trace, an Nsight Systems SQLite export, or Nsight Compute's CSV or report. Any may be
     * gzipped.
     *
     * @throws IOException with one line that names the file and the cause
     */
    public static GpuProfile read(Path file) throws IOException {
        return new GpuProfile(ProfileFiles.read(file), null);
    }

    /** Saves this as versioned JSON, whole or not at all. */
    public void write(Path file) throws IOException {
        ProfileFiles.write(data, file);
    }

    /** Returns the time from entering the measured code until both it and its device work had ended. */
    public Measured<Duration> window() {
        return data.given(
                data.missing().containsKey(Capability.TIMELINE) ? Capability.TIMELINE : DEVICE_WORK,
                () -> Duration.ofNanos(data.window().totalNanos()));
    }

    /** Returns the devices that did work. */
    public List<GpuDevice> devices() {
        return DeviceWork.deviceIds(data).stream()
                .map(id -> new GpuDevice(data.device(id)))
                .toList();
    }

    /** Returns the union of the kernels, copies and memsets on a device. */
    public Measured<Duration> busyTime(int deviceId) {
        return DeviceWork.busyNanos(data, deviceId).map(Duration::ofNanos);
    }

    /** Returns 100 × (1 − busy time / window) for a device. */
    public Measured<Double> idlePercent(int deviceId) {
        return DeviceWork.busyNanos(data, deviceId)
                .flatMap(busy -> DeviceWork.idlePercent(busy, data.window().totalNanos()));
    }

    /** Returns the highest idle percent among the devices that did work. */
    public Measured<Double> idlePercent() {
        return data.require(DEVICE_WORK)
                .flatMap(present -> DeviceWork.idlestDevice(data))
                .flatMap(this::idlePercent);
    }

    /** Returns the number of kernel executions, graph nodes included. */
    public Measured<Long> launchCount() {
        return data.given(DEVICE_WORK, () -> (long) data.table(RowKind.KERNEL).size());
    }

    /** Returns the number of times that a CUDA graph was launched. */
    public Measured<Long> graphLaunchCount() {
        return data.given(Capability.TRANSFERS, () -> DeviceWork.graphLaunches(data));
    }

    /** Returns the sum of the kernels' durations, overlapping or not. */
    public Measured<Duration> kernelTime() {
        return data.require(Capability.TIMING)
                .flatMap(present -> DeviceWork.kernelNanos(data))
                .map(Duration::ofNanos);
    }

    /** Returns each distinct kernel's statistics, the longest in total first. */
    public List<KernelStats> kernels() {
        List<KernelStats> known = kernels;
        if (known == null) {
            known = KernelStats.byName(data);
            kernels = known;
        }
        return known;
    }

    /**
     * Returns the one kernel with this name: whole, or without its namespace, template arguments and parameters, or
     * as tables print it.
     *
     * @throws NoSuchElementException with the candidates, if no kernel or several have the name
     */
    public KernelStats kernel(String name) {
        return KernelSelection.one(kernels(), name);
    }

    /**
     * Returns, as one, all the kernels in whose whole name the regular expression is found.
     *
     * @throws NoSuchElementException with the candidates, if there is none
     */
    public KernelStats kernelsMatching(String regex) {
        return KernelStats.combine(regex, KernelSelection.matching(kernels(), regex));
    }

    /** Returns the copies in all directions. */
    public CopyStats copies() {
        return new CopyStats(data, null);
    }

    /** Returns the number, size, time and bandwidth of the copies in one direction. */
    public CopyStats copies(CopyDirection direction) {
        return new CopyStats(data, requireNonNull(direction, "direction"));
    }

    /** Returns how often the host blocked on a context, stream or event. Queries and stream waits don't count. */
    public Measured<Long> synchronizationCount() {
        return data.given(SYNCHRONIZATIONS, () -> Synchronizations.count(data));
    }

    /** Returns the driver's allocations of device, managed and pinned memory, module statics aside. */
    public Measured<Long> allocationCount() {
        return data.given(ALLOCATIONS, () -> Allocations.of(data).count());
    }

    /**
     * Returns the bytes that the driver allocated and didn't free. What a memory pool hands out is invisible, unless it has a {@link MemoryGauge}.
     */
    public Measured<Long> leakedBytes() {
        return MemoryUse.leakedBytes(data);
    }

    /**
     * Returns the most device and managed memory that the window's own allocations held at once. It is exact for the driver's, and sampled for a pool with a {@link MemoryGauge}.
     */
    public Measured<Long> peakAllocatedBytes() {
        return MemoryUse.peakBytes(data);
    }

    /** Returns the sizes in bytes that {@link GpuSession#declareBuffer} gave, by name. */
    public Map<String, Long> buffers() {
        Table table = data.table(RowKind.BUFFER);
        Map<String, Long> buffers = new LinkedHashMap<>();
        table.rows()
                .filter(row -> table.has(row, Column.BYTES))
                .forEach(row -> buffers.put(table.name(row), table.get(row, Column.BYTES)));
        return Collections.unmodifiableMap(buffers);
    }

    /** Returns the statistics of a device's sensors. A window shorter than a second has no figures. */
    public SensorStats sensors(int deviceId) {
        return WindowSums.of(data, deviceId);
    }

    /** Returns what {@link GpuSession#measureCounters} measured, over all kernels. */
    public CounterStats counters() {
        CountedLaunches counted = new CountedLaunches(data);
        return new CounterStats(counted.ofAll(), counted);
    }

    /** Returns {@link KernelStats#estimatedOccupancyPercent} over all kernels. It is an estimate, not a measurement. */
    public Measured<Double> estimatedOccupancyPercent() {
        return data.require(DEVICE_WORK)
                .flatMap(present ->
                        GridFit.mean(data, data.table(RowKind.KERNEL).rows().toArray()))
                .map(GridFit::estimatedOccupancyPercent);
    }

    /** Returns the time spent loading modules and compiling them, which a warm-up would have avoided. */
    public Measured<Duration> firstUseTime() {
        return data.given(
                FIRST_USE,
                () -> Duration.ofNanos(
                        Intervals.of(List.of(data.table(RowKind.FIRST_USE))).totalNanos()));
    }

    /** Returns the names of the session's ranges and of NVTX ranges, in the order in which they first opened. */
    public List<String> rangeNames() {
        return RangeView.names(data);
    }

    /**
     * Returns the work that was launched while a range of this name was open. A trace's operators and nodes are selected in the same way.
     *
     * @throws NoSuchElementException with the candidates, if ranges were recorded and none has the name
     */
    public GpuProfile range(String name) {
        return new GpuProfile(RangeView.of(data, name), scope);
    }

    /**
     * Returns one device's work, in the same window.
     *
     * @throws NoSuchElementException with the candidates, if there is no such device
     */
    public GpuProfile device(int deviceId) {
        return new GpuProfile(DeviceView.of(data, deviceId), scope);
    }

    /** Returns the events of a type, such as {@code KernelEvent.class} or {@code GpuEvent.class}, by start time. */
    public <T extends GpuEvent> List<T> events(Class<T> type) {
        return Arrays.stream(RowKind.values())
                .map(data::table)
                .filter(table -> table.size() > 0 && type.isInstance(GpuEvent.ofRow(table, 0)))
                .flatMap(table -> table.rows().mapToObj(row -> type.cast(requireNonNull(GpuEvent.ofRow(table, row)))))
                .sorted(Comparator.comparingLong(event -> event.startNanos().orElse(Long.MAX_VALUE)))
                .toList();
    }

    /**
     * Returns the line of Java behind a launch, copy, memset, synchronisation, allocation or free of this profile, as in {@code com.example.Solver.step(Solver.java:88)}. It needs {@code warpgauge.callSites=true}.
     */
    public Measured<String> callSite(GpuEvent event) {
        Map<Long, String> known = callSites;
        if (known == null) {
            Table table = data.table(RowKind.CALL_SITE);
            known = table.rows()
                    .boxed()
                    .collect(Collectors.toMap(table::correlation, table::name, (first, second) -> first));
            callSites = known;
        }
        String site = known.get(event.correlationId().orElse(-1L));
        return site != null
                ? Measured.of(site)
                : Measured.absent(
                        known.isEmpty()
                                ? "no call site was recorded. Set warpgauge.callSites=true"
                                : "the call had no Java frame that could be read");
    }

    /** Returns whether every record arrived, with its times. If not, the figures are partial: see the warnings. */
    public boolean isComplete() {
        return data.has(DEVICE_WORK) && data.losses().isEmpty() && DeviceWork.unfinished(data) == 0;
    }

    /** Returns what makes the figures partial or less precise: lost records, unfinished work, a clock that jumped, throttling, or another process on the GPU. */
    public List<String> warnings() {
        return Caveats.of(data);
    }

    @Override
    public String toString() {
        return "GpuProfile[" + data.origin().name() + ", "
                + launchCount().map(count -> Units.count(count, "launch", "launches")) + "]";
    }
}
