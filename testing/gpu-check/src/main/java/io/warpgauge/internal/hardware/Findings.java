package io.warpgauge.internal.hardware;

import java.util.List;
import java.util.stream.Stream;

/**
 * What one check found.
 *
 * @param skipped why the check doesn't apply here, or empty
 */
record Findings(List<String> failed, List<String> held, List<String> observed, String skipped) {
    static Findings failure(String what) {
        return new Findings(List.of(what), List.of(), List.of(), "");
    }

    Findings withFailureFirst(String what) {
        return new Findings(Stream.concat(Stream.of(what), failed.stream()).toList(), held, observed, skipped);
    }
}
