package io.warpgauge.replay;

/**
 * What a replay calls for each event.
 *
 * @param <E> the type of event that it wants
 */
@FunctionalInterface
public interface EventCallback<E extends TraceEvent> {
    void accept(E event, Direction direction) throws Exception;
}
