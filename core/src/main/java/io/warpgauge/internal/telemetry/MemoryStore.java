package io.warpgauge.internal.telemetry;

import io.warpgauge.internal.text.Arguments;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.SampleStore;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Keeps each device's latest samples. */
public final class MemoryStore implements SampleStore {
    private final int capacity;
    private final Map<Integer, Deque<GpuSample>> samples = new HashMap<>();

    public MemoryStore(int capacity) {
        Arguments.requirePositive("The number of samples to keep", capacity);
        this.capacity = capacity;
    }

    @Override
    public synchronized void add(GpuSample sample) {
        Deque<GpuSample> kept = samples.computeIfAbsent(sample.deviceId(), id -> new ArrayDeque<>());
        if (kept.size() == capacity) {
            kept.removeFirst();
        }
        kept.addLast(sample);
    }

    @Override
    public void forEach(int deviceId, Instant from, Instant to, Consumer<GpuSample> action) {
        snapshot(deviceId).stream()
                .filter(sample ->
                        !sample.time().isBefore(from) && !sample.time().isAfter(to))
                .forEachOrdered(action);
    }

    private synchronized List<GpuSample> snapshot(int deviceId) {
        return new ArrayList<>(samples.getOrDefault(deviceId, new ArrayDeque<>()));
    }
}
