package io.warpgauge;

import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.recording.Series;
import io.warpgauge.internal.spi.CounterPlan;
import io.warpgauge.internal.store.Capability;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * One measurement of work that repeats in rounds of a fixed number of calls. It asks for them in batches, and judges them
 * in order: warm-up, then throttled rounds, then those that are kept.
 */
final class Rounds {
    private final Recording recording;
    private final Repeats plan;
    private final int callsInARound;
    private final long startNanos;
    private final WarmUp warmUp;
    private final List<Series.Repeat> unjudged = new ArrayList<>();
    private int throttled;

    final Series series;
    final List<List<Series.Repeat>> kept = new ArrayList<>();

    Rounds(Recording recording, Repeats plan, int callsInARound, long startNanos) {
        this.recording = recording;
        this.plan = plan;
        this.callsInARound = callsInARound;
        this.startNanos = startNanos;
        warmUp = new WarmUp(plan, startNanos);
        series = recording.beginSeries(plan.flushL2, plan.setUp);
    }

    /**
     * Goes on until there are enough, or a limit is reached.
     *
     * @param callsOfEach how many of a round's calls are of each piece of work, which is what the plan's counts are of
     */
    <E extends Throwable> void run(GpuWork<E> work, int callsOfEach, BooleanSupplier isEnough) throws E {
        int fewest = (plan.fewest + callsOfEach - 1) / callsOfEach;
        int most = Math.max(fewest, plan.most / callsOfEach);
        while (kept.size() < fewest
                || !unjudged.isEmpty()
                || (kept.size() < most
                        && series.hasRoom()
                        && plan.isWithinTime(System.nanoTime() - startNanos)
                        && !isEnough.getAsBoolean())) {
            // Up to the fewest, no round is asked for that may not be needed. After that, they grow by a quarter at a
            // time.
            int rounds = kept.size() < fewest
                    ? fewest - kept.size()
                    : !unjudged.isEmpty()
                            ? 1
                            : Math.min(most - kept.size(), Math.max(2 * WarmUp.STRETCH, kept.size() / 4));
            boolean hasRoom = series.hasRoom();
            // A batch's first call is cold, and must not always fall to the same piece of work. Where calls are so long
            // that
            // the batch has no second round, they all share that cost, and it is negligible.
            boolean leadsIn = callsInARound > 1 && unjudged.isEmpty();
            int calls =
                    (int) Math.min(Integer.MAX_VALUE, (rounds + (leadsIn ? 1L : 0)) * callsInARound - unjudged.size());
            List<Series.Repeat> batch = recording.runBatch(series, calls, work);
            for (Series.Repeat call :
                    batch.subList(leadsIn && batch.size() >= 2 * callsInARound ? callsInARound : 0, batch.size())) {
                unjudged.add(call);
                if (unjudged.size() == callsInARound) {
                    judge(List.copyOf(unjudged), hasRoom);
                    unjudged.clear();
                }
            }
        }
    }

    private void judge(List<Series.Repeat> round, boolean hasRoom) {
        if (warmUp.takes(round, hasRoom)) {
            return;
        }
        if (throttled < plan.throttleRetries && round.stream().anyMatch(Series.Repeat::wasThrottled)) {
            throttled++;
        } else {
            kept.add(round);
        }
    }

    /** Returns the kept calls that stand at these places in their rounds. */
    List<Series.Repeat> calls(int... places) {
        List<Series.Repeat> calls = new ArrayList<>(kept.size() * places.length);
        for (List<Series.Repeat> round : kept) {
            for (int place : places) {
                calls.add(round.get(place));
            }
        }
        return calls;
    }

    private Series.Repeat typical(int... places) {
        List<Series.Repeat> calls = calls(places);
        return calls.stream()
                .sorted(Comparator.comparingLong(Series.Repeat::gpuNanos))
                .toList()
                .get(calls.size() / 2);
    }

    /** Runs the work again under counters, for the typical one of the calls at these places. It returns how they differed, if they did. */
    <E extends Throwable> Optional<String> count(CounterPlan counters, GpuWork<E> work, int... places) throws E {
        return recording.count(series, typical(places), counters, work);
    }

    /** Counts the work once more, if its baseline keeps counts. */
    <E extends Throwable> void countForTheBaseline(GpuWork<E> work, int... places) throws E {
        if (recording.keepsCounts()) {
            count(CounterPlan.ofCounts(1), work, places);
        }
    }

    /** Marks the calls at these places as repeats that count in the session, and returns their profile. */
    RepeatedProfile keep(GpuProfile firstCall, boolean precise, boolean measuredAgain, int... places) {
        List<Series.Repeat> calls = calls(places);
        Series.Repeat typical = typical(places);
        return new RepeatedProfile(
                firstCall,
                GpuProfile.fromData(recording.keep(series, calls), recording.scope()),
                GpuProfile.fromData(recording.dataOf(series, List.of(typical), false), recording.scope()),
                new RepeatedProfile.Course(
                        figures(calls, Series.Repeat::gpuNanos),
                        figures(calls, Series.Repeat::elapsedNanos),
                        warmUp.steps() * places.length,
                        throttled * places.length,
                        warmUp.isSteady(),
                        precise,
                        measuredAgain));
    }

    static List<Long> figures(List<Series.Repeat> calls, Function<Series.Repeat, Long> figure) {
        return calls.stream().map(figure).toList();
    }

    /** Returns the first call's profile, with the set-up before it. */
    static <E extends Throwable> GpuProfile firstCall(Recording recording, Repeats plan, GpuWork<E> work) throws E {
        if (plan.setUp != null) {
            plan.setUp.run();
        }
        return GpuProfile.fromData(recording.measure(work), recording.scope());
    }

    static boolean canRepeat(GpuProfile firstCall) {
        return DeviceWork.count(firstCall.data) > 0 && firstCall.data.has(Capability.TIMING);
    }
}
