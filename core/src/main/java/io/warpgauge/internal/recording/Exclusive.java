package io.warpgauge.internal.recording;

import io.warpgauge.internal.text.Units;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A lock that knows its holder, and that any thread may release: a test's thread can be abandoned while it holds it. */
final class Exclusive {
    private @Nullable Thread owner;
    private String holder = "";
    private int depth;

    /** Returns whether this was the first hold, and not the owner's further one. */
    synchronized boolean acquire(String name, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (owner != null && owner != Thread.currentThread()) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw timedOut(limit, holder);
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                throw interrupted(e);
            }
        }
        if (depth == 0) {
            owner = Thread.currentThread();
            holder = name;
        }
        return ++depth == 1;
    }

    /** Gives up one hold, running the action first if it is the last. */
    synchronized void release(Runnable ifLast) {
        if (--depth == 0) {
            try {
                ifLast.run();
            } finally {
                owner = null;
                notifyAll();
            }
        }
    }

    synchronized Optional<String> holder() {
        return owner == null ? Optional.empty() : Optional.of(holder);
    }

    synchronized Optional<String> holderOnThisThread() {
        return owner == Thread.currentThread() ? Optional.of(holder) : Optional.empty();
    }

    static IllegalStateException timedOut(Duration limit, String holder) {
        return new IllegalStateException("Waited " + Units.time(limit) + " for the GPU, which is held by " + holder
                + ". Close that session, or raise warpgauge.lockTimeoutSeconds.");
    }

    static IllegalStateException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new IllegalStateException("Interrupted while waiting for another test to leave the GPU", cause);
    }
}
