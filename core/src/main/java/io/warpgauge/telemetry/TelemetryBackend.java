package io.warpgauge.telemetry;

import java.io.IOException;
import java.util.List;
import java.util.ServiceLoader;

/** A source of devices and their sensors. Trackers find each by {@link ServiceLoader}. */
@FunctionalInterface
public interface TelemetryBackend {
    /**
     * Returns the devices that this back end can read, which may be none. Each tracker calls it once.
     *
     * @throws IOException with the cause and the cure, if they can't be read
     */
    List<DeviceSensors> open() throws IOException;
}
