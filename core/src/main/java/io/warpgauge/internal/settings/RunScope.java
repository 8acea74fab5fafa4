package io.warpgauge.internal.settings;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A run of tests or benchmarks, whose framework has settings of its own. While it lasts they hold on every thread, so
 * fixtures, workers and tests that aren't profiled see them too. Of runs inside one another, the latest counts.
 */
public final class RunScope implements AutoCloseable {
    private static final Deque<RunScope> OPEN = new ConcurrentLinkedDeque<>();

    private final Supplier<Settings> settings;
    private final long number = ThreadLocalRandom.current().nextLong();

    private RunScope(Supplier<Settings> settings) {
        this.settings = settings;
    }

    public static RunScope open(Supplier<Settings> settings) {
        RunScope run = new RunScope(settings);
        OPEN.push(run);
        return run;
    }

    static @Nullable Settings settings() {
        RunScope latest = OPEN.peek();
        return latest == null ? null : latest.settings.get();
    }

    /** Returns how many runs are open, one inside another. */
    public static int depth() {
        return OPEN.size();
    }

    /** Returns what tells the latest run from any other, or an empty text if none is open. */
    public static String id() {
        RunScope latest = OPEN.peek();
        return latest == null ? "" : Long.toHexString(latest.number);
    }

    @Override
    public void close() {
        OPEN.remove(this);
    }
}
