package io.warpgauge.internal.baseline;

import io.warpgauge.internal.figures.Caveats;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Origin;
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
 * @param conditions what else may explain a difference, such as throttling and other processes
 * @param partial whether it is of an imported trace that lost records. Such a baseline is never stored.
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
        List<String> conditions,
        boolean partial) {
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

    /** Returns why a profile can't be, or be held to, a baseline, if it can't. */
    public static Optional<String> obstacle(ProfileData data) {
        return obstacle(data, false);
    }

    /** Returns why a profile can't be compared even with a warning. A trace that lost records can't be recorded again here. */
    public static Optional<String> obstacleToComparing(ProfileData data) {
        return obstacle(data, !data.origin().source().equals(Origin.LIVE));
    }

    private static Optional<String> obstacle(ProfileData data, boolean allowingLosses) {
        if (!data.has(Capability.TIMING)) {
            return Optional.of(data.require(Capability.TIMING).reason());
        }
        if ((!allowingLosses && !data.losses().isEmpty())
                || DeviceWork.unfinished(data) > 0
                || !data.clock().isSound()) {
            return Optional.of("the profile is incomplete: " + String.join("; ", Caveats.of(data)));
        }
        return DeviceWork.count(data) == 0 ? Optional.of("no device work was recorded") : Optional.empty();
    }

    /**
     * Sums a profile up. If it has repeats, only they count.
     *
     * @throws IllegalArgumentException with the {@link #obstacleToComparing}, if there is one
     */
    public static Baseline of(ProfileData data) {
        obstacleToComparing(data).ifPresent(reason -> {
            throw new IllegalArgumentException(data.origin().name() + " can't be compared: " + reason);
        });
        return new Summing(data).baseline();
    }
}
