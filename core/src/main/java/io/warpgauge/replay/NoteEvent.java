package io.warpgauge.replay;

/** Any other record of a profile, such as an allocation, a JVM pause or a sample. Its {@link #source} says which. */
public final class NoteEvent extends TraceEvent {
    NoteEvent(Place place, String name) {
        super(place, name);
    }
}
