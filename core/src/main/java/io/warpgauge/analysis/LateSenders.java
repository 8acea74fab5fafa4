package io.warpgauge.analysis;

import io.warpgauge.Measured;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.store.Row;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.Dependence;
import io.warpgauge.replay.Direction;
import io.warpgauge.replay.EventValues;
import io.warpgauge.replay.ReceiveEvent;
import io.warpgauge.replay.Replay;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.WorkEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who kept the others waiting, at messages and at NCCL's and RCCL's collectives.
 *
 * <p>A send is late if its call was entered after the receive's, and the wait is the difference. At an NCCL or RCCL collective, each rank
 * waits from the start of its kernel to the start of the last rank's.
 *
 * <p>Each rank's collectives are matched in order, within a process group if the trace names it. Matching stops, with a warning, at a
 * rank that has fewer, at kernels that differ, or at a reduction that one rank ended before another began. Ranks on different hosts need
 * their clocks in step.
 */
public final class LateSenders {
    private final List<Meeting> lateSends;
    private final List<Meeting> collectives = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final long matchedMessages;

    private LateSenders(Trace trace) {
        EventValues<Meeting> late = trace.newValues();
        EventValues<Boolean> matched = trace.newValues();
        EventValues<WorkEvent> kernels = trace.newValues();
        new Replay()
                .forward("receives", ReceiveEvent.class, Dependence.NONE, (receive, direction) -> {
                    matched.put(receive, receive.send().isPresent());
                    receive.send()
                            .filter(send -> send.timeNanos() > receive.enteredNanos())
                            .ifPresent(send -> late.put(
                                    receive,
                                    new Meeting(
                                            send,
                                            Map.of(receive.process(), receive.enteredNanos()),
                                            Map.of(
                                                    receive.process(),
                                                    Math.min(send.timeNanos(), receive.timeNanos())
                                                            - receive.enteredNanos()))));
                })
                .forward("collectives", WorkEvent.class, Dependence.NONE, (work, direction) -> {
                    if (KernelNames.isCollective(work.name())) {
                        kernels.put(work, work);
                    }
                })
                .run(trace, Direction.FORWARD);
        lateSends = late.values();
        matchedMessages =
                matched.values().stream().filter(Boolean::booleanValue).count();
        if (matchedMessages < matched.values().size()) {
            warnings.add(Units.count(matched.values().size() - matchedMessages, "receive has", "receives have")
                    + " no matching send");
        }
        if (trace.profiles().size() != 1) {
            kernels.values().stream()
                    .collect(Collectors.groupingBy(LateSenders::groupOf, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(this::match);
        }
        trace.profiles().forEach((rank, profile) -> {
            if (!profile.isComplete()) {
                warnings.add("the profile of rank " + rank + " is incomplete");
            }
        });
        collectives.sort(Comparator.comparingInt(meeting -> meeting.last().index()));
    }

    /** Matches the messages and collectives of a trace's processes, and finds who waited at each. */
    public static LateSenders of(Trace trace) {
        return new LateSenders(trace);
    }

    private static long groupOf(WorkEvent kernel) {
        return kernel.source()
                .map(source -> source instanceof KernelEvent details
                        ? details.processGroupId().orElse(Row.ABSENT)
                        : Row.ABSENT)
                .orElse(Row.ABSENT);
    }

    /** One collective that a rank lacks would shift all the later ones, so matching stops at the first doubt. */
    private void match(List<WorkEvent> kernels) {
        Map<Integer, List<WorkEvent>> byRank =
                kernels.stream().collect(Collectors.groupingBy(WorkEvent::process, TreeMap::new, Collectors.toList()));
        int most = byRank.values().stream().mapToInt(List::size).max().orElse(0);
        for (int i = 0; i < most && byRank.size() > 1; i++) {
            int place = i;
            List<WorkEvent> round = byRank.values().stream()
                    .filter(own -> place < own.size())
                    .map(own -> own.get(place))
                    .toList();
            WorkEvent last = Collections.max(round, Comparator.comparingLong(WorkEvent::timeNanos));
            String doubt = round.size() < byRank.size() ? "some ranks recorded fewer" : doubtAbout(round, last);
            if (!doubt.isEmpty()) {
                warnings.add(Units.count(most - i) + " of " + Units.count(most, "collective", "collectives")
                        + " could not be matched across ranks, as " + doubt);
                return;
            }
            List<WorkEvent> others = round.stream().filter(each -> each != last).toList();
            collectives.add(new Meeting(
                    last,
                    others.stream().collect(Collectors.toMap(WorkEvent::process, WorkEvent::timeNanos)),
                    others.stream()
                            .collect(Collectors.toMap(
                                    WorkEvent::process,
                                    each -> Math.min(last.timeNanos(), each.endNanos()) - each.timeNanos()))));
        }
    }

    private static String doubtAbout(List<WorkEvent> round, WorkEvent last) {
        if (round.stream().anyMatch(each -> !each.name().equals(last.name()))) {
            return "their kernels differ";
        }
        // No rank can finish one of these before every rank has joined it. The margin is for clocks on different hosts.
        boolean needsAll = Stream.of("AllReduce", "AllGather", "ReduceScatter").anyMatch(last.name()::contains);
        return needsAll && round.stream().anyMatch(each -> each.endNanos() + 1_000_000 < last.timeNanos())
                ? "one rank ended before another began. The recordings may cover different steps, or their clocks may differ"
                : "";
    }

    /** Returns each message whose send was entered after its receive, in the order of receiving. */
    public List<Meeting> lateSends() {
        return lateSends;
    }

    /** Returns each matched collective, in order. */
    public List<Meeting> collectives() {
        return Collections.unmodifiableList(collectives);
    }

    /** Returns the sum of all processes' waits. It is absent if no message or collective was matched. */
    public Measured<Duration> totalWait() {
        return all().map(meetings -> meetings.map(Meeting::totalWait).reduce(Duration.ZERO, Duration::plus));
    }

    /** Returns the longest that one process waited at one message or collective. */
    public Measured<Duration> longestWait() {
        return all().map(meetings -> meetings.map(Meeting::longestWait)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO));
    }

    private Measured<Stream<Meeting>> all() {
        return matchedMessages == 0 && collectives.isEmpty()
                ? Measured.absent("no message or collective was matched across processes")
                : Measured.of(Stream.concat(lateSends.stream(), collectives.stream()));
    }

    /** Returns what couldn't be matched, and so isn't counted. */
    public List<String> warnings() {
        return Collections.unmodifiableList(warnings);
    }

    @Override
    public String toString() {
        return Units.count(lateSends.size(), "late send", "late sends") + " and "
                + Units.count(collectives.size(), "collective", "collectives") + "; waits in all: "
                + totalWait().map(Units::time);
    }
}
