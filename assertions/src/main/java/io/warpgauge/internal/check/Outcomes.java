package io.warpgauge.internal.check;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.TestScope;
import java.util.List;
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
        boolean required = Settings.current().is(Setting.REQUIRED)
                || (profile != null && profile.data().origin().required());
        String text = "Could not check " + expectation + ": " + reason;
        if (required) {
            fail(text + "\n  This fails because warpgauge.required is true.");
        } else {
            undecided(profile, text);
        }
    }

    /** The check has no answer either way. It is recorded for the test's result, or skips the test. */
    void undecided(@Nullable GpuProfile profile, String text) {
        TestScope running = TestScope.onThisThread();
        TestScope own = profile == null ? null : profile.scope();
        if (!(running != null && running.addUnchecked(text)) && !(own != null && own.addUnchecked(text))) {
            aborts.accept(new TestAbortedException(text));
        }
    }
}
