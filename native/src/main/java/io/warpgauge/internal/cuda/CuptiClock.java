package io.warpgauge.internal.cuda;

import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.text.Units;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Maps CUPTI's clock, which is the wall clock and can be set, to {@link System#nanoTime}. */
final class CuptiClock {
    /** Less than this is drift or a slow reading, and only widens the margin. */
    private static final long JUMP_NANOS = 1_000_000;

    private static final long FALLBACK_MARGIN_NANOS = 1_000_000;
    private static final int TRIES = 5;

    /** What to add to CUPTI's time to get the JVM's. */
    record Reading(long offsetNanos, long errorNanos, String problem) {
        /** Returns how well times converted with this reading fit, given a reading taken after them. */
        ClockFit fitUntil(Reading later) {
            long shift = Math.abs(later.offsetNanos - offsetNanos);
            long error = errorNanos + later.errorNanos;
            String why = problem.isEmpty() ? later.problem : problem;
            if (why.isEmpty() && shift > JUMP_NANOS + error) {
                why = "the system clock jumped by " + Units.nanos((double) shift);
            }
            return new ClockFit(shift + error, why);
        }
    }

    private CuptiClock() {}

    /** Brackets CUPTI's clock with the JVM's, and keeps the narrowest of several tries. */
    static Reading read() {
        Reading best = readOnce();
        for (int i = 1; i < TRIES; i++) {
            Reading next = readOnce();
            best = next.errorNanos() < best.errorNanos() ? next : best;
        }
        return best;
    }

    private static Reading readOnce() {
        long before = System.nanoTime();
        long cupti = Bridge.timestamp();
        long after = System.nanoTime();
        if (cupti > 0) {
            return new Reading(before + (after - before) / 2 - cupti, (after - before + 1) / 2, "");
        }
        Instant wall = Instant.now();
        long wallNanos = TimeUnit.SECONDS.toNanos(wall.getEpochSecond()) + wall.getNano();
        return new Reading(
                after - wallNanos,
                FALLBACK_MARGIN_NANOS + System.nanoTime() - after,
                "CUPTI's clock can't be read (error " + -cupti + ") and the wall clock stands in for it");
    }
}
