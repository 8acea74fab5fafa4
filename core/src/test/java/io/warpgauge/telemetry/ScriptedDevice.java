package io.warpgauge.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.GpuDevice;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A back end with one device, whose clock and readings a test sets. */
final class ScriptedDevice implements TelemetryBackend, DeviceSensors {
    static final Instant ORIGIN = Instant.parse("2030-01-01T00:00:00Z");

    final Map<Sensor, Long> readings = new ConcurrentHashMap<>(Map.of(Sensor.UTILIZATION_PERCENT, 50L));
    final AtomicInteger reads = new AtomicInteger();
    volatile Instant now = ORIGIN;
    volatile Runnable onRead = () -> {};
    volatile boolean closed;

    GpuTracker tracker() {
        return new GpuTracker(Discovery.of(this), () -> now);
    }

    /** Lets a second pass, and samples. */
    GpuSample second(GpuTracker tracker, long utilization) {
        now = now.plusSeconds(1);
        readings.put(Sensor.UTILIZATION_PERCENT, utilization);
        return tracker.sampleNow(0).get();
    }

    static void await(BooleanSupplier condition) {
        for (long deadline = System.nanoTime() + 30_000_000_000L;
                !condition.getAsBoolean();
                LockSupport.parkNanos(1_000_000)) {
            assertThat(System.nanoTime()).as("the condition never held").isLessThan(deadline);
        }
    }

    @Override
    public List<DeviceSensors> open() {
        return List.of(this);
    }

    @Override
    public GpuDevice device() {
        return GpuDevice.builder("Scripted").memoryBytes(8000).build();
    }

    @Override
    public void read(GpuSample.Builder sample) {
        reads.incrementAndGet();
        onRead.run();
        readings.forEach(sample::set);
    }

    @Override
    public void close() {
        closed = true;
    }
}
