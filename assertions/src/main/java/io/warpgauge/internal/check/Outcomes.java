package io.warpgauge.internal.check;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.Access;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.session.Setting;
import io.warpgauge.internal.session.Settings;
import io.warpgauge.internal.session.UncheckedLog;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/** Where a check's result goes when it isn't a pass. */
public final class Outcomes {
    static final Outcomes THROWN = new Outcomes(
            failure -> {
                throw failure;
            },
            abort -> {
                throw abort;
            });

    private final Consumer<AssertionError> failures;
    private final Consumer<TestAbortedException> aborts;

    public Outcomes(Consumer<AssertionError> failures, Consumer<TestAbortedException> aborts) {
        this.failures = failures;
        this.aborts = aborts;
    }

    void fail(String message) {
        failures.accept(new AssertionError(message));
    }

    void fail(String wanted, String actual, List<String> lines) {
        fail(("Expected " + wanted + ", but " + actual + ".\n" + TextReport.indented(lines)).stripTrailing());
    }

    /** The check could not be made. It never passes: it fails, is recorded for the test's result, or skips the test. */
    void unchecked(@Nullable GpuProfile profile, String expectation, String reason) {
        UncheckedLog running = UncheckedLog.onThisThread();
        boolean required = profile == null
                ? Settings.load(Map.of()).is(Setting.REQUIRED)
                : Access.get().data(profile).origin().required();
        String text = "Could not check " + expectation + ": " + reason;
        if (required || (running != null && running.isRequired())) {
            fail(text + "\n  This fails because warpgauge.required is true.");
        } else {
            undecided(profile, text);
        }
    }

    /** The check has no answer either way. It is recorded for the test's result, or skips the test. */
    void undecided(@Nullable GpuProfile profile, String text) {
        UncheckedLog running = UncheckedLog.onThisThread();
        UncheckedLog own = profile == null ? null : Access.get().log(profile);
        if (!(running != null && running.add(text)) && !(own != null && own.add(text))) {
            aborts.accept(new TestAbortedException(text));
        }
    }
}
