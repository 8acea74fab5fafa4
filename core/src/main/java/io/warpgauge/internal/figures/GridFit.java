package io.warpgauge.internal.figures;

import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How one launch's grid fits its device.
 *
 * @param wavesPerSm how many times over the grid fills every SM
 * @param estimatedOccupancyPercent theoretical occupancy, scaled down where the grid is less than one wave
 */
public record GridFit(double wavesPerSm, double estimatedOccupancyPercent) {
    private record Launch(int device, LaunchShape shape) {}

    public static Measured<GridFit> of(DeviceFacts device, LaunchShape shape) {
        return Occupancy.onDevice(device, shape)
                .flatMap(occupancy -> device.get(DeviceFact.SM_COUNT).flatMap(sms -> {
                    if (occupancy.blocksPerSm() == 0 || sms <= 0) {
                        return Measured.absent("a launch of " + shape + " doesn't fit " + device.label());
                    }
                    double waves = blocks(shape) / sms / occupancy.blocksPerSm();
                    return Measured.of(new GridFit(waves, occupancy.percent() * Math.min(1, waves)));
                }));
    }

    public static double blocks(LaunchShape shape) {
        return shape.grid().stream().mapToDouble(Integer::doubleValue).reduce(1, (a, b) -> a * b);
    }

    /** Returns the mean over some kernel rows, weighted by their times where they have any. */
    public static Measured<GridFit> mean(ProfileData data, int[] rows) {
        Table kernels = data.table(RowKind.KERNEL);
        boolean byTime = data.has(Capability.TIMING)
                && Arrays.stream(rows).anyMatch(row -> kernels.isTimed(row) && kernels.nanos(row) > 0);
        Map<Launch, Long> weights = new LinkedHashMap<>();
        for (int row : rows) {
            LaunchShape shape = kernels.shape(row);
            if (shape == null) {
                return Measured.absent(
                        "the recording has no launch shape for " + KernelNames.shortName(kernels.name(row)));
            }
            weights.merge(
                    new Launch(kernels.device(row), shape),
                    !byTime ? 1 : kernels.isTimed(row) ? kernels.nanos(row) : 0,
                    Long::sum);
        }
        double total = weights.values().stream().mapToDouble(Long::doubleValue).sum();
        double waves = 0;
        double occupancy = 0;
        for (Map.Entry<Launch, Long> launch : weights.entrySet()) {
            Measured<GridFit> fit =
                    of(data.device(launch.getKey().device()), launch.getKey().shape());
            if (!fit.isPresent()) {
                return fit;
            }
            waves += fit.get().wavesPerSm() * launch.getValue();
            occupancy += fit.get().estimatedOccupancyPercent() * launch.getValue();
        }
        return rows.length == 0
                ? Measured.absent("no kernel ran")
                : Measured.of(new GridFit(waves / total, occupancy / total));
    }
}
