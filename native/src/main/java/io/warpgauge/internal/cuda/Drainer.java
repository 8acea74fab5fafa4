package io.warpgauge.internal.cuda;

import io.warpgauge.internal.cuda.decode.ActivityBuffer;
import io.warpgauge.internal.cuda.decode.Decoder;
import io.warpgauge.internal.cuda.decode.RawDump;
import io.warpgauge.internal.host.Notes;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.threads.Daemons;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decodes filled buffers as they come, so that native memory stays small, and all at once at an edge. */
final class Drainer {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(2);
    private static final int POLL_MILLIS = 1000;

    // Fair, so that an edge isn't starved by a stream of buffers.
    private final ReentrantLock lock = new ReentrantLock(true);
    private final @Nullable RawDump dump = RawDump.ifRequested(new LiveMemory());
    private final Decoder decoder = new Decoder(dump == null ? new LiveMemory() : dump);
    private final Notes notes;
    private volatile boolean stopped;
    private volatile boolean discarding;

    /** What last kept records from the sink. Noting it allocates nothing, since it is mostly a full heap. */
    private @Nullable Throwable failure;

    Drainer(Notes notes) {
        this.notes = notes;
    }

    void start() {
        Daemons.thread("warpgauge-drainer", this::run).start();
        // Records point into CUPTI's memory, which goes away as the process exits.
        if (!Daemons.atExit("warpgauge-shutdown", this::stop)) {
            stopped = true;
        }
    }

    private void stop() {
        stopped = true;
        awaitDecoder();
    }

    /** Waits for the buffer that is being decoded, but not for ever: CUPTI itself may be what is stuck. */
    private void awaitDecoder() {
        for (long start = System.nanoTime(); lock.isLocked() && System.nanoTime() - start < LONGEST_STOP.toNanos(); ) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    private void run() {
        Runnable step = Daemons.surviving("Decoding GPU records", () -> {
            Bridge.awaitFilledBuffer(POLL_MILLIS);
            withDecoder(unused -> decodeOldest());
        });
        while (!stopped) {
            step.run();
        }
    }

    /** Says that the GPU is about to be waited for, so that every call so far must have its record by the next drain. */
    void expectRecords() {
        withDecoder(unused -> {
            takeCalls();
            decoder.launches().makeDue();
            decoder.allocations().makeDue();
        });
    }

    /** Decodes all that has been filled so far, and then lets the caller use the decoder before any more is. */
    <T> T drainThen(Function<Decoder, T> action) {
        lock.lock();
        try {
            // Even with no buffer, there may be notes.
            for (int left = Math.max(1, Bridge.filledBufferCount()); left > 0; left--) {
                decodeOldest();
            }
            if (failure != null) {
                decoder.lost(Loss.unknown(
                        failure instanceof OutOfMemoryError
                                ? "the JVM ran out of memory while they were decoded. Raise -Xmx"
                                : "a buffer could not be decoded (" + failure + ")"));
                failure = null;
            }
            if (stopped) {
                decoder.lost(Loss.unknown("the JVM is shutting down"));
            }
            return action.apply(decoder);
        } finally {
            lock.unlock();
        }
    }

    private void withDecoder(Consumer<Decoder> action) {
        lock.lock();
        try {
            action.accept(decoder);
        } finally {
            lock.unlock();
        }
    }

    /** Sends all later records nowhere. */
    void discardFromNow() {
        discarding = true;
        awaitDecoder();
    }

    private void takeCalls() {
        decoder.harness().called(Bridge.takeOwnCalls());
        decoder.launches().called(Bridge.takeLaunches());
        decoder.allocations().called(Bridge.takeAllocations());
    }

    private void decodeOldest() {
        if (stopped) {
            return;
        }
        ByteBuffer bytes = null;
        try {
            bytes = Bridge.takeBuffer();
            // Taken after the buffer, these name every call of the harness that has a record in it.
            takeCalls();
            // After a fatal error, CUPTI has freed the names that its records point to.
            if (bytes != null && !discarding && Bridge.fatalError().length == 0) {
                ActivityBuffer buffer = ActivityBuffer.walked(bytes, Bridge.walk(bytes));
                decoder.decode(buffer);
                if (dump != null) {
                    dump.save(buffer);
                }
            }
            notes.drainTo(discarding ? RowSink.DISCARD : decoder::deliver);
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            if (bytes != null) {
                Bridge.recycleBuffer(bytes);
            }
        }
    }
}
