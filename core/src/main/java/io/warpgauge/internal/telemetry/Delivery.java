package io.warpgauge.internal.telemetry;

import io.warpgauge.internal.sensors.FlightEvents;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.SampleListener;
import io.warpgauge.telemetry.SampleStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes each of a tracker's samples to its store, its listeners and JFR. */
public final class Delivery {
    private static final int A_DAY_OF_SECONDS = 86_400;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** The memory store can neither block nor fail, so it alone needs no thread. */
    private record Storage(SampleStore store, @Nullable Mailbox mailbox) {}

    private final Map<SampleListener, Mailbox> listeners = new ConcurrentHashMap<>();
    private volatile Storage storage = new Storage(new MemoryStore(A_DAY_OF_SECONDS), null);

    public void deliver(GpuSample sample) {
        Storage current = storage;
        if (current.mailbox() != null) {
            current.mailbox().post(sample);
        } else {
            ((MemoryStore) current.store()).add(sample);
        }
        listeners.values().forEach(mailbox -> mailbox.post(sample));
        FlightEvents.emit(sample);
    }

    public void add(SampleListener listener) {
        listeners.computeIfAbsent(
                listener,
                key -> Mailbox.start(key, "The listener " + key.getClass().getName()));
    }

    public void remove(SampleListener listener) {
        close(listeners.remove(listener), deadline());
    }

    public synchronized void setStore(SampleStore store) {
        Storage old = storage;
        storage = new Storage(
                store,
                store instanceof MemoryStore
                        ? null
                        : Mailbox.start(
                                store::add, "The store " + store.getClass().getName()));
        close(old.mailbox(), deadline());
    }

    public void forEach(int deviceId, Instant from, Instant to, Consumer<GpuSample> action) {
        Storage current = storage;
        try {
            if (current.mailbox() != null && !current.mailbox().catchUp(deadline())) {
                throw new IOException("The store is blocked, and lacks the latest samples");
            }
            current.store().forEach(deviceId, from, to, action);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    public void close() {
        long deadline = deadline();
        close(storage.mailbox(), deadline);
        listeners.keySet().forEach(listener -> close(listeners.remove(listener), deadline));
    }

    private static void close(@Nullable Mailbox mailbox, long deadlineNanos) {
        if (mailbox != null) {
            mailbox.close(deadlineNanos);
        }
    }

    private static long deadline() {
        return System.nanoTime() + PATIENCE_NANOS;
    }
}
