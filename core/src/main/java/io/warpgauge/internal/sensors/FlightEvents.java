package io.warpgauge.internal.sensors;

import io.warpgauge.telemetry.GpuSample;
import jdk.jfr.FlightRecorder;

/** Puts samples in any running JFR recording. It never starts JFR, and works on runtimes that lack it. */
public final class FlightEvents {
    private static final boolean HAS_JFR =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private FlightEvents() {}

    public static void emit(GpuSample sample) {
        if (HAS_JFR && FlightRecorder.isInitialized()) {
            SampleFlightEvent.emit(sample);
        }
    }
}
