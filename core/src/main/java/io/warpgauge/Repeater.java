package io.warpgauge;

import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Medians;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.recording.Series;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One run of {@link GpuSession#repeat}: it asks for batches of repeats, and judges them in order. */
final class Repeater<E extends Throwable> {
    /** Warm-up compares the medians of two stretches of this many calls. */
    private static final int STRETCH = 3;

    private static final int MOST_WARM_UPS = 200;
    private static final double STEADY_PERCENT = 2;

    private final Recording recording;
    private final Repeats plan;
    private final GpuWork<E> work;
    private final long startNanos = System.nanoTime();

    private final List<Long> warmUps = new ArrayList<>();
    private final List<Series.Repeat> kept = new ArrayList<>();
    private final List<Long> nanos = new ArrayList<>();
    private boolean steady;
    private int throttled;

    Repeater(Recording recording, Repeats plan, GpuWork<E> work) {
        this.recording = recording;
        this.plan = plan;
        this.work = work;
    }

    RepeatedProfile run() throws E {
        GpuProfile first = view(recording.measure(work));
        if (DeviceWork.count(first.data) == 0 || !first.data.has(Capability.TIMING)) {
            return new RepeatedProfile(first, first, first, List.of(), new RepeatedProfile.Course(0, 0, false, false));
        }
        Series series = recording.beginSeries(plan.flushL2);
        boolean precise = false;
        while (kept.size() < plan.fewest
                || (!precise
                        && kept.size() < plan.most
                        && series.hasRoom()
                        && isWithin(plan.timeLimit, System.nanoTime()))) {
            boolean roomToWarmUp = series.hasRoom();
            for (Series.Repeat repeat : recording.runBatch(series, batchSize(), work)) {
                judge(repeat, roomToWarmUp);
            }
            precise = !nanos.isEmpty()
                    && Medians.precisionPercent(nanos).orElse(Double.MAX_VALUE) <= plan.precisionPercent;
        }
        Series.Repeat typical =
                kept.get(nanos.indexOf(nanos.stream().sorted().toList().get(nanos.size() / 2)));
        return new RepeatedProfile(
                first,
                view(recording.keep(series, kept)),
                view(recording.dataOf(series, typical)),
                nanos,
                new RepeatedProfile.Course(warmUps.size(), throttled, steady, precise));
    }

    /** Up to the fewest, no repeat is asked for that may not be needed. After that, they grow by a quarter at a time. */
    private int batchSize() {
        return kept.size() < plan.fewest
                ? plan.fewest - kept.size()
                : Math.min(plan.most - kept.size(), Math.max(2 * STRETCH, kept.size() / 4));
    }

    private void judge(Series.Repeat repeat, boolean roomToWarmUp) {
        if (!steady
                && roomToWarmUp
                && warmUps.size() < MOST_WARM_UPS
                && isWithin(plan.timeLimit.dividedBy(3), repeat.startNanos())) {
            warmUps.add(repeat.gpuNanos());
            steady = !repeat.hadFirstUse() && isSteady();
        } else if (throttled < plan.throttleRetries && repeat.wasThrottled()) {
            throttled++;
        } else {
            kept.add(repeat);
            nanos.add(repeat.gpuNanos());
        }
    }

    private boolean isSteady() {
        int size = warmUps.size();
        if (size < 2 * STRETCH) {
            return false;
        }
        double earlier = Medians.of(warmUps.subList(size - 2 * STRETCH, size - STRETCH));
        return 100 * Math.abs(Medians.of(warmUps.subList(size - STRETCH, size)) - earlier)
                <= Math.max(STEADY_PERCENT, plan.precisionPercent) * earlier;
    }

    private boolean isWithin(Duration limit, long atNanos) {
        return Duration.ofNanos(atNanos - startNanos).compareTo(limit) < 0;
    }

    private GpuProfile view(ProfileData data) {
        return GpuProfile.fromData(data, recording.scope());
    }
}
