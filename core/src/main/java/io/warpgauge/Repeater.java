package io.warpgauge;

import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Medians;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One run of {@link GpuSession#repeat}. */
final class Repeater<E extends Throwable> {
    /** Warm-up compares the medians of two stretches of this many calls. */
    private static final int STRETCH = 3;

    private static final int MOST_WARM_UPS = 200;
    private static final double STEADY_PERCENT = 2;

    private final Recording recording;
    private final Repeats plan;
    private final GpuWork<E> work;
    private final long startNanos = System.nanoTime();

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
        List<Long> warmUps = new ArrayList<>();
        boolean steady = false;
        while (!steady && warmUps.size() < MOST_WARM_UPS && elapsed().compareTo(plan.timeLimit.dividedBy(3)) < 0) {
            GpuProfile call = once();
            warmUps.add(gpuNanos(call));
            steady = call.firstUseTime().orElse(Duration.ZERO).isZero() && isSteady(warmUps);
        }
        List<GpuProfile> kept = new ArrayList<>();
        List<Long> nanos = new ArrayList<>();
        int throttled = 0;
        boolean precise = false;
        while (kept.size() < plan.fewest
                || (!precise && kept.size() < plan.most && elapsed().compareTo(plan.timeLimit) < 0)) {
            GpuProfile repeat = once();
            if (throttled < plan.throttleRetries && wasThrottled(repeat)) {
                throttled++;
            } else {
                kept.add(repeat);
                nanos.add(gpuNanos(repeat));
                precise = Medians.precisionPercent(nanos).orElse(Double.MAX_VALUE) <= plan.precisionPercent;
            }
        }
        GpuProfile typical =
                kept.get(nanos.indexOf(nanos.stream().sorted().toList().get(nanos.size() / 2)));
        return new RepeatedProfile(
                first,
                view(recording.markRepeats(kept.stream().map(GpuProfile::data).toList())),
                typical,
                nanos,
                new RepeatedProfile.Course(warmUps.size(), throttled, steady, precise));
    }

    private GpuProfile once() throws E {
        if (Thread.currentThread().isInterrupted()) {
            throw new IllegalStateException("Interrupted while repeating the work");
        }
        if (plan.flushL2) {
            recording.flushL2();
        }
        return view(recording.measure(work));
    }

    private GpuProfile view(ProfileData data) {
        return GpuProfile.fromData(data, recording.scope());
    }

    private boolean isSteady(List<Long> nanos) {
        int size = nanos.size();
        if (size < 2 * STRETCH) {
            return false;
        }
        double earlier = Medians.of(nanos.subList(size - 2 * STRETCH, size - STRETCH));
        return 100 * Math.abs(Medians.of(nanos.subList(size - STRETCH, size)) - earlier)
                <= Math.max(STEADY_PERCENT, plan.precisionPercent) * earlier;
    }

    private static boolean wasThrottled(GpuProfile repeat) {
        return repeat.devices().stream()
                .anyMatch(device -> !repeat.sensors(device.id())
                        .throttleReasons()
                        .orElse(Set.of())
                        .isEmpty());
    }

    private static long gpuNanos(GpuProfile repeat) {
        return repeat.data.workTables().stream()
                .mapToLong(table -> table.rows()
                        .filter(table::isTimed)
                        .mapToLong(table::nanos)
                        .sum())
                .sum();
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
