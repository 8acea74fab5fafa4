package io.warpgauge.internal.spi;

import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The process's one stream of GPU events. */
public interface Collector {
    /**
     * What an edge learned about the time since the one before.
     *
     * @param lastWorkEndNanos when the last device work ended, or {@link Row#ABSENT}
     * @param openRanges the ranges that have begun and not ended
     * @param unseen what happened, or may have, that gave no records
     */
    record Edge(
            long lastWorkEndNanos,
            List<Loss> losses,
            ClockFit clock,
            List<Row> openRanges,
            Map<Capability, String> unseen) {}

    /**
     * A place among the process's calls, at which the GPU was idle.
     *
     * @param call a correlation id above those of all earlier calls and below all later ones, or {@link Row#ABSENT}
     */
    record Mark(long call, List<Loss> losses) {}

    List<DeviceFacts> devices();

    /** Returns versions and paths, for profiles and for {@code doctor}. */
    Map<String, String> environment();

    /** Returns what this collector doesn't record, and why. */
    Map<Capability, String> missing();

    /**
     * Prepares hardware counters on the context that was used last. The GPU must be idle, as it is after an edge.
     *
     * @throws IllegalArgumentException if a metric is unknown, or if they need several passes
     */
    Counting count(CounterPlan plan, Duration limit) throws UnavailableException;

    /** Allocates, fills and frees this much memory on the context that was used last, and waits for that. */
    void fillScratch(long bytes, Duration limit) throws UnavailableException;

    /** Opens the devices' sensors. */
    Sampler sampler() throws UnavailableException;

    /**
     * Waits for all device work, gives every event so far to the present sink, and sends later ones to the next.
     * Events belong to a sink by this order alone, never by their times.
     *
     * @throws IllegalStateException if the GPU doesn't finish in time, or if recording has broken down
     */
    Edge edge(RowSink next, Duration limit);

    /**
     * Waits for all device work, and does no more. It costs far less than an edge, which must follow to bring the events.
     *
     * @throws IllegalStateException as an edge does
     */
    Mark mark(Duration limit);

    /** Asks for the events of the work that has already ended. It doesn't wait for the GPU, so it promises none of them. */
    default void hurry(Duration limit) {}

    /** Returns what this thread's calls have as their thread, or {@link Row#ABSENT}. */
    default long threadId() {
        return Row.ABSENT;
    }
}
