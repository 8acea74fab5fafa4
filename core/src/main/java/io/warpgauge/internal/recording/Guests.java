package io.warpgauge.internal.recording;

import io.warpgauge.internal.store.Joiner;
import io.warpgauge.internal.store.Loss;
import java.util.List;

/** Other processes whose work counts as a session's own. */
public interface Guests {
    /** Adds the work of those that have ended since the last call, and returns why the others' isn't there yet. */
    List<Loss> collect(Joiner into, boolean isLast);

    /** Says that the session has closed. */
    void close();
}
