package io.warpgauge.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuDevice;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What {@code summary --json} prints. The keys are released names, and an absent figure is null. */
final class SummaryJson {
    private SummaryJson() {}

    static ObjectNode of(GpuProfile profile) {
        ObjectNode summary = JsonNodeFactory.instance.objectNode();
        summary.put("windowNanos", nanos(profile.window()));
        ArrayNode devices = summary.putArray("devices");
        for (GpuDevice device : profile.devices()) {
            devices.addObject()
                    .put("id", device.id())
                    .put("name", orNull(device.name()))
                    .put("busyNanos", nanos(profile.busyTime(device.id())))
                    .put("idlePercent", percent(profile.idlePercent(device.id())));
        }
        summary.put("launches", orNull(profile.launchCount()));
        Measured<Integer> names =
                profile.launchCount().map(recorded -> profile.kernels().size());
        summary.put("kernelNames", orNull(names));
        summary.put("kernelNanos", nanos(profile.kernelTime()));
        summary.put("copies", orNull(profile.copies().count()));
        summary.put("copyBytes", orNull(profile.copies().bytes()));
        ArrayNode kernels = summary.putArray("kernels");
        for (KernelStats kernel : profile.kernels()) {
            kernels.addObject()
                    .put("name", kernel.name())
                    .put("count", kernel.count())
                    .put("totalNanos", nanos(kernel.totalTime()))
                    .put("medianNanos", nanos(kernel.medianTime()))
                    .put(
                            "theoreticalOccupancyPercent",
                            percent(kernel.theoreticalOccupancy().map(Occupancy::percent)));
        }
        profile.warnings().forEach(summary.putArray("warnings")::add);
        return summary;
    }

    private static @Nullable Long nanos(Measured<Duration> time) {
        return orNull(time.map(Duration::toNanos));
    }

    private static @Nullable Double percent(Measured<Double> percent) {
        return orNull(percent.map(value ->
                new BigDecimal(value).setScale(4, RoundingMode.HALF_EVEN).doubleValue()));
    }

    private static <T> @Nullable T orNull(Measured<T> figure) {
        return figure.isPresent() ? figure.get() : null;
    }
}
