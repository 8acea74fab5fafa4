package io.warpgauge.analysis;

import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Search;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.replay.CallEvent;
import io.warpgauge.replay.WorkEvent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds one device's idle stretches, and shares each out among its causes. */
final class GapFinder {
    /** Work that was launched longer ago than this is waiting for something else. */
    private static final long LONGEST_LATENCY_NANOS = 30_000;
    /** A launch call that takes longer is doing something else, such as unrecorded loading. A graph's may take any time. */
    private static final long LONGEST_CALL_NANOS = 250_000;

    private final Activity activity;
    private final List<WorkEvent> work;
    private final List<CallEvent> blockingCalls;
    private final Map<Measured<Long>, List<CallEvent>> blockingCallsByThread;
    private final Map<Measured<Long>, Intervals> blockedByThread = new HashMap<>();
    private final Intervals anyBlocked;
    /** Each call's time spent blocked excuses the host's delay once. */
    private final Set<CallEvent> spent = new HashSet<>();

    GapFinder(Activity activity, int deviceId) {
        this.activity = activity;
        work = activity.work.stream()
                .filter(each -> each.deviceId() == deviceId)
                .toList();
        blockingCalls = activity.calls.stream()
                .filter(call -> call.returned().isPresent())
                .toList();
        blockingCallsByThread = blockingCalls.stream().collect(Collectors.groupingBy(CallEvent::thread));
        blockingCallsByThread.forEach((thread, calls) -> blockedByThread.put(thread, Activity.union(calls.stream())));
        anyBlocked = Activity.union(blockingCalls.stream());
    }

    List<Gap> find() {
        Intervals busy = Activity.union(work.stream());
        // Work of no length still ends a gap, and has its own launch.
        Intervals idle = activity.data.window().minus(busy);
        List<Gap> gaps = new ArrayList<>();
        int place = 0;
        for (int i = 0; i < idle.size(); i++) {
            for (long from = idle.start(i); from < idle.end(i); ) {
                while (place < work.size() && work.get(place).timeNanos() <= from) {
                    place++;
                }
                WorkEvent next =
                        place < work.size() && work.get(place).timeNanos() <= idle.end(i) ? work.get(place) : null;
                long to = next == null ? idle.end(i) : next.timeNanos();
                gaps.add(explain(from, to, next));
                from = to;
            }
        }
        return gaps;
    }

    private Gap explain(long from, long to, @Nullable WorkEvent next) {
        CallEvent launch = next == null ? null : next.launch().orElse(null);
        long called = launch == null ? to : clamp(launch.timeNanos(), from, to);
        long submitted = launch == null ? to : clamp(launch.endNanos(), from, to);
        Shares shares = new Shares(Intervals.of(from, to));
        // A pause stops no thread that is inside the driver, nor work that has been launched.
        shares.take(IdleCause.JVM_PAUSE, activity.pauses.clip(from, called));
        shares.take(IdleCause.FIRST_USE, activity.firstUses.clip(from, to));
        shares.take(
                IdleCause.BLOCKING_CALL,
                (launch == null ? anyBlocked : blockedByThread.getOrDefault(launch.thread(), Intervals.EMPTY))
                        .clip(from, submitted));
        if (launch != null || (next == null && activity.data.has(Capability.API_CALLS))) {
            shares.take(IdleCause.LATE_HOST, Intervals.of(from, called));
            shares.take(
                    IdleCause.LAUNCH_LATENCY,
                    Intervals.of(
                            launch != null && launch.name().contains("Graph") ? called : submitted - LONGEST_CALL_NANOS,
                            submitted + LONGEST_LATENCY_NANOS));
        }
        shares.take(IdleCause.UNKNOWN, Intervals.of(from, to));
        List<CallEvent> candidates =
                launch == null ? blockingCalls : blockingCallsByThread.getOrDefault(launch.thread(), List.of());
        if (launch != null) {
            int place = Search.first(candidates, call -> call.endNanos() >= from);
            if (place < candidates.size()
                    && candidates.get(place).timeNanos() < from
                    && candidates.get(place).endNanos() <= launch.timeNanos()
                    && spent.add(candidates.get(place))) {
                shares.moveToBlocking(from - candidates.get(place).timeNanos());
            }
        }
        int last = Search.first(candidates, call -> call.timeNanos() >= submitted) - 1;
        return new Gap(
                from,
                to,
                next,
                last >= 0 && shares.nanos.containsKey(IdleCause.BLOCKING_CALL) ? candidates.get(last) : null,
                shares.nanos);
    }

    private static long clamp(long nanos, long from, long to) {
        return Math.max(from, Math.min(nanos, to));
    }

    /** Gives each instant of a gap to the first cause that claims it. */
    private static final class Shares {
        final Map<IdleCause, Long> nanos = new EnumMap<>(IdleCause.class);
        private Intervals left;

        Shares(Intervals gap) {
            left = gap;
        }

        void take(IdleCause cause, Intervals claim) {
            if (!claim.isEmpty() && !left.isEmpty()) {
                Intervals rest = left.minus(claim);
                add(cause, left.totalNanos() - rest.totalNanos());
                left = rest;
            }
        }

        void moveToBlocking(long mostNanos) {
            long credit = mostNanos;
            for (IdleCause cause : List.of(IdleCause.LATE_HOST, IdleCause.LAUNCH_LATENCY)) {
                long moved = Math.min(credit, nanos.getOrDefault(cause, 0L));
                add(cause, -moved);
                add(IdleCause.BLOCKING_CALL, moved);
                credit -= moved;
            }
        }

        private void add(IdleCause cause, long amount) {
            if (amount != 0) {
                nanos.merge(cause, amount, Long::sum);
            }
        }
    }
}
