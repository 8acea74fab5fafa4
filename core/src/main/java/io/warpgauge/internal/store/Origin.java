package io.warpgauge.internal.store;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where a profile came from.
 *
 * @param name the test, session or file
 * @param source {@link #LIVE}, or the format that it was imported from
 * @param required whether a check that can't be made fails
 * @param epochOffsetNanos what to add to a time to get nanoseconds since 1970
 * @param environment versions and the level of detail
 */
public record Origin(
        String name, String source, boolean required, long epochOffsetNanos, Map<String, String> environment) {
    public static final String LIVE = "live";

    /** The key in the environment of a process's place in a distributed job. */
    public static final String RANK = "rank";

    public Origin {
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    }

    public Origin withRequired(boolean newRequired) {
        return new Origin(name, source, newRequired, epochOffsetNanos, environment);
    }
}
