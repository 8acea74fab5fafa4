package io.warpgauge.replay;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kernel, copy, memset or whole graph on a device. */
public final class WorkEvent extends TraceEvent {
    private final int deviceId;
    private @Nullable CallEvent launch;

    WorkEvent(Place place, String name, int deviceId) {
        super(place, name);
        this.deviceId = deviceId;
    }

    public int deviceId() {
        return deviceId;
    }

    /** Returns the call that started this, if it was recorded. */
    public Optional<CallEvent> launch() {
        return Optional.ofNullable(launch);
    }

    void launchedBy(@Nullable CallEvent call) {
        launch = call;
        waitFor(call);
        if (call != null) {
            call.launched = plus(call.launched, this);
        }
    }
}
