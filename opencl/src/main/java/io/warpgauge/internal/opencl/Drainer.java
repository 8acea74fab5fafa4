package io.warpgauge.internal.opencl;

import io.warpgauge.internal.host.Notes;
import io.warpgauge.internal.spi.Collector;
import io.warpgauge.internal.store.RowSink;
import io.warpgauge.internal.threads.Daemons;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Polls commands and decodes their records as they come, so that native memory stays small, and all at once at an edge. */
final class Drainer {
    private static final long PERIOD_NANOS = 20_000_000;
    private static final int RECORDS_AT_ONCE = 512;

    // Fair, so that an edge isn't starved by a stream of records.
    private final ReentrantLock lock = new ReentrantLock(true);
    private final RecordBlock block = new RecordBlock(RECORDS_AT_ONCE);
    private final Decoder decoder;
    private final Notes notes;
    private volatile boolean discarding;

    /** What last kept records from the sink. Noting it allocates nothing, since it is mostly a full heap. */
    private @Nullable Throwable failure;

    Drainer(Decoder decoder, Notes notes) {
        this.decoder = decoder;
        this.notes = notes;
    }

    void start() {
        Runnable step = Daemons.surviving("Decoding OpenCL records", () -> {
            if (drainTo(Bridge.NOW) != Bridge.Progress.MORE_TO_READ) {
                LockSupport.parkNanos(PERIOD_NANOS);
                // A leak check may have interrupted this thread, which would then never sleep again.
                Thread.interrupted();
            }
        });
        Daemons.thread("warpgauge-drainer", () -> {
                    while (true) {
                        step.run();
                    }
                })
                .start();
    }

    /** Decodes the calls so far and some of the commands that have ended, and returns how those before the mark stand. */
    Bridge.Progress drainTo(long mark) {
        Bridge.Progress progress = Bridge.progressTo(mark);
        lock.lock();
        try {
            decodeWaiting();
        } finally {
            lock.unlock();
        }
        return progress;
    }

    /** Decodes what is left, and ends the present stretch. */
    Collector.Edge finish(RowSink next) {
        lock.lock();
        try {
            decodeWaiting();
            Trouble.takeAll(decoder);
            if (failure != null) {
                decoder.lose(
                        0,
                        failure instanceof OutOfMemoryError
                                ? "the JVM ran out of memory while they were decoded. Raise -Xmx"
                                : "they could not be decoded (" + failure + ")");
                failure = null;
            }
            return decoder.finish(next);
        } finally {
            lock.unlock();
        }
    }

    /** Sends all later records nowhere. */
    void discardFromNow() {
        discarding = true;
    }

    private void decodeWaiting() {
        try {
            for (long left = Bridge.waiting(); left > 0; left -= RECORDS_AT_ONCE) {
                int count = Bridge.take(block.numbers);
                for (int i = 0; i < count && !discarding; i++) {
                    decoder.decode(block.at(i));
                }
            }
            notes.drainTo(discarding ? RowSink.DISCARD : decoder::deliver);
        } catch (RuntimeException | Error e) {
            failure = e;
        }
    }
}
