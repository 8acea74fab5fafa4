package io.warpgauge.internal.spi;

import io.warpgauge.internal.settings.Detail;
import io.warpgauge.internal.settings.Settings;

/** A vendor's way to record GPU work. */
public interface Backend {
    /** Returns whether the machine appears to have a GPU, without loading any library. */
    boolean seemsPresent();

    /** Checks for a driver and a device, without starting to record. */
    void checkDriver() throws UnavailableException;

    /** Starts recording, for the life of the process. It is called at most once. */
    Collector attach(Settings settings, Detail detail) throws UnavailableException;
}
