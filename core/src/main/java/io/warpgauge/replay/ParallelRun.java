package io.warpgauge.replay;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.threads.Daemons;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One replay on several threads. Events are dealt into lanes, each of which runs in order. A lane that reaches a message
 * too early gives up its thread, and the other end restarts it, so no number of processes can deadlock the pool.
 */
final class ParallelRun {
    private static final int LANES_A_THREAD = 4;
    private static final int OTHER_END_DONE = 1;
    private static final int LANE_PARKED = 2;

    private final List<TraceEvent> events;
    private final Direction direction;
    private final Dependence dependence;
    private final Consumer<TraceEvent> visit;
    private final Map<Integer, Deque<TraceEvent>> lanes = new HashMap<>();
    /** The state of each message, at the index of the end that comes second. */
    private final AtomicIntegerArray messages;

    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    /** Counts the lanes that are queued or running, and the caller while it starts them. */
    private final AtomicInteger busy = new AtomicInteger(1);

    private final CompletableFuture<Boolean> idle = new CompletableFuture<>();

    ParallelRun(List<TraceEvent> events, Direction direction, Dependence dependence, Consumer<TraceEvent> visit) {
        this.events = events;
        this.direction = direction;
        this.dependence = dependence;
        this.visit = visit;
        messages = new AtomicIntegerArray(dependence == Dependence.ACROSS_PROCESSES ? events.size() : 0);
    }

    void run(int threads) {
        for (TraceEvent event : events) {
            int lane = dependence == Dependence.NONE
                    ? (int) ((double) event.index / events.size() * threads * LANES_A_THREAD)
                    : event.process();
            lanes.computeIfAbsent(lane, key -> new ArrayDeque<>()).addLast(event);
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads, task -> Daemons.thread("warpgauge-replay", task));
        try {
            lanes.values().forEach(lane -> start(lane, pool));
            finishOne();
            idle.join();
        } finally {
            pool.shutdown();
        }
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw (RuntimeException) thrown;
        }
    }

    private void start(Deque<TraceEvent> lane, ExecutorService pool) {
        busy.incrementAndGet();
        pool.execute(() -> {
            try {
                advance(lane, pool);
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            } finally {
                finishOne();
            }
        });
    }

    private void finishOne() {
        if (busy.decrementAndGet() == 0) {
            idle.complete(true);
        }
    }

    private void advance(Deque<TraceEvent> lane, ExecutorService pool) {
        while (!lane.isEmpty() && failure.get() == null) {
            TraceEvent event = lane.getFirst();
            TraceEvent otherEnd = otherEndOf(event);
            boolean comesSecond =
                    otherEnd != null && (event instanceof ReceiveEvent) == (direction == Direction.FORWARD);
            if (comesSecond && messages.compareAndSet(event.index, 0, LANE_PARKED)) {
                return;
            }
            visit.accept(lane.removeFirst());
            if (otherEnd != null && !comesSecond && messages.getAndSet(otherEnd.index, OTHER_END_DONE) == LANE_PARKED) {
                start(requireNonNull(lanes.get(otherEnd.process())), pool);
            }
        }
    }

    private @Nullable TraceEvent otherEndOf(TraceEvent event) {
        if (dependence != Dependence.ACROSS_PROCESSES) {
            return null;
        }
        return event instanceof SendEvent send
                ? send.receive
                : event instanceof ReceiveEvent receive ? receive.send : null;
    }
}
