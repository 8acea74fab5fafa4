package io.warpgauge.replay;

/** The instant at which a synchronisation or a blocking copy returned. The work that it waited for is among its causes. */
public final class ReturnEvent extends TraceEvent {
    private final CallEvent call;

    ReturnEvent(CallEvent call) {
        super(
                new Place(
                        call.process(),
                        call.place.thread(),
                        call.place.stream(),
                        call.endNanos(),
                        call.endNanos(),
                        call.place.table(),
                        call.place.row()),
                call.name());
        this.call = call;
        call.returned = this;
        waitFor(call);
    }

    /** Returns the blocking call that returned here. */
    public CallEvent call() {
        return call;
    }
}
