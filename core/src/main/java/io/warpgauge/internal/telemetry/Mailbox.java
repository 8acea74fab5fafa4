package io.warpgauge.internal.telemetry;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.SampleListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Carries samples to one listener on its own thread, so that the listener can't hold up the sampling. */
public final class Mailbox {
    static final int CAPACITY = 4096;

    private final SampleListener listener;
    private final String label;
    private final Deque<GpuSample> waiting = new ArrayDeque<>();
    private final Thread thread;
    private long posted;
    private long handled;
    private boolean closed;

    // Only the mailbox's thread uses these.
    private final Runnable delivery = Daemons.surviving("Delivering samples", this::deliverCurrent);
    private @Nullable GpuSample current;
    private boolean warned;

    private Mailbox(SampleListener listener, String label) {
        this.listener = listener;
        this.label = label;
        thread = Daemons.thread("warpgauge-listener", this::run);
    }

    /** The label names the listener in warnings, as in "The listener com.example.Log". */
    public static Mailbox start(SampleListener listener, String label) {
        Mailbox mailbox = new Mailbox(listener, label);
        mailbox.thread.start();
        return mailbox;
    }

    public synchronized void post(GpuSample sample) {
        if (waiting.size() == CAPACITY) {
            waiting.removeFirst();
            handled++;
            Warnings.once(
                    label + " is " + Units.count(CAPACITY) + " samples behind, and misses the oldest from now on.");
        }
        waiting.addLast(sample);
        posted++;
        notifyAll();
    }

    /** Waits until all that has been posted so far is handled, and returns false if the deadline came first. */
    public synchronized boolean catchUp(long deadlineNanos) {
        long wanted = posted;
        boolean interrupted = false;
        while (handled < wanted && Thread.currentThread() != thread && deadlineNanos - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return handled >= wanted || Thread.currentThread() == thread;
    }

    /** Delivers what is waiting, until the deadline, and ends the thread. */
    public synchronized void close(long deadlineNanos) {
        if (!catchUp(deadlineNanos)) {
            Warnings.once(label + " was blocked when it was closed, and missed its last samples.");
        }
        closed = true;
        handled += waiting.size();
        waiting.clear();
        notifyAll();
    }

    private void run() {
        for (GpuSample sample = next(); sample != null; sample = next()) {
            current = sample;
            delivery.run();
            done();
        }
    }

    private void deliverCurrent() {
        try {
            listener.onSample(requireNonNull(current));
        } catch (Throwable e) {
            if (!warned) {
                Warnings.once(label + " threw " + e + ". It still gets later samples.");
            }
            warned = true;
        }
    }

    private synchronized @Nullable GpuSample next() {
        while (waiting.isEmpty() && !closed) {
            try {
                wait();
            } catch (InterruptedException leftByTheListener) {
                // Only closing ends this thread.
            }
        }
        return waiting.pollFirst();
    }

    private synchronized void done() {
        handled++;
        notifyAll();
    }
}
