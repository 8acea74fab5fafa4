package io.warpgauge.replay;

import io.warpgauge.internal.store.Row;

/** The closing of a range. */
public final class LeaveEvent extends TraceEvent {
    private final EnterEvent enter;

    LeaveEvent(EnterEvent enter, long nanos) {
        super(
                new Place(
                        enter.process(),
                        enter.place.thread(),
                        Row.ABSENT,
                        nanos,
                        nanos,
                        enter.place.table(),
                        enter.place.row()),
                enter.name());
        this.enter = enter;
        enter.leave = this;
    }

    /** Returns the event at which this range opened. */
    public EnterEvent enter() {
        return enter;
    }
}
