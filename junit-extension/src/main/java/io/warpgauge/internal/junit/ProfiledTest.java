package io.warpgauge.internal.junit;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.check.Gate;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.settings.Unchecked;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.opentest4j.TestAbortedException;

/** One test's window, from its body to its verdict. Under a timeout, the two can be on different threads. */
final class ProfiledTest {

    private final TestRun run;
    private final TestName name;
    private final Budget budget;
    private final Optional<BaselineRule> baseline;
    private final Publisher publisher;
    private final TestScope log;
    private @Nullable Recording recording;
    private @Nullable RuntimeException breakdown;
    private boolean finished;

    ProfiledTest(TestRun run, TestName name, Budget budget, Optional<BaselineRule> baseline) {
        this.run = run;
        this.name = name;
        this.budget = budget;
        this.baseline = baseline;
        publisher = new Publisher(run, name);
        log = new TestScope(run.settings, name.key());
        Gate.of(log).forgetEarlierRun();
        // If this run never gets as far as saving, an earlier one's files must not pass for its own.
        run.forget(name);
    }

    /** Runs the body inside the window. Whatever it throws comes out unchanged. */
    <T extends @Nullable Object> T record(InvocationInterceptor.Invocation<T> body, Consumer<Recording> started)
            throws Throwable {
        Runnable leave = log.enter();
        try {
            start(started);
            return body.proceed();
        } finally {
            stop();
            leave.run();
        }
    }

    private synchronized void start(Consumer<Recording> started) {
        if (finished) {
            throw new IllegalStateException("The test timed out before its body began");
        }
        recording = Recording.start(run.gpu(), run.settings, name.display(), log);
        started.accept(recording);
    }

    private synchronized void stop() {
        try {
            if (recording != null) {
                recording.stop();
            }
        } catch (RuntimeException e) {
            breakdown = e;
        }
    }

    /**
     * Publishes the profile and gives the verdict. A test that has failed by itself keeps that failure.
     *
     * @param ownFailure what the test threw, if anything
     * @param quietIfIdle whether a window with no device work goes unreported
     */
    synchronized void finish(@Nullable Throwable ownFailure, boolean quietIfIdle) {
        finished = true;
        stop();
        List<String> unchecked;
        boolean failed = true;
        Runnable leave = log.enter();
        try {
            if (recording != null) {
                judge(GpuProfile.fromData(recording.data(), log), recording.remarks(), ownFailure, quietIfIdle);
            }
            failed = isFailure(ownFailure);
        } finally {
            publisher.attachments(failed, Gate.of(log).comparisons());
            leave.run();
            unchecked = log.takeUnchecked();
            if (!unchecked.isEmpty()) {
                run.countUnchecked();
            }
        }
        if (ownFailure == null && !unchecked.isEmpty() && run.settings.get(Setting.UNCHECKED) == Unchecked.SKIP) {
            throw new TestAbortedException(unchecked.get(0)
                    + (unchecked.size() == 1
                            ? ""
                            : " (and " + Units.count(unchecked.size() - 1, "more check", "more checks") + ")"));
        }
    }

    private void judge(GpuProfile profile, List<String> remarks, @Nullable Throwable ownFailure, boolean quietIfIdle) {
        if (run.settings.is(Setting.ENABLED)
                && !(quietIfIdle && profile.devices().isEmpty())) {
            publisher.profile(profile, remarks);
        }
        if (breakdown != null) {
            // An abort would hide the breakdown, and a failure must not be hidden by it.
            if (ownFailure == null || ownFailure instanceof TestAbortedException) {
                throw breakdown;
            }
            ownFailure.addSuppressed(breakdown);
        }
        if (ownFailure == null) {
            budget.check(profile);
            baseline.ifPresent(rule -> rule.check(profile));
        }
    }

    /** Leaves the result and the candidates, once the fixtures have had their say too. */
    synchronized void settle(@Nullable Throwable outcome) {
        try {
            Gate.of(log).settle(isFailure(outcome));
        } finally {
            publisher.result(outcome, Gate.of(log).comparisons());
        }
    }

    static boolean isFailure(@Nullable Throwable outcome) {
        return outcome != null
                && !(outcome instanceof TestAbortedException)
                && !outcome.getClass().getName().endsWith(".AssumptionViolatedException");
    }
}
