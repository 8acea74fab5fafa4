package io.warpgauge;

import io.warpgauge.internal.figures.Medians;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.text.Units;
import java.time.Duration;
import java.util.List;

/** What {@link GpuSession#repeat} measured. A repeat's GPU time is the sum of its kernels', copies' and memsets' durations. */
public final class RepeatedProfile {
    /** How the repeating went. */
    record Course(int warmUps, int throttled, boolean steady, boolean precise) {}

    private final GpuProfile firstCall;
    private final GpuProfile all;
    private final GpuProfile typical;
    private final List<Long> nanos;
    private final Course course;

    RepeatedProfile(GpuProfile firstCall, GpuProfile all, GpuProfile typical, List<Long> nanos, Course course) {
        this.firstCall = firstCall;
        this.all = all;
        this.typical = typical;
        this.nanos = List.copyOf(nanos);
        this.course = course;
    }

    /** Returns the first call, with its loading, compiling and allocating. It is in no other figure here. */
    public GpuProfile firstCall() {
        return firstCall;
    }

    /** Returns all the kept repeats as one profile, for baselines and for checks on kernels' times. Counts are of all of them. */
    public GpuProfile profile() {
        return all;
    }

    /** Returns the repeat with the median GPU time, for checks on counts. */
    public GpuProfile typical() {
        return typical;
    }

    /** Returns how many repeats were kept. Without a GPU, or if the first call gave it no work, there are none. */
    public int count() {
        return nanos.size();
    }

    /** Returns the calls between the first and the first that was measured. */
    public int warmUpCount() {
        return course.warmUps();
    }

    /** Returns the repeats that were set aside because the GPU was throttled. */
    public int throttledCount() {
        return course.throttled();
    }

    /** Returns false if warm-up ended because its time was up. */
    public boolean wasSteady() {
        return course.steady();
    }

    /** Returns false if a limit ended the repeats before the median was as precise as was asked. */
    public boolean isPrecise() {
        return course.precise();
    }

    public Measured<Duration> medianTime() {
        return all.data
                .require(Capability.TIMING)
                .flatMap(timed -> nanos.isEmpty()
                        ? Measured.absent("the work gave the GPU nothing to do")
                        : Measured.of(Duration.ofNanos(Math.round(Medians.of(nanos)))));
    }

    /** Returns how far the median's 95% interval reaches from it. */
    public Measured<Double> precisionPercent() {
        return medianTime().flatMap(known -> Medians.precisionPercent(nanos));
    }

    @Override
    public String toString() {
        return medianTime()
                .map(median -> "Median GPU time " + Units.time(median)
                        + precisionPercent()
                                .map(percent -> " +/- " + Units.share(percent) + "%")
                                .orElse("")
                        + " over " + Units.count(count(), "repeat", "repeats")
                        + (isPrecise() ? "" : " (stopped by a limit)")
                        + ", after " + Units.count(warmUpCount(), "warm-up", "warm-ups")
                        + (wasSteady() ? "" : " (not steady)")
                        + (throttledCount() == 0 ? "" : ", with " + throttledCount() + " set aside as throttled")
                        + "; the first call took " + firstCall.window().map(Units::time)
                        + firstCall
                                .firstUseTime()
                                .map(time -> ", " + Units.time(time) + " of it loading or compiling")
                                .orElse(""))
                .toString();
    }
}
