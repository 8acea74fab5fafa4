package io.warpgauge.replay;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Puts events in order of time, but each after its causes, and links causes to their effects. */
final class CausalOrder {
    private CausalOrder() {}

    /**
     * Returns the events in order, with ties as they were given.
     *
     * @param strict whether a circle of causes is an error. A recording's links are inferred, and give way.
     */
    static List<TraceEvent> of(List<TraceEvent> events, boolean strict) {
        List<TraceEvent> byTime = new ArrayList<>(events);
        byTime.sort(Comparator.comparingLong(TraceEvent::timeNanos));
        for (int i = 0; i < byTime.size(); i++) {
            byTime.get(i).index = i;
        }
        BitSet placed = new BitSet(byTime.size());
        Map<TraceEvent, List<TraceEvent>> heldBy = new HashMap<>();
        PriorityQueue<TraceEvent> candidates = new PriorityQueue<>(Comparator.comparingInt(event -> event.index));
        List<TraceEvent> ordered = new ArrayList<>(byTime.size());
        for (int next = 0; ordered.size() < byTime.size(); ) {
            if (candidates.isEmpty()) {
                candidates.add(
                        next < byTime.size()
                                ? byTime.get(next++)
                                : breakCircle(byTime.get(placed.nextClearBit(0)), placed, strict));
            }
            TraceEvent event = candidates.remove();
            TraceEvent holder = firstUnplaced(event, placed);
            if (holder != null) {
                heldBy.computeIfAbsent(holder, key -> new ArrayList<>()).add(event);
            } else if (!placed.get(event.index)) {
                placed.set(event.index);
                ordered.add(event);
                for (int i = 0; i < event.causes.size(); i++) {
                    TraceEvent cause = event.causes.get(i);
                    cause.effects = TraceEvent.plus(cause.effects, event);
                }
                candidates.addAll(
                        heldBy.isEmpty() ? List.of() : Objects.requireNonNullElse(heldBy.remove(event), List.of()));
            }
        }
        for (int i = 0; i < ordered.size(); i++) {
            ordered.get(i).index = i;
        }
        return ordered;
    }

    private static @Nullable TraceEvent firstUnplaced(TraceEvent event, BitSet placed) {
        for (int i = 0; i < event.causes.size(); i++) {
            if (!placed.get(event.causes.get(i).index)) {
                return event.causes.get(i);
            }
        }
        return event.follows != null && !placed.get(event.follows.index) ? event.follows : null;
    }

    private static TraceEvent breakCircle(TraceEvent earliest, BitSet placed, boolean strict) {
        if (strict) {
            throw new IllegalStateException("The events wait for one another in a circle, from the " + earliest.name()
                    + " at " + earliest.timeNanos() + " ns in process " + earliest.process()
                    + ". Check the messages' peers, tags and times");
        }
        earliest.causes = earliest.causes.stream()
                .filter(cause -> placed.get(cause.index))
                .toList();
        earliest.follows = null;
        return earliest;
    }
}
