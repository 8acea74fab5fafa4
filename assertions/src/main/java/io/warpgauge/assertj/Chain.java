package io.warpgauge.assertj;

import io.warpgauge.internal.check.OpenChecks;
import io.warpgauge.internal.check.Outcomes;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.AssertionInfo;
import org.assertj.core.api.SoftAssertionsProvider;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/**
 * One chain of assertions, from a profile to its ranges and kernels. It carries AssertJ's {@code as} and {@code
 * withFailMessage} along, and makes each further assert as soft as the first.
 */
final class Chain {
    /** What lies between the user's line and a failure. The asserts' soft proxies and lambdas add to their names after a dollar sign. */
    private static final Pattern PLUMBING = Pattern.compile(
            "(java|jdk|org\\.assertj|io\\.warpgauge\\.internal\\.check)\\..*|io\\.warpgauge\\.assertj\\.(Chain|\\w+Assert(ions)?)(\\$.*)?");

    final Outcomes outcomes = new Outcomes(this::fail, this::skip);

    private final @Nullable SoftAssertionsProvider softly;
    private String prefix = "";
    private @Nullable AssertionInfo current;

    Chain(@Nullable SoftAssertionsProvider softly) {
        this.softly = softly;
    }

    /** Notes the description and message of the assert that is about to check. */
    void take(AssertionInfo info) {
        current = info;
        if (info.description() != null && !info.description().value().isEmpty()) {
            prefix = "[" + info.description().value() + "] ";
        }
    }

    /** Makes the next assert. A soft one is AssertJ's own proxy, which collects what any of its methods throws. */
    @SuppressWarnings("unchecked") // AssertJ uses the second class only to find the constructor
    <C, A extends AbstractAssert<A, ?>> A next(Class<A> type, Function<Link<C>, A> constructor, C checks) {
        Link<C> link = new Link<>(checks, this);
        return softly == null
                ? constructor.apply(link)
                : softly.proxy(type, (Class<Object>) (Class<?>) Link.class, link);
    }

    /** Looks up a part of a profile. In a soft chain a failure is collected, and the chain goes on with checks that do nothing. */
    <C> C lookUp(Supplier<C> lookup, Supplier<C> inert) {
        try {
            return lookup.get();
        } catch (AssertionError failure) {
            if (softly == null) {
                throw failure;
            }
            softly.collectAssertionError(failure);
            return inert.get();
        }
    }

    /** Makes the checks on what the user passed in, which fails if that is null. */
    <T, C> C start(@Nullable T actual, String what, Function<T, C> checks, Supplier<C> inert) {
        return lookUp(
                () -> {
                    if (actual == null) {
                        throw fromTheUsersLine(
                                new AssertionFailedError("Expected " + what + ", but it was null.", what, null));
                    }
                    return checks.apply(actual);
                },
                inert);
    }

    private void fail(AssertionFailedError failure) {
        OpenChecks.noteFailure(failure);
        String replacement = current == null ? null : current.overridingErrorMessage();
        throw fromTheUsersLine(new AssertionFailedError(
                prefix + (replacement == null ? failure.getMessage() : replacement),
                failure.getExpected().getValue(),
                failure.getActual().getValue()));
    }

    /** A skip would hide the failures so far. Nor can it wait for the end, since an extension may never call assertAll. */
    private void skip(TestAbortedException abort) {
        if (softly == null || softly.assertionErrorsCollected().isEmpty()) {
            throw fromTheUsersLine(abort);
        }
    }

    private static <T extends Throwable> T fromTheUsersLine(T thrown) {
        thrown.setStackTrace(Arrays.stream(thrown.getStackTrace())
                .dropWhile(frame -> PLUMBING.matcher(frame.getClassName()).matches())
                .toArray(StackTraceElement[]::new));
        return thrown;
    }
}
