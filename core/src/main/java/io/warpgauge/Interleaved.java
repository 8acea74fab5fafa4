package io.warpgauge;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.figures.Means;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.recording.Series;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.text.Units;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;

/**
 * What {@link GpuSession#interleave} measured: two pieces of work that took turns, so that whatever drifted in the
 * meantime affected both alike.
 */
public final class Interleaved {
    /** A round is first, second, second, first, which also cancels a steady trend and any effect of order. */
    private static final int ROUND = 4;

    private static final int[] OF_FIRST = {0, 3};
    private static final int[] OF_SECOND = {1, 2};

    /** Elapsed time has the host's noise in it. Knowing it this well decides whether equal work is within 5%. */
    private static final double ELAPSED_PRECISION_PERCENT = 2;

    private final RepeatedProfile first;
    private final RepeatedProfile second;
    private final Measured<Means.Ratio> busy;
    private final Measured<Means.Ratio> elapsed;

    private Interleaved(
            RepeatedProfile first, RepeatedProfile second, Measured<Means.Ratio> busy, Measured<Means.Ratio> elapsed) {
        this.first = first;
        this.second = second;
        this.busy = busy;
        this.elapsed = elapsed;
    }

    static <E extends Throwable> Interleaved run(
            Recording recording, Repeats plan, GpuWork<? extends E> first, GpuWork<? extends E> second) throws E {
        long startNanos = System.nanoTime();
        GpuProfile firstCall = Rounds.firstCall(recording, plan, first);
        GpuProfile secondCall = Rounds.firstCall(recording, plan, second);
        if (!Rounds.canRepeat(firstCall) || !Rounds.canRepeat(secondCall)) {
            Measured<Means.Ratio> none = firstCall
                    .data
                    .require(Capability.TIMING)
                    .flatMap(timed -> Measured.absent("a piece of work gave the GPU nothing to time"));
            return new Interleaved(RepeatedProfile.ofOnly(firstCall), RepeatedProfile.ofOnly(secondCall), none, none);
        }
        Rounds rounds = new Rounds(recording, plan, ROUND, startNanos);
        BooleanSupplier precise = () -> isWithin(ratio(rounds, Series.Repeat::busyNanos), plan.precisionPercent);
        int[] calls = {0};
        rounds.<E>run(
                () -> {
                    int place = calls[0]++ % ROUND;
                    if (place == OF_FIRST[0] || place == OF_FIRST[1]) {
                        first.run();
                    } else {
                        second.run();
                    }
                },
                OF_FIRST.length,
                () -> precise.getAsBoolean()
                        && isWithin(
                                ratio(rounds, Series.Repeat::elapsedNanos),
                                Math.max(ELAPSED_PRECISION_PERCENT, plan.precisionPercent)));
        rounds.countForTheBaseline(first, OF_FIRST);
        rounds.countForTheBaseline(second, OF_SECOND);
        return new Interleaved(
                rounds.keep(firstCall, precise.getAsBoolean(), false, OF_FIRST),
                rounds.keep(secondCall, precise.getAsBoolean(), false, OF_SECOND),
                ratio(rounds, Series.Repeat::busyNanos),
                ratio(rounds, Series.Repeat::elapsedNanos));
    }

    private static boolean isWithin(Measured<Means.Ratio> measured, double percent) {
        return measured.map(ratio -> 100 * (ratio.high() / ratio.value() - 1) <= percent)
                .orElse(false);
    }

    private static Measured<Means.Ratio> ratio(Rounds rounds, ToLongFunction<Series.Repeat> time) {
        return Means.ratio(sums(rounds, OF_SECOND, time), sums(rounds, OF_FIRST, time));
    }

    private static List<Long> sums(Rounds rounds, int[] places, ToLongFunction<Series.Repeat> time) {
        return rounds.kept.stream()
                .map(round -> Arrays.stream(places)
                        .mapToObj(round::get)
                        .mapToLong(time)
                        .sum())
                .toList();
    }

    /** Returns the repeats of the first piece of work. */
    public RepeatedProfile first() {
        return first;
    }

    /** Returns the repeats of the second piece of work. */
    public RepeatedProfile second() {
        return second;
    }

    /** Returns how many times as fast the first is as the second, by the mean time for which each kept the GPU busy. */
    public Measured<Double> speedup() {
        return busy.map(Means.Ratio::value);
    }

    /** Returns how many times as fast the first is as the second, by mean elapsed time, which has the host's part in it too. */
    public Measured<Double> elapsedSpeedup() {
        return elapsed.map(Means.Ratio::value);
    }

    /**
     * Returns a speedup with its interval.
     *
     * @hidden
     */
    @Internal
    public Measured<Means.Ratio> ratio(boolean ofElapsedTime) {
        return ofElapsedTime ? elapsed : busy;
    }

    @Override
    public String toString() {
        return busy.map(ratio -> "The first is " + ratio.describe() + " as fast as the second in busy time"
                        + elapsed.map(other -> ", and " + other.describe() + " in elapsed time")
                                .orElse("")
                        + ", over " + Units.count(first.count(), "repeat", "repeats") + " of each")
                .toString();
    }
}
