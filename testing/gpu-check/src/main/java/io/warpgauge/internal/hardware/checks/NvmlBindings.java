package io.warpgauge.internal.hardware.checks;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.internal.cuda.Driver;
import io.warpgauge.internal.cuda.nvml.Nvml;
import io.warpgauge.internal.cuda.nvml.NvmlSensors;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.text.Units;
import io.warpgauge.samples.Cuda;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** NVML through Warpgauge's own library, against NVML through the presets. */
public final class NvmlBindings {
    private static final int ROUNDS = 20;

    /** A reading can rise and fall again between the two that enclose it. */
    private static final int FEWEST_AGREEMENTS = 15;

    private record Round(GpuSample before, GpuSample own, GpuSample after) {
        boolean agreesOn(Sensor sensor) {
            Measured<Long> first = before.get(sensor);
            Measured<Long> middle = own.get(sensor);
            Measured<Long> last = after.get(sensor);
            if (!first.isPresent() || !middle.isPresent() || !last.isPresent()) {
                return first.isPresent() == middle.isPresent();
            }
            return middle.get() >= Math.min(first.get(), last.get())
                    && middle.get() <= Math.max(first.get(), last.get());
        }
    }

    private NvmlBindings() {}

    public static void compare(Trial trial) throws IOException, UnavailableException {
        try (Cuda cuda = new Cuda()) {
            List<DeviceFacts> devices = Driver.open().devices();
            NvmlSensors own = requireNonNull(Nvml.throughOwnLibrary(devices).get(0));
            NvmlSensors presets = Nvml.throughPresets(Settings.current(), devices)
                    .map(all -> all.get(0))
                    .orElseThrow(() -> new IllegalStateException("the presets for NVML did not load"));
            DriverCalls.spin(cuda, 300_000_000).launch();
            List<Round> rounds = new ArrayList<>();
            for (int i = 0; i < ROUNDS; i++) {
                rounds.add(new Round(read(presets), read(own), read(presets)));
            }
            trial.observe("the last round: " + rounds.get(ROUNDS - 1));
            trial.expect(
                    read(own).get(Sensor.TOTAL_MEMORY_BYTES).isPresent()
                            || read(own).get(Sensor.TEMPERATURE_CELSIUS).isPresent(),
                    "there are readings to compare");
            for (Sensor sensor : Sensor.values()) {
                trial.expectBetween(
                        "rounds that agree on " + Units.words(sensor),
                        (double) rounds.stream()
                                .filter(round -> round.agreesOn(sensor))
                                .count(),
                        FEWEST_AGREEMENTS,
                        ROUNDS);
            }
        }
    }

    private static GpuSample read(NvmlSensors sensors) throws IOException {
        GpuSample.Builder sample = GpuSample.builder(Instant.now(), 0);
        sensors.read(sample, sensor -> true);
        return sample.build();
    }
}
