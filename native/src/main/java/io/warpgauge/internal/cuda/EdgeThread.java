package io.warpgauge.internal.cuda;

import io.warpgauge.internal.threads.Daemons;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Makes every call that can block on the GPU, so that the caller can give up on it. */
final class EdgeThread {
    /** Waking a thread takes several times as long as a short kernel runs, so for this long neither side sleeps. */
    private static final long SPIN_NANOS = 200_000;

    private record Task(FutureTask<?> call, boolean prompt) {}

    private final BlockingQueue<Task> tasks = new LinkedBlockingQueue<>();
    private boolean expectingMore;

    void start() {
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
     */
    <T> T call(Callable<T> call, Duration limit, boolean prompt) throws ExecutionException, TimeoutException {
        FutureTask<T> task = new FutureTask<>(call);
        tasks.add(new Task(task, prompt));
        if (prompt) {
            spinUntil(task::isDone);
        }
        return Daemons.await(task, limit);
    }

    private void runNext() {
        if (expectingMore) {
            spinUntil(() -> !tasks.isEmpty());
        }
        try {
            Task next = tasks.take();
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
