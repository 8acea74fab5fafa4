package io.warpgauge.internal.session;

import io.warpgauge.internal.baseline.Gate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The checks that one test could not make. While it is open, an assertion records its reason here and returns. */
public final class UncheckedLog {
    private static final ThreadLocal<UncheckedLog> ON_THIS_THREAD = new ThreadLocal<>();

    private final boolean required;
    private final Gate gate;
    private final Set<String> reasons = new LinkedHashSet<>();
    private boolean closed;

    public UncheckedLog(boolean required, Gate gate) {
        this.required = required;
        this.gate = gate;
    }

    /** Returns the test's baselines. */
    public Gate gate() {
        return gate;
    }

    /** Returns the log of the test that is running on this thread. It serves profiles from files and other tests. */
    public static @Nullable UncheckedLog onThisThread() {
        return ON_THIS_THREAD.get();
    }

    public void bindToThisThread() {
        ON_THIS_THREAD.set(this);
    }

    public static void unbindFromThisThread() {
        ON_THIS_THREAD.remove();
    }

    public boolean isRequired() {
        return required;
    }

    /** Returns false if the test has already been judged, so that the caller must report the reason itself. */
    public synchronized boolean add(String reason) {
        if (!closed) {
            reasons.add(reason);
        }
        return !closed;
    }

    public synchronized List<String> close() {
        closed = true;
        return List.copyOf(reasons);
    }
}
