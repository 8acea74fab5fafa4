package io.warpgauge.analysis;

import io.warpgauge.internal.figures.Search;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.replay.CallEvent;
import io.warpgauge.replay.WorkEvent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds one device's idle stretches, and shares each out among its causes. */
final class GapFinder {
    /** Work that was launched longer ago than this is waiting for something else. */
    private static final long LONGEST_LATENCY_NANOS = 30_000;

    private final Activity activity;
    private final List<WorkEvent> work;
    private final Strands strands;
    /** Each call's time spent blocked excuses the host's delay once. */
    private final Set<CallEvent> spent = new HashSet<>();

    GapFinder(Activity activity, int deviceId) {
        this.activity = activity;
        work = activity.work.stream()
                .filter(each -> each.deviceId() == deviceId)
                .toList();
        strands = activity.strands();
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
                gaps.add(explain(from, to, next, place == work.size()));
                from = to;
            }
        }
        return gaps;
    }

    private Gap explain(long from, long to, @Nullable WorkEvent next, boolean isAfterAll) {
        CallEvent launch = next == null ? null : launchOf(next);
        boolean forHost = launch != null
                || ((next == null || Activity.isTouchedByHost(next)) && activity.data.has(Capability.API_CALLS));
        long called = launch == null ? to : clamp(launch.timeNanos(), from, to);
        long submitted = launch != null ? clamp(launch.endNanos(), from, to) : forHost ? to : from;
        Shares shares = new Shares(Intervals.of(from, to));
        // A pause stops no thread that is inside the driver, nor work that has been launched.
        shares.take(IdleCause.JVM_PAUSE, activity.pauses.clip(from, called));
        shares.take(IdleCause.FIRST_USE, activity.firstUses.clip(from, to));
        Strands.Blocked blocked = strands.holdingUp(launch);
        shares.take(IdleCause.BLOCKING_CALL, blocked.time().clip(from, submitted));
        if (forHost) {
            shares.take(isAfterAll ? IdleCause.AFTER_LAST_WORK : IdleCause.LATE_HOST, Intervals.of(from, called));
        }
        if (forHost || (next != null && next.isMigration())) {
            shares.take(IdleCause.LAUNCH_LATENCY, Intervals.of(from, submitted + LONGEST_LATENCY_NANOS));
        }
        shares.take(IdleCause.UNKNOWN, Intervals.of(from, to));
        List<CallEvent> candidates = blocked.calls();
        long catchingUp = 0;
        if (launch != null) {
            int place = Search.first(candidates, call -> call.timeNanos() >= from) - 1;
            if (place >= 0 && heldUp(candidates.get(place), from, launch) && spent.add(candidates.get(place))) {
                catchingUp = shares.moveToBlocking(from - candidates.get(place).timeNanos());
            }
        }
        int last = Search.first(candidates, call -> call.timeNanos() >= submitted) - 1;
        return new Gap(
                from,
                to,
                submitted,
                catchingUp,
                next,
                last >= 0 && shares.nanos.containsKey(IdleCause.BLOCKING_CALL) ? candidates.get(last) : null,
                shares.nanos);
    }

    /** A migration to the device that follows a call was asked for by it, as by a prefetch. */
    private static @Nullable CallEvent launchOf(WorkEvent work) {
        return work.isMigration()
                        && !Activity.isTouchedByHost(work)
                        && !work.causes().isEmpty()
                        && work.causes().get(0) instanceof CallEvent call
                ? call
                : work.launch().orElse(null);
    }

    /** Returns whether the call lasted until the device ran dry, or had only left it the end of its own upload. */
    private static boolean heldUp(CallEvent blocking, long dryNanos, CallEvent launch) {
        return blocking.endNanos() <= launch.timeNanos()
                && (blocking.endNanos() >= dryNanos
                        || blocking.launched().stream().anyMatch(copy -> copy.endNanos() >= dryNanos));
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

        long moveToBlocking(long mostNanos) {
            long credit = mostNanos;
            for (IdleCause cause : List.of(IdleCause.LATE_HOST, IdleCause.LAUNCH_LATENCY)) {
                long moved = Math.min(credit, nanos.getOrDefault(cause, 0L));
                add(cause, -moved);
                add(IdleCause.BLOCKING_CALL, moved);
                credit -= moved;
            }
            return mostNanos - credit;
        }

        private void add(IdleCause cause, long amount) {
            if (amount != 0) {
                nanos.merge(cause, amount, Long::sum);
            }
        }
    }
}
