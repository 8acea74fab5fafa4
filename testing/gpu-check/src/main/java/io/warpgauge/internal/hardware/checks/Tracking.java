package io.warpgauge.internal.hardware.checks;

import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.DeviceArray;
import io.warpgauge.samples.Kernel;
import io.warpgauge.telemetry.GpuStep;
import io.warpgauge.telemetry.GpuTracker;
import io.warpgauge.telemetry.SampleStore;
import io.warpgauge.telemetry.SensorStats;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** The tracker under a load that keeps the GPU busy. */
public final class Tracking {
    private Tracking() {}

    public static void underLoad(Trial trial) throws IOException {
        try (GpuTracker tracker = GpuTracker.open();
                Cuda cuda = new Cuda()) {
            tracker.setStore(SampleStore.jsonLines(Path.of("samples.jsonl")));
            tracker.setInterval(Duration.ofMillis(100));
            trial.expect(
                    tracker.countAllocations() && tracker.isAvailable(0),
                    "device 0 is available, with allocations counted");
            Kernel load = DriverCalls.spin(cuda, 50_000_000);
            load.launch();
            tracker.sampleNow(0);
            tracker.start(0);
            GpuStep step = tracker.step("load");
            try (DeviceArray ballast = new DeviceArray(1 << 28)) {
                ballast.fill(0);
                DriverCalls.launch(load, 50);
                cuda.synchronize();
            }
            step.close();
            tracker.sampleNow(0);
            tracker.stop();
            trial.observe("the last sample: " + tracker.sampleNow(0));
            compare(
                    trial,
                    tracker.statistics(0),
                    tracker.statistics(0, step),
                    Duration.between(step.start(), step.end()));
        }
    }

    private static void compare(Trial trial, SensorStats all, SensorStats loaded, Duration time) {
        trial.expectEqual("allocations", all.allocationCount(), 1);
        trial.expectEqual("frees", all.freeCount(), 1);
        trial.expectBetween("peak used GiB", all.peakMemoryBytes().get() / (double) (1 << 30), 1, 4);
        trial.expectBetweenIfPresent("mean utilisation", loaded.meanUtilizationPercent(), 90, 100);
        trial.expectBetweenIfPresent(
                "energy as a percentage of mean power by time",
                loaded.energyJoules()
                        .flatMap(joules ->
                                loaded.meanPowerWatts().map(watts -> 100 * joules / (watts * time.toMillis() / 1e3))),
                75,
                125);
        trial.observe("throttling: " + loaded.throttleReasons() + "; processes: " + loaded.peakProcessCount());
    }
}
