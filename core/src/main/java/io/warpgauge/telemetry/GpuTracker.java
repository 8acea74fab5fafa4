package io.warpgauge.telemetry;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuDevice;
import io.warpgauge.Measured;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.sensors.SampleSums;
import io.warpgauge.internal.sensors.Sensors;
import io.warpgauge.internal.sensors.WindowSums;
import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.telemetry.Delivery;
import io.warpgauge.internal.text.Arguments;
import io.warpgauge.internal.text.Warnings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * Samples GPUs' sensors in the background, in bounded memory. It needs no test framework, takes no turn on the GPU and
 * leaves CUPTI alone. Any thread may use it.
 *
 * <pre>{@code
 * try (GpuTracker tracker = GpuTracker.open()) {
 *     tracker.start();
 *     train();
 *     tracker.statistics(0).meanUtilizationPercent();
 * }
 * }</pre>
 *
 * <p>Without a GPU it has no devices, its statistics are absent, and {@link #problems} says why. With some, a method
 * that is given an id that none has throws {@link NoSuchElementException}.
 */
public final class GpuTracker implements AutoCloseable {
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(1);
    private static final double HIGH_UTILIZATION_PERCENT = 80;

    private final List<TrackedDevice> devices;
    private final List<String> problems;
    private final Supplier<Instant> clock;
    private final Set<Sensor> switchedOff = ConcurrentHashMap.newKeySet();
    private final Delivery delivery = new Delivery();
    private final StepLog steps = new StepLog();
    private final Set<TrackedDevice> started = new HashSet<>();
    private Duration interval = Duration.ofSeconds(1);
    private boolean enabled = true;
    private boolean closed;

    GpuTracker(Discovery found, Supplier<Instant> clock) {
        this.clock = clock;
        problems = List.copyOf(found.problems);
        devices = found.devices.entrySet().stream()
                .map(entry -> new TrackedDevice(entry.getKey(), entry.getValue(), clock, switchedOff, delivery))
                .toList();
    }

    /**
     * Finds the devices of every back end on the class path. Nothing is sampled until {@link #start}.
     *
     * @throws IllegalStateException if there is none and {@code warpgauge.required} is true
     */
    public static GpuTracker open() {
        return open(Discovery::ofServices, Settings.current());
    }

    /** Finds the devices of one back end alone. */
    public static GpuTracker open(TelemetryBackend backend) {
        requireNonNull(backend, "backend");
        return open(() -> Discovery.of(backend), Settings.current());
    }

    private static GpuTracker open(Supplier<Discovery> discovery, Settings settings) {
        // A step of the wall clock must not reorder samples.
        Instant origin = Instant.now();
        long originNanos = System.nanoTime();
        GpuTracker tracker = new GpuTracker(
                settings.is(Setting.ENABLED) ? discovery.get() : Discovery.none("warpgauge.enabled is false"),
                () -> origin.plusNanos(System.nanoTime() - originNanos));
        if (tracker.devices.isEmpty()) {
            Shortfall.of(settings, tracker.noDevice()).throwIfItFails();
        }
        tracker.setEnabled(settings.is(Setting.ENABLED));
        if (TestScope.onThisThread() != null && settings.get(Setting.SAMPLE_MILLIS) > 0) {
            tracker.setInterval(Duration.ofMillis(settings.get(Setting.SAMPLE_MILLIS)));
        }
        return tracker;
    }

    /** Returns the devices: CUDA's first, with their ordinals as ids, and then the other back ends'. */
    public List<GpuDevice> devices() {
        return devices.stream().map(tracked -> tracked.device).toList();
    }

    /** Returns why back ends found no device, with the cure. */
    public List<String> problems() {
        return problems;
    }

    /** Returns whether a device answers now, and takes compute work. */
    public boolean isAvailable(int deviceId) {
        return isOpen() && find(deviceId).map(TrackedDevice::isAvailable).orElse(false);
    }

    /** Starts sampling every device that isn't being sampled. */
    public synchronized void start() {
        requireOpen();
        if (devices.isEmpty() && enabled) {
            Warnings.once("Nothing is being tracked, as " + noDevice());
        }
        devices.forEach(tracked -> start(tracked.device.id()));
    }

    /** Starts sampling one device, unless it is being sampled. */
    public synchronized void start(int deviceId) {
        requireOpen();
        find(deviceId).filter(started::add).ifPresent(this::apply);
    }

    /** Stops sampling. The samples and statistics stay, and a later start adds to them. */
    public synchronized void stop() {
        devices.forEach(tracked -> stop(tracked.device.id()));
    }

    /** Stops sampling one device. Its samples and statistics stay, and a later start adds to them. */
    public synchronized void stop(int deviceId) {
        find(deviceId).filter(started::remove).ifPresent(this::apply);
    }

    /** Returns whether any device is being sampled. */
    public synchronized boolean isTracking() {
        return enabled && !started.isEmpty();
    }

    /** Returns whether this device is being sampled. */
    public synchronized boolean isTracking(int deviceId) {
        return find(deviceId).filter(started::contains).isPresent() && enabled;
    }

    /** Suspends all sampling, or resumes it on the devices that are started. */
    public synchronized void setEnabled(boolean on) {
        if (enabled != on) {
            enabled = on;
            started.forEach(this::apply);
        }
    }

    /** Returns false while all sampling is suspended by {@link #setEnabled(boolean)}. */
    public synchronized boolean isEnabled() {
        return enabled;
    }

    /** Switches one sensor, such as temperature or power, on or off for all devices. */
    public void setEnabled(Sensor sensor, boolean on) {
        if (on) {
            switchedOff.remove(sensor);
        } else {
            switchedOff.add(sensor);
        }
    }

    /** Returns false if this sensor has been switched off by {@link #setEnabled(Sensor, boolean)}. */
    public boolean isEnabled(Sensor sensor) {
        return !switchedOff.contains(sensor);
    }

    /** Sets the time between samples. It starts as 1 s or, in a profiled test, as {@code warpgauge.sampleMillis}. */
    public synchronized void setInterval(Duration between) {
        if (between.compareTo(SHORTEST_INTERVAL) < 0) {
            throw new IllegalArgumentException("The interval must be at least 1 ms, but was " + between);
        }
        interval = between;
        started.forEach(this::apply);
    }

    /** Returns the time between two samples of a device. */
    public synchronized Duration interval() {
        return interval;
    }

    /**
     * Has later samples count this process's allocations and frees. That attaches CUPTI for the life of the process,
     * as a {@code GpuSession} does, which slows launches and shuts other profilers out.
     *
     * @return whether they can be counted. If not, a warning gives the cause.
     */
    public boolean countAllocations() {
        Settings settings = Settings.current();
        return Gpu.attach(settings, Detail.LEAN).collector().isPresent();
    }

    /** Reads a device on this thread, started or not. The sample is kept and delivered like any other. */
    public Measured<GpuSample> sampleNow(int deviceId) {
        requireOpen();
        Optional<TrackedDevice> found = find(deviceId);
        if (found.isEmpty()) {
            return Measured.absent(noDevice());
        }
        return isEnabled() ? found.get().sampleNow() : Measured.absent("the tracker is disabled");
    }

    /** Adds a listener. One that falls 4,096 samples behind misses the oldest, with a warning. */
    public synchronized void addListener(SampleListener listener) {
        requireOpen();
        delivery.add(requireNonNull(listener, "listener"));
    }

    /** Removes a listener, once it has had the samples so far or five seconds have passed. */
    public void removeListener(SampleListener listener) {
        delivery.remove(listener);
    }

    /** Sets where later samples go, and where queries look. The default keeps each device's last 86,400 in memory. */
    public void setStore(SampleStore store) {
        requireOpen();
        delivery.setStore(requireNonNull(store, "store"));
    }

    /** Returns the statistics of every sample since the tracker was opened, whether or not the store still has it. */
    public SensorStats statistics(int deviceId) {
        return find(deviceId).map(TrackedDevice::statistics).orElseGet(() -> noStatistics(deviceId));
    }

    /** Returns the statistics of the stored samples in a time range. One shorter than a second has no figures. */
    public SensorStats statistics(int deviceId, Instant from, Instant to) {
        requireInOrder(from, to);
        if (find(deviceId).isEmpty()) {
            return noStatistics(deviceId);
        }
        long nanos = nanosBetween(from, to);
        WindowSums sums = new WindowSums(Intervals.of(0, nanos));
        delivery.forEach(deviceId, from, to, sample -> sums.add(sample, nanosBetween(from, sample.time())));
        return sums.statistics(deviceId, nanos);
    }

    /** Returns the statistics of a device's stored samples during a step. One shorter than a second has no figures. */
    public SensorStats statistics(int deviceId, GpuStep step) {
        return statistics(deviceId, step.start(), step.end());
    }

    /** Returns all that the store has of a device, oldest first. */
    public List<GpuSample> samples(int deviceId) {
        return samples(deviceId, Instant.MIN, Instant.MAX);
    }

    /** Returns the stored samples from one instant to another, both included. */
    public List<GpuSample> samples(int deviceId, Instant from, Instant to) {
        requireInOrder(from, to);
        List<GpuSample> samples = new ArrayList<>();
        find(deviceId).ifPresent(tracked -> delivery.forEach(deviceId, from, to, samples::add));
        return Collections.unmodifiableList(samples);
    }

    /** Returns a device's stored samples from the time of a step, oldest first. */
    public List<GpuSample> samples(int deviceId, GpuStep step) {
        return samples(deviceId, step.start(), step.end());
    }

    /** Opens a step, to be closed by try-with-resources. Give one name to the steps that do the same work. */
    public GpuStep step(String name) {
        requireOpen();
        return steps.open(name, clock);
    }

    /** Returns the last 50,000 steps, oldest first. */
    public List<GpuStep> steps() {
        return steps.all();
    }

    /**
     * Returns the stretches in which utilisation was at least 80%, and throughput under half of what the best tenth of
     * the steps of that name reached.
     */
    public List<BusyStretch> lowThroughputStretches(int deviceId) {
        return stretches(deviceId, HIGH_UTILIZATION_PERCENT, sorted -> sorted[sorted.length * 9 / 10] / 2);
    }

    /** Returns the stretches with at least this mean utilisation, in which each step's throughput was below this. */
    public List<BusyStretch> lowThroughputStretches(
            int deviceId, double utilizationPercent, double throughputPerSecond) {
        Arguments.requirePercent("Utilisation", utilizationPercent);
        Arguments.requireFiniteAndNotNegative("A throughput", throughputPerSecond);
        return stretches(deviceId, utilizationPercent, sorted -> throughputPerSecond);
    }

    private List<BusyStretch> stretches(int deviceId, double utilizationPercent, ToDoubleFunction<double[]> limit) {
        List<BusyStretch> stretches = new ArrayList<>();
        for (List<GpuStep> run : find(deviceId).isEmpty() ? List.<List<GpuStep>>of() : steps.slowRuns(limit)) {
            Instant from = run.get(0).start();
            Instant to = run.get(run.size() - 1).end();
            // Most runs are too short for a figure, and needn't cost a pass over the store.
            double mean = nanosBetween(from, to) < Sensors.PERIOD_NANOS
                    ? -1
                    : statistics(deviceId, from, to).meanUtilizationPercent().orElse(-1.0);
            if (mean >= utilizationPercent) {
                stretches.add(new BusyStretch(run, mean));
            }
        }
        return List.copyOf(stretches);
    }

    /** Stops, and waits up to five seconds for listeners and the store. What was recorded can still be read. */
    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            stop();
            closed = true;
        }
        devices.forEach(TrackedDevice::close);
        delivery.close();
    }

    private void apply(TrackedDevice tracked) {
        if (enabled && started.contains(tracked)) {
            tracked.schedule(interval);
        } else {
            tracked.stop();
        }
    }

    /** Returns nothing on a machine with no device, so that a program runs there unchanged. */
    private Optional<TrackedDevice> find(int deviceId) {
        if (deviceId < 0 || (!devices.isEmpty() && deviceId >= devices.size())) {
            throw new NoSuchElementException("There is no device " + deviceId + ". The tracker has " + devices() + ".");
        }
        return devices.isEmpty() ? Optional.empty() : Optional.of(devices.get(deviceId));
    }

    private SensorStats noStatistics(int deviceId) {
        return SensorStats.fromSums(deviceId, new SampleSums(), noDevice(), 0);
    }

    private String noDevice() {
        return "no GPU was found" + (problems.isEmpty() ? "" : ": " + String.join("; ", problems));
    }

    private synchronized boolean isOpen() {
        return !closed;
    }

    private void requireOpen() {
        if (!isOpen()) {
            throw new IllegalStateException("The GpuTracker is closed");
        }
    }

    private static void requireInOrder(Instant from, Instant to) {
        if (to.isBefore(from)) {
            throw new IllegalArgumentException("The time range ends at " + to + ", before its start at " + from);
        }
    }

    /** Returns at most 292 years, without overflow. */
    private static long nanosBetween(Instant from, Instant to) {
        return TimeUnit.NANOSECONDS.convert(Duration.between(from, to));
    }
}
