package io.warpgauge.internal.harness;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.check.BaselineCheck;
import io.warpgauge.internal.check.OpenChecks;
import io.warpgauge.internal.gate.CaseKeys;
import io.warpgauge.internal.gate.Gate;
import io.warpgauge.internal.gate.Outcome;
import io.warpgauge.internal.recording.Gpu;
import io.warpgauge.internal.recording.GpuTurn;
import io.warpgauge.internal.recording.Recording;
import io.warpgauge.internal.report.OutcomeText;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.settings.Unchecked;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One profiled test. An adapter that wraps a test calls {@link #run}. One that gets callbacks calls {@link #record} around the
 * body, {@link #judge} after it, and {@link #end} after the fixtures. Under a timeout these can be on different threads.
 *
 * <p>An adapter opens one {@code TestRun}, and tells it through {@code Framework} how a test is skipped. For each test it then makes
 * these calls on {@code ProfiledTest}, or just {@code begin} and {@code run} if it can wrap the test.
 *
 * <ul>
 *   <li>{@code begin}: Before the fixtures and any timeout. It removes an earlier run's files and waits for the turn on the GPU.
 *   <li>{@code record}: Around the body. It opens the window, and makes the test's {@code TestScope} that of the thread.
 *   <li>{@code judge}: After the body. It saves the profile and checks the budget and the baseline. A check that could not be made skips
 *       the test.
 *   <li>{@code end}: After the fixtures. It gives up the turn, and writes the result and the baseline's candidates.
 * </ul>
 *
 * <p>Code never loads settings for itself. {@code Settings.current()} gives those of the thread's {@code TestScope}, or else those of the
 * {@code RunScope} that an adapter keeps open for a whole run, or else the process's.
 */
public final class ProfiledTest {
    /** A test's own code. */
    public interface Body<T extends @Nullable Object> {
        T run() throws Throwable;
    }

    private final TestRun run;
    private final TestName name;
    private final Demands demands;
    private final SessionSlot slot;
    private final TestScope scope;
    private final Publisher publisher;
    private @Nullable OpenChecks byName;
    private @Nullable GpuTurn turn;
    private @Nullable Recording recording;
    private @Nullable RuntimeException breakdown;
    private @Nullable LeakCheck leaks;
    private boolean judged;

    private ProfiledTest(TestRun run, TestName name, Demands demands, SessionSlot slot) {
        this.run = run;
        this.name = name;
        this.demands = demands;
        this.slot = slot;
        scope = new TestScope(run.settings(), name::key);
        publisher = new Publisher(run, name);
        // If this run never gets as far as saving, an earlier one's files must not pass for its own.
        Gate.of(scope).share(run.memory());
        Gate.of(scope).forgetEarlierRun();
        run.output().forget(name);
    }

    /**
     * Waits for the test's turn on the GPU, which it keeps until its end. Call it before the fixtures, and before any timeout runs.
     *
     * @throws IllegalStateException if a GPU is required and missing, or the turn doesn't come in time
     */
    public static ProfiledTest begin(TestRun run, TestName name, Demands demands) {
        Gpu gpu = run.gpu();
        gpu.failIfRequiredAndMissing(run.settings());
        ProfiledTest test = new ProfiledTest(run, name, demands, new SessionSlot());
        test.turn = GpuTurn.take(gpu, run.settings(), name.display());
        run.output().join();
        try {
            if (demands.mostLeakedBytes().isPresent()) {
                LeakCheck leaks = new LeakCheck(run, demands.mostLeakedBytes().getAsLong());
                leaks.watch();
                test.leaks = leaks;
            }
        } catch (RuntimeException | Error e) {
            requireNonNull(test.turn).release();
            throw e;
        }
        return test;
    }

    /** Begins a test that this one has generated. It runs within this one's turn, and this one's session serves it. */
    public ProfiledTest beginChild(TestName childName, Demands childDemands) {
        return new ProfiledTest(run, childName, childDemands, slot);
    }

    /**
     * Says which case of a parameterised method this is, before its body runs. Its baselines then go by that, and by its position
     * only where that doesn't tell it from its siblings.
     *
     * @param method the name that the test would have if it weren't parameterised
     */
    public void isCase(TestName method, Cases.Description description) {
        isCase(run.among(Cases.keysOf(name, method, description)));
    }

    /** Says which case this is, by keys that have been through {@link TestRun#among}. */
    public synchronized void isCase(CaseKeys keys) {
        publisher.isCase(keys.key());
        Gate.of(scope).isCase(keys);
    }

    /** Returns the session to give the test. It can be had at once, but used only while the body runs. */
    public GpuSession session() {
        return slot.session();
    }

    /** Records, judges and ends the test. What the body throws comes out unchanged. */
    public void run(Body<?> body) throws Throwable {
        try {
            recordAndJudge(body);
        } catch (Throwable outcome) {
            try {
                end(outcome);
            } catch (RuntimeException unsaved) {
                if (!run.isFailure(outcome)) {
                    throw unsaved;
                }
                outcome.addSuppressed(unsaved);
            }
            throw outcome;
        }
        end(null);
    }

    private void recordAndJudge(Body<?> body) throws Throwable {
        try {
            record(body);
        } catch (Throwable ownFailure) {
            judge(ownFailure);
            throw ownFailure;
        }
        judge(null);
    }

    /** Runs the body inside the window. What it throws comes out unchanged. */
    public <T extends @Nullable Object> T record(Body<T> body) throws Throwable {
        Runnable leave = scope.enter();
        try {
            start();
            return body.run();
        } finally {
            stop();
            leave.run();
        }
    }

    /** Opens the window for an adapter that only gets callbacks, and returns what must be run on this thread after the body. */
    public Runnable open() {
        start();
        return scope.enter();
    }

    private synchronized void start() {
        if (judged) {
            throw new IllegalStateException("The test timed out before its body began");
        }
        byName = OpenChecks.begin();
        recording = Recording.start(run.gpu(), run.settings(), name.display(), scope);
        Gate gate = Gate.of(scope);
        demands.baseline().ifPresent(gate::expect);
        recording.confirmWhen(gate::looksSlower);
        if (demands.baseline().filter(ComparisonOptions::wantsCounts).isPresent()) {
            recording.keepCounts();
        }
        slot.fill(recording);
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
     * Publishes the profile, and throws if the test fails its demands or is skipped for a check that could not be made.
     * A test that has failed by itself keeps that failure.
     *
     * @param ownFailure what the test threw, if anything
     */
    public synchronized void judge(@Nullable Throwable ownFailure) {
        judged = true;
        stop();
        List<String> unchecked;
        boolean failed = true;
        Runnable leave = scope.enter();
        try {
            if (recording != null) {
                judge(GpuProfile.fromData(recording.data(), scope), recording.remarks(), ownFailure);
            }
            failed = run.isFailure(ownFailure);
        } finally {
            publisher.attachments(failed, Gate.of(scope).comparisons());
            leave.run();
            unchecked = scope.takeUnchecked();
            if (!unchecked.isEmpty()) {
                run.tally().countUnchecked();
            }
        }
        if (ownFailure == null && !unchecked.isEmpty() && run.settings().get(Setting.UNCHECKED) == Unchecked.SKIP) {
            throw run.framework()
                    .skip(unchecked.get(0)
                            + (unchecked.size() == 1
                                    ? ""
                                    : " (and " + Units.count(unchecked.size() - 1, "more check", "more checks") + ")"));
        }
    }

    private void judge(GpuProfile profile, List<String> remarks, @Nullable Throwable ownFailure) {
        if (!(demands.quietIfIdle() && profile.devices().isEmpty())) {
            publisher.profile(profile, remarks);
        }
        if (breakdown != null) {
            // A skip would hide the breakdown, and a failure must not be hidden by it.
            if (ownFailure == null || !run.isFailure(ownFailure)) {
                throw breakdown;
            }
            ownFailure.addSuppressed(breakdown);
        }
        if (ownFailure == null) {
            demands.check(profile);
        }
    }

    /**
     * Gives up the turn, and leaves the result and the baseline's candidates. Call it once the fixtures have had their say too.
     *
     * @param outcome what makes the test anything but a pass
     * @throws java.io.UncheckedIOException if a baseline is being accepted and can't be written
     */
    public synchronized void end(@Nullable Throwable outcome) {
        try {
            leaveTheGpu(outcome);
        } catch (RuntimeException | Error thrown) {
            settle(thrown);
            throw thrown;
        }
        settle(outcome);
    }

    /** The first half of {@link #end}, for a test that other code may still fail. It throws if the test leaked, or is skipped. */
    public synchronized void leaveTheGpu(@Nullable Throwable outcome) {
        LeakCheck watched = leaks;
        try {
            if (watched != null) {
                watched.pause();
                if (!run.isFailure(outcome)) {
                    watched.verify();
                }
            }
        } finally {
            if (turn != null) {
                turn.release();
            }
        }
        Optional<String> unchecked = watched == null || outcome != null ? Optional.empty() : watched.reasonToSkip();
        if (unchecked.isPresent()) {
            run.tally().countUnchecked();
            throw run.framework().skip(unchecked.get());
        }
    }

    /** The second half of {@link #end}, once nothing can change the test's outcome. */
    public synchronized void settle(@Nullable Throwable outcome) {
        Gate gate = Gate.of(scope);
        Throwable failure = run.isFailure(outcome) ? outcome : null;
        boolean isSound = failure == null || BaselineCheck.isAllThatFailed(failure);
        try {
            if (byName != null) {
                byName.end(failure);
            }
            OutcomeText.print(gate.settle(isSound), run.settings());
            run.tally().noteMissing(gate.folders(each -> each.finding() == Outcome.Finding.NO_BASELINE));
        } catch (RuntimeException unsaved) {
            publisher.result(failure == null ? unsaved : failure, gate.comparisons(), List.of());
            throw unsaved;
        }
        publisher.result(outcome, gate.comparisons(), isSound ? gate.acceptCommands() : List.of());
    }
}
