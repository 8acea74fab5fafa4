package io.warpgauge.internal.check;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.Access;
import io.warpgauge.internal.session.UncheckedLog;
import java.util.function.Consumer;
import org.opentest4j.TestAbortedException;

/** Where a check's result goes when it isn't a pass. */
public final class Outcomes {
    private final Consumer<AssertionError> failures;
    private final Consumer<TestAbortedException> aborts;

    public Outcomes(Consumer<AssertionError> failures, Consumer<TestAbortedException> aborts) {
        this.failures = failures;
        this.aborts = aborts;
    }

    void fail(String message) {
        failures.accept(new AssertionError(message));
    }

    /** The check could not be made. It never passes: it fails, is recorded for the test's result, or skips the test. */
    void unchecked(GpuProfile profile, String expectation, String reason) {
        UncheckedLog running = UncheckedLog.onThisThread();
        UncheckedLog own = Access.get().log(profile);
        String text = "Could not check " + expectation + ": " + reason;
        if (Access.get().data(profile).origin().required() || (running != null && running.isRequired())) {
            fail(text + "\n  This fails because warpgauge.required is true.");
        } else if (!(running != null && running.add(text)) && !(own != null && own.add(text))) {
            aborts.accept(new TestAbortedException(text));
        }
    }
}
