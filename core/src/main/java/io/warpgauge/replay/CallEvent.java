package io.warpgauge.replay;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.store.CallKind;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call that the host made to the driver or the runtime. */
public final class CallEvent extends TraceEvent {
    List<WorkEvent> launched = List.of();

    @Nullable
    ReturnEvent returned;

    @Nullable
    CallEvent outer;

    private final CallKind kind;

    CallEvent(Place place, String name, CallKind kind) {
        super(place, name);
        this.kind = kind;
    }

    /**
     * Returns what the call does.
     *
     * @hidden
     */
    @Internal
    public CallKind kind() {
        return kind;
    }

    /** Returns the kernels, copies and memsets that this started. A graph's launch has many. */
    public List<WorkEvent> launched() {
        return Collections.unmodifiableList(launched);
    }

    /** Returns the end of the wait, if this is a call that blocks until the device has done something. */
    public Optional<ReturnEvent> returned() {
        return Optional.ofNullable(returned);
    }

    /** Returns the event that what comes after this call waits for. */
    TraceEvent end() {
        return returned == null ? this : returned;
    }

    /** Returns the runtime's call that made this one. The outer call has the links. */
    public Optional<CallEvent> outer() {
        return Optional.ofNullable(outer);
    }
}
