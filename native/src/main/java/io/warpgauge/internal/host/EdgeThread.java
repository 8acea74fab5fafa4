package io.warpgauge.internal.host;

import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.threads.Daemons;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Makes every call that can block on the GPU, so that the caller can give up on it. */
public final class EdgeThread {
    /** Waking a thread takes several times as long as a short kernel runs, so for this long neither side sleeps. */
    private static final long SPIN_NANOS = 200_000;

    private record Task(FutureTask<?> call, boolean prompt) {}

    private final BlockingQueue<Task> tasks = new LinkedBlockingQueue<>();
    private final Runnable onBreakdown;
    private boolean expectingMore;
    private volatile @Nullable String breakdown;

    /** The action is run once a call has failed or outlasted its limit, after which every call is refused. */
    public EdgeThread(Runnable onBreakdown) {
        this.onBreakdown = onBreakdown;
    }

    public void start() {
        Runnable step = Daemons.surviving("Waiting for the GPU", this::runNext);
        Daemons.thread("warpgauge-edge", () -> {
                    while (true) {
                        step.run();
                    }
                })
                .start();
    }

    /**
     * Makes the call, and waits for it.
     *
     * @param prompt whether the user's work follows at once, and another such call after it
     * @throws IllegalStateException if it fails or takes too long, or if an earlier one did
     */
    public <T> T call(Callable<T> call, Duration limit, boolean prompt) {
        if (breakdown != null) {
            throw new IllegalStateException("GPU recording broke down earlier in this JVM: " + breakdown);
        }
        FutureTask<T> task = new FutureTask<>(call);
        tasks.add(new Task(task, prompt));
        spinUntil(task::isDone);
        try {
            return Daemons.await(task, limit);
        } catch (TimeoutException e) {
            throw breakDown(
                    "the GPU did not finish its work within " + Units.time(limit)
                            + ". A kernel may be stuck; if it is only slow, raise warpgauge.syncTimeoutSeconds",
                    e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof OutOfMemoryError) {
                // The next edge starts afresh.
                throw new IllegalStateException(
                        "The JVM ran out of memory while GPU records were collected. Raise -Xmx", e);
            }
            throw breakDown(
                    e.getCause() instanceof IllegalStateException known
                            ? String.valueOf(known.getMessage())
                            : String.valueOf(e.getCause()),
                    e);
        }
    }

    /** Ends recording in this JVM, and returns what to throw. */
    public IllegalStateException breakDown(String why, Exception cause) {
        breakdown = why;
        onBreakdown.run();
        return new IllegalStateException("GPU recording broke down: " + why, cause);
    }

    public boolean hasBrokenDown() {
        return breakdown != null;
    }

    private void runNext() {
        if (expectingMore) {
            spinUntil(() -> !tasks.isEmpty());
        }
        try {
            // A wait with no limit would start the JDK's common pool, before a recorded program has set its size.
            Task next = tasks.poll(1, TimeUnit.DAYS);
            if (next == null) {
                return;
            }
            expectingMore = next.prompt();
            next.call().run();
        } catch (InterruptedException byALeakCheck) {
            // Later windows need this thread.
        }
    }

    private static void spinUntil(BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean() && System.nanoTime() - start < SPIN_NANOS; ) {
            giveWay();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // both threads may be on one core
    private static void giveWay() {
        Thread.yield();
    }
}
