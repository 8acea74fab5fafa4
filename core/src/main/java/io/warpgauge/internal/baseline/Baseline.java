package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one run is compared by. Counts and totals are for one repeat, one JMH operation, or else the whole profile.
 *
 * @param detail the level of a live profile, or empty
 * @param tickNanos the step of the clock that timed the work
 * @param perOperation whether the counts are means over JMH's operations, and so not exact
 * @param totals GPU time, in all and for each range
 * @param counts of all but launches, by what is counted
 * @param conditions throttling and other processes
 */
public record Baseline(
        String test,
        String gpu,
        String driver,
        String detail,
        long tickNanos,
        boolean perOperation,
        List<Kernel> kernels,
        Map<String, Estimate> totals,
        Map<String, Double> counts,
        List<String> conditions) {
    /** The folder, in the output folder, where a run leaves what may be accepted as its baselines. */
    public static final String CANDIDATES = "candidates";

    public static final String WHOLE = "total GPU time";
    public static final String SYNCHRONIZATIONS = "synchronisations";

    /**
     * One kernel's launches in one shape.
     *
     * @param totalNanos the plain sum of the launches' times
     * @param typical the time of one launch
     */
    public record Kernel(String name, String shape, double launches, double totalNanos, Estimate typical) {}

    /** Returns why two can't be compared, if they can't. */
    public static Optional<String> mismatch(Baseline old, Baseline now) {
        if (!old.detail.isEmpty() && !now.detail.isEmpty() && !old.detail.equals(now.detail)) {
            return Optional.of("it was recorded with " + old.detail + " detail before and " + now.detail
                    + " detail now, which cost different times");
        }
        return old.perOperation == now.perOperation
                ? Optional.empty()
                : Optional.of("only one of the runs is from JMH");
    }

    /** Returns why a profile can't be compared, if it can't. */
    public static Optional<String> obstacle(ProfileData data) {
        if (!data.has(Capability.TIMING)) {
            return Optional.of(data.require(Capability.TIMING).reason());
        }
        if (!data.losses().isEmpty()
                || DeviceWork.unfinished(data) > 0
                || !data.clock().isSound()) {
            return Optional.of("the profile is incomplete: " + String.join("; ", Caveats.of(data)));
        }
        return DeviceWork.count(data) == 0 ? Optional.of("no device work was recorded") : Optional.empty();
    }

    /**
     * Sums a profile up. If it has repeats, only they count.
     *
     * @throws IllegalArgumentException with the {@link #obstacle}, if there is one
     */
    public static Baseline of(ProfileData data) {
        obstacle(data).ifPresent(reason -> {
            throw new IllegalArgumentException(data.origin().name() + " can't be compared: " + reason);
        });
        return new Summing(data).baseline();
    }
}
