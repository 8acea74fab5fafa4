package io.warpgauge.testng;

import io.warpgauge.GpuSession;
import io.warpgauge.internal.check.OpenChecks;
import io.warpgauge.internal.harness.Demands;
import io.warpgauge.internal.harness.Framework;
import io.warpgauge.internal.harness.ProfiledTest;
import io.warpgauge.internal.harness.Stated;
import io.warpgauge.internal.harness.TestName;
import io.warpgauge.internal.harness.TestRun;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.settings.Settings;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;
import org.testng.IConfigurationListener;
import org.testng.IExecutionListener;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.ISuite;
import org.testng.ISuiteListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.Reporter;
import org.testng.SkipException;

/** Enforces the annotations of {@code io.warpgauge.junit} under TestNG, which finds it on the class path by itself. */
public final class GpuListener
        implements IInvokedMethodListener, IConfigurationListener, IExecutionListener, ISuiteListener {
    private static final Framework TESTNG = Framework.of(SkipException.class, SkipException::new);
    private static final Map<ITestResult, ProfiledTest> RUNNING = Collections.synchronizedMap(new IdentityHashMap<>());

    /** TestNG calls this for a test and its fixtures on one thread, though a timeout moves the body to another. */
    private static final ThreadLocal<Fixtures> FIXTURES = ThreadLocal.withInitial(Fixtures::new);

    private final Map<ITestResult, Runnable> leaving = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<ITestResult, OpenChecks> byName = Collections.synchronizedMap(new IdentityHashMap<>());
    private static final boolean IS_SUPPORTED = Arrays.stream(IConfigurationListener.class.getMethods())
            .anyMatch(method -> method.getName().equals("beforeConfiguration") && method.getParameterCount() == 2);

    private final SharedTimeouts timeouts = new SharedTimeouts();
    private volatile CaseNames names = new CaseNames();
    private @Nullable TestRun run;

    /** Makes the listener. TestNG calls this, so your own code needn't. */
    public GpuListener() {}

    /**
     * Returns the session of the test that is running on this thread.
     *
     * @throws IllegalStateException if that isn't a profiled test's method
     */
    public static GpuSession session() {
        ProfiledTest test = RUNNING.get(Reporter.getCurrentTestResult());
        if (test == null) {
            throw new IllegalStateException(
                    "A GpuSession belongs to one @GpuProfiled test. Ask for it in that test's method.");
        }
        return test.session();
    }

    private synchronized TestRun run() {
        if (run == null) {
            run = new TestRun(Settings.current(), TESTNG);
        }
        return run;
    }

    private static Stated stated(ITestNGMethod method, Object instance) {
        return new Stated(
                List.of(method.getConstructorOrMethod().getMethod().getAnnotations()), List.of(instance.getClass()));
    }

    private boolean isProfiled(Stated stated) {
        return stated.asksForRecording() || Stated.recordsEveryTest(run().settings());
    }

    /** The JUnit Platform's engine for TestNG discovers tests with a run that calls none of them. */
    private static boolean isDryRun() {
        return Boolean.getBoolean("testng.mode.dryrun");
    }

    @Override
    public void onStart(ISuite suite) {
        if (IS_SUPPORTED && !isDryRun()) {
            suite.getAllMethods().stream()
                    .filter(method ->
                            method.getInvocationTimeOut() > 0 && isProfiled(stated(method, method.getInstance())))
                    .forEach(timeouts::takeOver);
        }
    }

    // TestNG 6 has no default for these four, and must get as far as being told to upgrade.
    @Override
    public void onFinish(ISuite suite) {}

    @Override
    public void onConfigurationSuccess(ITestResult fixture) {}

    @Override
    public void onConfigurationFailure(ITestResult fixture) {}

    @Override
    public void onConfigurationSkip(ITestResult fixture) {}

    @Override
    public void beforeConfiguration(ITestResult fixture, @Nullable ITestNGMethod test) {
        if (test != null && !isDryRun() && fixture.getMethod().isBeforeMethodConfiguration()) {
            FIXTURES.get().expect(test);
        }
    }

    @Override
    public void beforeInvocation(IInvokedMethod invoked, ITestResult result) {
        if (isDryRun() || !IS_SUPPORTED) {
            return;
        }
        ITestNGMethod method = result.getMethod();
        if (invoked.isTestMethod()) {
            beginTest(method, result);
            return;
        }
        boolean ofOneTest = method.isBeforeMethodConfiguration() || method.isAfterMethodConfiguration();
        if (ofOneTest || method.isBeforeClassConfiguration() || method.isAfterClassConfiguration()) {
            Class<?> type = result.getInstance().getClass();
            Stated onClass = new Stated(List.of(), List.of(type));
            if (onClass.requiresGpu()) {
                skipWithoutGpu(TestName.ofMember(type, ""));
            }
            ITestNGMethod test = ofOneTest ? FIXTURES.get().test() : null;
            Stated stated = test == null ? onClass : stated(test, result.getInstance());
            if (isProfiled(stated)) {
                FIXTURES.get().enter(run(), method, stated.demands(run().settings()));
            }
        }
    }

    private void skipWithoutGpu(TestName name) {
        run().reasonToSkip(name).ifPresent(reason -> {
            throw new SkipException(reason);
        });
    }

    private void beginTest(ITestNGMethod method, ITestResult result) {
        // TestNG also announces a test that it skips because a fixture failed.
        if (result.getStatus() == ITestResult.SKIP) {
            return;
        }
        FIXTURES.get().expect(method);
        Stated stated = stated(method, result.getInstance());
        byName.put(result, OpenChecks.begin());
        if (!stated.requiresGpu() && !isProfiled(stated)) {
            return;
        }
        CaseNames.Named named = names.of(result, run());
        TestName name = named.name();
        if (stated.requiresGpu()) {
            skipWithoutGpu(name);
        }
        if (isProfiled(stated)) {
            Demands demands = stated.demands(run().settings());
            ProfiledTest test = ProfiledTest.begin(run(), name, demands.withoutLeakCheck());
            named.keys().ifPresent(test::isCase);
            RUNNING.put(result, test);
            FIXTURES.get().enter(run(), method, demands);
            leaving.put(result, test.open());
            timeouts.begin(result);
        }
    }

    @Override
    public void afterInvocation(IInvokedMethod invoked, ITestResult result) {
        if (isDryRun()) {
            return;
        }
        if (!IS_SUPPORTED) {
            refuse(invoked, result);
            return;
        }
        timeouts.end(result);
        Throwable own = result.getStatus() == ITestResult.FAILURE || result.getStatus() == ITestResult.SKIP
                ? result.getThrowable()
                : null;
        if (!invoked.isTestMethod()) {
            Throwable leaked = after(null, () -> FIXTURES.get().leave(result.getMethod(), own == null));
            if (result.getMethod().isAfterMethodConfiguration()) {
                FIXTURES.get().settleIfDone(own == null ? leaked : own);
            }
            if (leaked instanceof Error error) {
                throw error;
            } else if (leaked instanceof RuntimeException exception) {
                throw exception;
            }
            return;
        }
        ProfiledTest test = RUNNING.remove(result);
        Optional.ofNullable(leaving.remove(result)).ifPresent(Runnable::run);
        Throwable outcome = own;
        if (test != null) {
            outcome = after(outcome, () -> test.judge(own));
        }
        boolean sound = outcome == null || TESTNG.isSkip(outcome);
        outcome = after(outcome, () -> FIXTURES.get().leave(result.getMethod(), sound));
        if (test != null) {
            Throwable judged = outcome;
            outcome = after(outcome, () -> test.leaveTheGpu(judged));
        }
        OpenChecks checks = byName.remove(result);
        Throwable sofar = outcome;
        outcome = after(
                outcome,
                () -> FIXTURES.get().afterTheLast(ofAFixture -> {
                    Throwable last = ofAFixture == null || TESTNG.isSkip(ofAFixture) ? sofar : ofAFixture;
                    if (test != null) {
                        test.settle(last);
                    }
                    if (checks != null) {
                        checks.end(last == null || TESTNG.isSkip(last) ? null : last);
                    }
                }));
        if (outcome != null && (test != null || own == null || outcome instanceof TestAbortedException)) {
            result.setThrowable(
                    outcome instanceof TestAbortedException
                            ? new SkipException(outcome.getMessage(), outcome)
                            : outcome);
            result.setStatus(TESTNG.isSkip(outcome) ? ITestResult.SKIP : ITestResult.FAILURE);
        }
    }

    private void refuse(IInvokedMethod invoked, ITestResult result) {
        Stated stated = stated(result.getMethod(), result.getInstance());
        if (invoked.isTestMethod() && (stated.requiresGpu() || isProfiled(stated))) {
            result.setThrowable(new IllegalStateException("Warpgauge needs TestNG 7.5 or later"));
            result.setStatus(ITestResult.FAILURE);
        }
    }

    /** Returns the outcome after a further step. The first failure stays, and beats any skip. */
    private static @Nullable Throwable after(@Nullable Throwable outcome, Runnable step) {
        try {
            step.run();
            return outcome;
        } catch (RuntimeException | Error thrown) {
            return outcome == null || TESTNG.isSkip(outcome) ? thrown : outcome;
        }
    }

    @Override
    public void onExecutionStart() {
        if (!isDryRun()) {
            Gpu.attachIfFirst();
        }
    }

    @Override
    public synchronized void onExecutionFinish() {
        Fixtures.settleAll();
        if (run != null) {
            run.close();
            run = null;
        }
        names = new CaseNames();
    }
}
