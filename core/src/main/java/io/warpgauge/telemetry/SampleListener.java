package io.warpgauge.telemetry;

import java.io.IOException;

/** Receives a tracker's samples, in order, on a thread of its own. Throwing or blocking doesn't stop the sampling. */
@FunctionalInterface
public interface SampleListener {
    void onSample(GpuSample sample) throws IOException;
}
