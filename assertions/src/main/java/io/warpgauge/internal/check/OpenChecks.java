package io.warpgauge.internal.check;

import io.warpgauge.internal.gate.Gate;
import io.warpgauge.internal.gate.Outcome;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.page.TestResult;
import io.warpgauge.internal.report.OutcomeText;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Warnings;
import io.warpgauge.internal.threads.Daemons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The baselines that one test checked by their names alone. They wait for its result, since a test that fails must leave nothing to
 * accept. The adapters say when each test begins and ends, profiled or not. Where none does, the whole JVM stands for the test.
 */
public final class OpenChecks {
    private static final Deque<OpenChecks> RUNNING = new ConcurrentLinkedDeque<>();
    private static final OpenChecks OF_THE_JVM = new OpenChecks();
    private static final Set<Path> PAGES_DUE = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean WATCHES_EXIT = new AtomicBoolean();

    private final Thread thread = Thread.currentThread();
    private final List<Gate> gates = new ArrayList<>();
    private final List<Runnable> results = new ArrayList<>();
    private volatile boolean hasFailed;

    private OpenChecks() {}

    /** Says that a test, or a class of them, begins on this thread. */
    public static OpenChecks begin() {
        OpenChecks checks = new OpenChecks();
        RUNNING.push(checks);
        return checks;
    }

    /** A timeout may move a test's body to a thread of its own. */
    static OpenChecks current() {
        return RUNNING.stream()
                .filter(checks -> checks.thread.equals(Thread.currentThread()))
                .findFirst()
                .or(() -> Optional.ofNullable(RUNNING.peek()))
                .orElse(OF_THE_JVM);
    }

    /** Notes an assertion's failure, which is all that can be known of a test that no adapter watches. */
    public static void noteFailure(Throwable failure) {
        if (RUNNING.isEmpty() && !BaselineCheck.isAllThatFailed(failure)) {
            OF_THE_JVM.hasFailed = true;
        }
    }

    synchronized Gate newGate() {
        if (!WATCHES_EXIT.getAndSet(true)) {
            Daemons.atExit("warpgauge-baselines", () -> {
                OF_THE_JVM.settle(!OF_THE_JVM.hasFailed);
                writePages();
            });
        }
        Gate gate = new Gate(Settings.current(), () -> "");
        gates.add(gate);
        return gate;
    }

    /** Gives a check a result of its own in the report. */
    synchronized void report(Gate gate, String name, Outcome outcome) {
        if (gate.settings().is(Setting.REPORT)) {
            TestResult.Status status = switch (outcome.status()) {
                case PASSED -> TestResult.Status.PASSED;
                case UNCHECKED -> TestResult.Status.SKIPPED;
                case FAILED -> TestResult.Status.FAILED;
            };
            String message = status == TestResult.Status.PASSED
                    ? ""
                    : OutcomeText.found(outcome) + ".\n" + TextReport.indented(OutcomeText.details(outcome, List.of()));
            results.add(() -> save(
                    gate.settings().get(Setting.OUTPUT_DIR),
                    new TestResult(
                            gate.folders(any -> true).get(0), name, status, message.strip(), "", gate.comparisons())));
        }
    }

    private static void save(Path output, TestResult result) {
        try {
            new OutputFolder(output).save(result, null);
            PAGES_DUE.add(output);
        } catch (IOException e) {
            Warnings.ofOutput(e);
        }
    }

    /**
     * Says that the test has ended.
     *
     * @param failure what it failed with, if it did
     * @throws java.io.UncheckedIOException if a baseline is being accepted and can't be written
     */
    public void end(@Nullable Throwable failure) {
        RUNNING.remove(this);
        settle(failure == null || BaselineCheck.isAllThatFailed(failure));
    }

    private synchronized void settle(boolean sound) {
        try {
            gates.forEach(gate -> OutcomeText.print(gate.settle(sound), gate.settings()));
        } finally {
            results.forEach(Runnable::run);
            gates.clear();
            results.clear();
        }
    }

    /** Writes the page of each output folder that has gained a result. */
    public static void writePages() {
        for (Path output : List.copyOf(PAGES_DUE)) {
            try {
                if (PAGES_DUE.remove(output)) {
                    new OutputFolder(output).writePage();
                }
            } catch (IOException e) {
                Warnings.ofOutput(e);
            }
        }
    }
}
