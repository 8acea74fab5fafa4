package io.warpgauge.internal.check;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.text.Printable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Where a check's result goes when it isn't a pass. */
public final class Outcomes {
    static final Outcomes THROWN = new Outcomes(
            failure -> {
                throw failure;
            },
            Outcomes::raise);

    private final Consumer<AssertionFailedError> failures;
    private final Consumer<TestAbortedException> aborts;

    public Outcomes(Consumer<AssertionFailedError> failures, Consumer<TestAbortedException> aborts) {
        this.failures = failures;
        this.aborts = aborts;
    }

    public static Outcomes collectingInto(List<AssertionFailedError> failures) {
        return new Outcomes(failures::add, Outcomes::raise);
    }

    private static void raise(TestAbortedException abort) {
        throw abort;
    }

    /** Fails with a whole message, and the two sides that an IDE shows. */
    void failWith(String message, Object expected, String actual) {
        failures.accept(new AssertionFailedError(message, expected, actual));
    }

    /** Fails for a reason that isn't a figure, as in "Expected device work, but none was recorded". */
    void fail(String wanted, String found, List<String> lines) {
        failWith(message(wanted, found, lines), wanted, found);
    }

    /** Fails because a figure is on the wrong side of its limit. */
    void miss(Expectation expectation, String scope, Figure figure, List<String> lines) {
        String value = expectation.quantity().formatApartFrom(figure.value(), expectation.limit());
        failWith(
                message(expectation.describe(scope), "it was " + value + figure.remark(), lines),
                expectation.allowed(),
                value);
    }

    static String message(String wanted, String found, List<String> lines) {
        return (Printable.of("Expected " + wanted + ", but " + found) + ".\n" + TextReport.indented(lines))
                .stripTrailing();
    }

    /** The check could not be made. It never passes: it fails, is recorded for the test's result, or skips the test. */
    void unchecked(@Nullable GpuProfile profile, String wanted, String reason) {
        report(profile, wanted, shortfall(profile, reason));
    }

    /** The check was made, and can't tell. */
    void undecided(GpuProfile profile, String wanted, String reason) {
        report(
                profile,
                wanted,
                shortfall(profile, reason)
                        .ofUndecidedCheck(
                                profile.scope() == null
                                        ? Settings.current()
                                        : profile.scope().settings()));
    }

    private static Shortfall shortfall(@Nullable GpuProfile profile, String reason) {
        return Shortfall.of(
                Settings.current(), profile != null && profile.data().origin().required(), reason);
    }

    private void report(@Nullable GpuProfile profile, String wanted, Shortfall shortfall) {
        String text = couldNotCheck(wanted, shortfall.reason());
        shortfall
                .whyItFails()
                .ifPresentOrElse(
                        why -> failWith(text + "\n  " + why, wanted, shortfall.reason()), () -> skip(profile, text));
    }

    static String couldNotCheck(String wanted, String reason) {
        return "Could not check for " + wanted + ": " + reason;
    }

    /** The check has no answer either way. It is recorded for the test's result, or skips the test. */
    void skip(@Nullable GpuProfile profile, String text) {
        TestScope running = TestScope.onThisThread();
        TestScope own = profile == null ? null : profile.scope();
        if (!(running != null && running.addUnchecked(text)) && !(own != null && own.addUnchecked(text))) {
            aborts.accept(new TestAbortedException(text));
        }
    }
}
