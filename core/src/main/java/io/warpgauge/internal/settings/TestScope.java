package io.warpgauge.internal.settings;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The running test, as the code inside it sees it: its settings, the checks that it could not make, and whatever a
 * higher floor keeps for it. It is found through the test's thread, or through a profile that the test recorded.
 */
public final class TestScope {
    private static final ThreadLocal<TestScope> ON_THIS_THREAD = new ThreadLocal<>();

    private final Settings settings;
    private final Supplier<String> key;
    private final Set<String> unchecked = new LinkedHashSet<>();
    private final Map<Class<?>, Object> kept = new HashMap<>();
    private boolean judged;

    /** The key is the name of the test's files. A test that touches none never asks for it. */
    public TestScope(Settings settings, Supplier<String> key) {
        this.settings = settings;
        this.key = key;
    }

    /** Returns the test that is running on this thread. */
    public static @Nullable TestScope onThisThread() {
        return ON_THIS_THREAD.get();
    }

    /** Makes this the thread's test, and returns what puts back the one that it had. */
    public Runnable enter() {
        TestScope outer = ON_THIS_THREAD.get();
        ON_THIS_THREAD.set(this);
        return outer == null ? ON_THIS_THREAD::remove : () -> ON_THIS_THREAD.set(outer);
    }

    public Settings settings() {
        return settings;
    }

    public String key() {
        return key.get();
    }

    /** Returns the test's one instance of a type, which is made on first use. */
    public synchronized <T> T one(Class<T> type, Function<TestScope, T> maker) {
        return type.cast(kept.computeIfAbsent(type, absent -> maker.apply(this)));
    }

    /** Notes why a check could not be made. It returns false after the verdict, when the caller must report the reason itself. */
    public synchronized boolean addUnchecked(String reason) {
        if (!judged) {
            unchecked.add(reason);
        }
        return !judged;
    }

    /** Returns the reasons for the verdict, and takes no more. */
    public synchronized List<String> takeUnchecked() {
        judged = true;
        return List.copyOf(unchecked);
    }
}
