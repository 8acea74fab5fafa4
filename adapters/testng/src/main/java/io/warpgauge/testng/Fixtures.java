package io.warpgauge.testng;

import io.warpgauge.internal.harness.Demands;
import io.warpgauge.internal.harness.LeakCheck;
import io.warpgauge.internal.harness.TestRun;
import io.warpgauge.internal.recording.GpuTurn;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.testng.ITestNGMethod;
import org.testng.SkipException;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;

/**
 * One thread's test and its fixtures. TestNG doesn't say when a test's last fixture has run, so each takes a turn on the GPU
 * of its own, and the leak check ends with the last that is due.
 */
final class Fixtures {
    private final Set<Method> due = new HashSet<>();
    private @Nullable ITestNGMethod test;
    private boolean testHasRun;
    private boolean sound;
    private @Nullable LeakCheck leaks;
    private @Nullable GpuTurn turn;
    private static final Map<Fixtures, Consumer<@Nullable Throwable>> UNSETTLED = new ConcurrentHashMap<>();

    /** Says which test the coming methods are for. */
    void expect(ITestNGMethod next) {
        if (testHasRun || !next.equals(test)) {
            settle(null);
            test = next;
            testHasRun = false;
            sound = true;
            leaks = null;
            due.clear();
            Arrays.stream(next.getTestClass().getAfterTestMethods())
                    .map(Fixtures::methodOf)
                    .filter(each -> followsEachRun(each, next))
                    .forEach(due::add);
        }
    }

    @Nullable
    ITestNGMethod test() {
        return test;
    }

    private static Method methodOf(ITestNGMethod method) {
        return method.getConstructorOrMethod().getMethod();
    }

    private static boolean followsEachRun(Method fixture, ITestNGMethod next) {
        AfterMethod after = fixture.getAnnotation(AfterMethod.class);
        return after != null
                && after.enabled()
                && !after.lastTimeOnly()
                && (after.onlyForGroups().length == 0
                        || !Collections.disjoint(List.of(after.onlyForGroups()), List.of(next.getGroups())));
    }

    void enter(TestRun run, ITestNGMethod method, Demands demands) {
        turn = run.takeTurn(method.getQualifiedName());
        BeforeMethod before = methodOf(method).getAnnotation(BeforeMethod.class);
        boolean watched =
                method.isTest() || (before != null && !before.firstTimeOnly()) || due.contains(methodOf(method));
        if (watched && demands.mostLeakedBytes().isPresent()) {
            LeakCheck check =
                    leaks == null ? new LeakCheck(run, demands.mostLeakedBytes().getAsLong()) : leaks;
            leaks = check;
            check.watch();
        }
    }

    /** Throws if this was the last of a test that leaked, or is a test whose check can't be made. */
    void leave(ITestNGMethod method, boolean passed) {
        LeakCheck check = leaks;
        if (check != null) {
            check.pause();
        }
        if (turn != null) {
            turn.release();
        }
        sound &= passed;
        testHasRun |= method.isTest();
        due.remove(methodOf(method));
        if (check != null && testHasRun && sound) {
            if (due.isEmpty()) {
                leaks = null;
                check.verify();
            }
            Optional<String> unchecked = method.isTest() ? check.reasonToSkip() : Optional.empty();
            if (unchecked.isPresent()) {
                throw new SkipException(unchecked.get());
            }
        }
    }

    /** Takes what is to be done once the test's last fixture has run, or one has failed. It is given that failure. */
    void afterTheLast(Consumer<@Nullable Throwable> settling) {
        UNSETTLED.put(this, settling);
        settleIfDone(null);
    }

    void settleIfDone(@Nullable Throwable failure) {
        if (failure != null || due.isEmpty()) {
            settle(failure);
        }
    }

    private void settle(@Nullable Throwable failure) {
        Optional.ofNullable(UNSETTLED.remove(this)).ifPresent(settling -> settling.accept(failure));
    }

    /** Settles the tests whose fixtures TestNG never ran. */
    static void settleAll() {
        List.copyOf(UNSETTLED.keySet()).forEach(fixtures -> fixtures.settle(null));
    }
}
