package io.warpgauge;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.text.Arguments;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How {@link GpuSession#repeat} repeats work: until its GPU time is steady, and then until the median is precise enough
 * or the time is up.
 */
public final class Repeats {
    final double precisionPercent;
    final Duration timeLimit;
    final int fewest;
    final int most;
    final int throttleRetries;
    final boolean flushL2;
    final @Nullable Runnable setUp;

    private Repeats(
            double precisionPercent,
            Duration timeLimit,
            int fewest,
            int most,
            int throttleRetries,
            boolean flushL2,
            @Nullable Runnable setUp) {
        this.precisionPercent = precisionPercent;
        this.timeLimit = timeLimit;
        this.fewest = fewest;
        this.most = most;
        this.throttleRetries = throttleRetries;
        this.flushL2 = flushL2;
        this.setUp = setUp;
    }

    /** Returns a precision of 1% within 5 s, from 10 to 1,000 repeats, 20 retries after throttling, and no flushing. */
    public static Repeats defaults() {
        return new Repeats(1, Duration.ofSeconds(5), 10, 1000, 20, false, null);
    }

    /** Sets how close to the median both ends of its 95% interval must be. */
    public Repeats withPrecisionPercent(double percent) {
        Arguments.requirePercent("The precision", percent);
        return new Repeats(percent, timeLimit, fewest, most, throttleRetries, flushL2, setUp);
    }

    /** Sets the time for all of it, of which warm-up gets at most a third. The fewest repeats are made however long they take. */
    public Repeats withTimeLimit(Duration limit) {
        if (limit.isNegative()) {
            throw new IllegalArgumentException("The time limit must not be negative, but was " + limit);
        }
        return new Repeats(precisionPercent, limit, fewest, most, throttleRetries, flushL2, setUp);
    }

    /** Sets the fewest and the most repeats to keep. */
    public Repeats withCount(int atLeast, int atMost) {
        if (atLeast < 1 || atMost < atLeast) {
            throw new IllegalArgumentException(
                    "The counts must be at least 1 and in order, but were " + atLeast + " and " + atMost);
        }
        return new Repeats(precisionPercent, timeLimit, atLeast, atMost, throttleRetries, flushL2, setUp);
    }

    /** Sets how many throttled repeats are set aside. Later ones are kept, and the profile warns of them. */
    public Repeats withThrottleRetries(int retries) {
        Arguments.requireNotNegative("The number of retries", retries);
        return new Repeats(precisionPercent, timeLimit, fewest, most, retries, flushL2, setUp);
    }

    /** Has each repeat start with a cold L2 cache, on the device that was used last. The flush is in no profile. */
    public Repeats flushingL2() {
        return new Repeats(precisionPercent, timeLimit, fewest, most, throttleRetries, true, setUp);
    }

    /**
     * Has this run before every call of the work, as when an in-place algorithm needs its input restored. It is waited for,
     * and is in no repeat's figures, though it is part of the whole test's profile.
     */
    public Repeats withSetUp(Runnable beforeEachCall) {
        return new Repeats(
                precisionPercent,
                timeLimit,
                fewest,
                most,
                throttleRetries,
                flushL2,
                requireNonNull(beforeEachCall, "beforeEachCall"));
    }

    boolean isWithinTime(long nanos) {
        return Duration.ofNanos(nanos).compareTo(timeLimit) < 0;
    }
}
