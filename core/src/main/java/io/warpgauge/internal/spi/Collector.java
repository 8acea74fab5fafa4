package io.warpgauge.internal.spi;

import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.store.RowSink;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The process's one stream of GPU events. */
public interface Collector {
    /**
     * What is recorded.
     *
     * @param environment versions and paths, for profiles and for {@code doctor}
     * @param missing what isn't recorded, and why
     */
    record About(List<DeviceFacts> devices, Map<String, String> environment, Map<Capability, String> missing) {
        public static final Map<Capability, String> MISSING_WHEN_LEAN = Stream.of(
                        Capability.API_CALLS, Capability.SYNCHRONIZATIONS, Capability.ALLOCATIONS)
                .collect(Collectors.toUnmodifiableMap(
                        each -> each,
                        each -> "warpgauge.detail is lean, which records device work alone. Set it to full."));

        public About {
            devices = List.copyOf(devices);
            environment = Map.copyOf(environment);
            missing = Map.copyOf(missing);
        }
    }

    /** How much an edge does. */
    enum Depth {
        /** It waits for all device work. That costs far less than a full edge, which must follow to bring the events. */
        WAIT,
        /** It asks for the events of the work that has already ended, and promises none of them. */
        FLUSH,
        /** It waits for all device work, and brings every event so far. */
        FULL
    }

    /**
     * What an edge learned. A full one speaks for all the time since the full one before.
     *
     * @param nextCall after a wait alone, a correlation id between those of all earlier calls and all later ones, or {@link Row#ABSENT}
     * @param lastWorkEndNanos when the last device work ended, or {@link Row#ABSENT}
     * @param openRanges the ranges that have begun and not ended
     * @param unseen what happened, or may have, that gave no records
     */
    record Edge(
            long nextCall,
            long lastWorkEndNanos,
            List<Loss> losses,
            ClockFit clock,
            List<Row> openRanges,
            Map<Capability, String> unseen) {
        public static final Edge NOTHING = of(Row.ABSENT, List.of());

        /** Returns an edge that brought no events. */
        public static Edge of(long nextCall, List<Loss> losses) {
            return new Edge(nextCall, Row.ABSENT, losses, ClockFit.EXACT, List.of(), Map.of());
        }

        /** Returns what this and the next full edge learned together. */
        public Edge then(Edge later) {
            Map<Capability, String> all = new HashMap<>(unseen);
            all.putAll(later.unseen);
            return new Edge(
                    later.nextCall,
                    Math.max(lastWorkEndNanos, later.lastWorkEndNanos),
                    Loss.merge(Stream.concat(losses.stream(), later.losses.stream())
                            .toList()),
                    clock.then(later.clock),
                    later.openRanges,
                    all);
        }
    }

    About about();

    /**
     * Waits, flushes or does both. Events go to the present sink. After a full edge, later ones go to the next: they belong
     * to a sink by this order alone, never by their times.
     *
     * @throws IllegalStateException if the GPU doesn't finish in time, or if recording has broken down
     */
    Edge edge(Depth depth, RowSink next, Duration limit);

    /** Returns what this thread's calls have as their thread, or {@link Row#ABSENT}. */
    long threadId();

    Instruments instruments();
}
