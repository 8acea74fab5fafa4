package io.warpgauge.internal.spi;

import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import java.util.List;
import java.util.function.Predicate;

/** Reads the sensors of the devices that are being traced. */
public interface Sampler {
    /** Returns one sample for each device. It is called from one background thread. */
    List<GpuSample> sample(Predicate<Sensor> wanted);
}
