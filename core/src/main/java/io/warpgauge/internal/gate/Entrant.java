package io.warpgauge.internal.gate;

import io.warpgauge.Measured;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import java.util.Optional;

/**
 * A run that is brought to the gate.
 *
 * @param run its sums, or why it has none
 * @param isFaulty whether that is the run's own fault, and not the machine's
 * @param wasRequired whether it was recorded under {@code required}
 */
public record Entrant(Measured<Baseline> run, boolean isFaulty, boolean wasRequired) {
    public static Entrant of(ProfileData data) {
        Optional<String> obstacle = Baseline.obstacle(data);
        return new Entrant(
                obstacle.map(Measured::<Baseline>absent).orElseGet(() -> Measured.of(Baseline.of(data))),
                obstacle.isPresent() && isFaulty(data),
                data.origin().required());
    }

    /** Returns whether the obstacle to a profile's times is its own fault. */
    public static boolean isFaulty(ProfileData data) {
        return data.has(Capability.DEVICE_WORK)
                && (DeviceWork.count(data) == 0
                        || !data.losses().isEmpty()
                        || (data.has(Capability.TIMING) && data.clock().isSound()));
    }

    /** Whatever keeps this run from having sums is its own fault. */
    public static Entrant of(Measured<Baseline> run) {
        return new Entrant(run, !run.isPresent(), false);
    }

    public static Entrant unrecorded(String reason) {
        return new Entrant(Measured.absent(reason), false, false);
    }
}
