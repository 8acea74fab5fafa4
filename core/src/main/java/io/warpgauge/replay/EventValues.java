package io.warpgauge.replay;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * At most one value for each event of a trace. Callbacks may use it from any thread, and since values come back in the
 * trace's order, a parallel replay gives the same list as a sequential one.
 *
 * @param <T> the values' type
 */
public final class EventValues<T> {
    private final List<TraceEvent> events;
    private final AtomicReferenceArray<@Nullable T> values;

    EventValues(List<TraceEvent> events) {
        this.events = events;
        values = new AtomicReferenceArray<>(events.size());
    }

    /** Sets an event's value, in place of any from an earlier replay. */
    public void put(TraceEvent event, T value) {
        values.set(placeOf(event), requireNonNull(value, "value"));
    }

    /** Returns an event's value. That of another event is there only if the declared dependence puts that one first. */
    public Optional<T> get(TraceEvent event) {
        return Optional.ofNullable(values.get(placeOf(event)));
    }

    /** Returns the values in the order of their events. */
    public List<T> values() {
        List<T> present = new ArrayList<>();
        for (int place = 0; place < values.length(); place++) {
            T value = values.get(place);
            if (value != null) {
                present.add(value);
            }
        }
        return Collections.unmodifiableList(present);
    }

    private int placeOf(TraceEvent event) {
        if (event.index >= events.size() || events.get(event.index) != event) {
            throw new IllegalArgumentException(event + " is of another trace");
        }
        return event.index;
    }
}
