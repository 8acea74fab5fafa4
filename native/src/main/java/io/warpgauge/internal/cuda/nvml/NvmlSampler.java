package io.warpgauge.internal.cuda.nvml;

import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.spi.Sampler;
import io.warpgauge.internal.spi.UnavailableException;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Samples the devices of a profiled window. */
public final class NvmlSampler implements Sampler {
    private final Map<Integer, NvmlSensors> devices;

    public NvmlSampler(Settings settings, List<DeviceFacts> traced) throws UnavailableException {
        devices = Nvml.open(settings, traced, " To do without sensors, set warpgauge.sampleMillis=0.");
    }

    @Override
    public List<GpuSample> sample(Predicate<Sensor> wanted) {
        List<GpuSample> samples = new ArrayList<>();
        devices.forEach((id, sensors) -> {
            GpuSample.Builder sample = GpuSample.builder(Instant.now(), id);
            try {
                sensors.read(sample, wanted);
                samples.add(sample.build());
            } catch (IOException e) {
                Warnings.once("The sensors of device " + id + " can't be read: " + e.getMessage());
            }
        });
        return samples;
    }
}
