package io.warpgauge.internal.recording;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends ranges that are opened without a session to whichever window is open: a test's, a session's or a JMH iteration's. */
public final class OpenRanges {
    private static final AtomicReference<@Nullable Function<String, Runnable>> OPENER = new AtomicReference<>();

    private OpenRanges() {}

    /** The opener takes a name, and returns what closes the range. */
    public static void sendTo(Function<String, Runnable> opener) {
        OPENER.set(opener);
    }

    public static void stopSendingTo(Function<String, Runnable> opener) {
        OPENER.compareAndSet(opener, null);
    }

    public static Runnable open(String name) {
        Function<String, Runnable> opener = OPENER.get();
        return opener == null ? () -> {} : opener.apply(name);
    }
}
