package io.warpgauge.internal.jmh;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.JmhRun;
import io.warpgauge.internal.gate.Entrant;
import io.warpgauge.internal.gate.Gate;
import io.warpgauge.internal.gate.Outcome;
import io.warpgauge.internal.report.OutcomeText;
import io.warpgauge.internal.report.TextReport;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.threads.Daemons;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;

/** In the host: gathers each benchmark's forks, and holds it to its baseline once the last has ended. */
final class BenchmarkGate {

    /** JMH makes several profilers in the host, so the run's state is the process's. */
    private static final Map<String, Forks> UNFINISHED = new LinkedHashMap<>();

    private static final List<String> FAILURES = new ArrayList<>();
    private static boolean failsAtExit;

    private static final class Forks {
        int ended;
        final List<double[]> primary = new ArrayList<>();
        final Map<String, List<double[]>> secondary = new HashMap<>();

        void add(Collection<IterationResult> iterations) {
            primary.add(iterations.stream()
                    .mapToDouble(each -> each.getPrimaryResult().getScore())
                    .toArray());
            iterations.stream()
                    .flatMap(each -> each.getSecondaryResults().keySet().stream())
                    .distinct()
                    .forEach(label -> secondary
                            .computeIfAbsent(label, unused -> new ArrayList<>())
                            .add(iterations.stream()
                                    .filter(each -> each.getSecondaryResults().containsKey(label))
                                    .mapToDouble(each -> each.getSecondaryResults()
                                            .get(label)
                                            .getScore())
                                    .toArray()));
        }
    }

    private BenchmarkGate() {}

    static synchronized void forkBegins(BenchmarkParams benchmark) {
        UNFINISHED.computeIfAbsent(SavedProfile.nameOf(benchmark), name -> new Forks());
        // From the command line, every benchmark runs and JMH writes its results before the exit status tells of a
        // failure.
        if (!failsAtExit && GpuProfiler.isCalledFrom("org.openjdk.jmh.Main")) {
            failsAtExit = Daemons.atExit("warpgauge-baselines", BenchmarkGate::exitIfFailed);
        }
    }

    static synchronized void forkEnded(BenchmarkResult result, Settings settings, ComparisonOptions options) {
        BenchmarkParams benchmark = result.getParams();
        String name = SavedProfile.nameOf(benchmark);
        Forks forks = requireNonNull(UNFINISHED.get(name));
        if (++forks.ended > benchmark.getWarmupForks()) {
            forks.add(result.getIterationResults());
        }
        if (forks.ended == benchmark.getWarmupForks() + benchmark.getForks()) {
            UNFINISHED.remove(name);
            int iterations = benchmark.getForks() * benchmark.getMeasurement().getCount();
            judge(
                    new JmhRun(name, result.getScoreUnit(), iterations, forks.primary, forks.secondary),
                    settings,
                    options);
        }
    }

    private static void judge(JmhRun run, Settings settings, ComparisonOptions options) {
        Gate gate = new Gate(settings, run::key);
        gate.wasKeptAs(run.formerKey());
        Outcome outcome = gate.check("", entrant(run, Notices.takeEnvironment()), options);
        OutcomeText.print(outcome, settings);
        OutcomeText.print(gate.settle(true), settings);
        String found = OutcomeText.found(outcome);
        if (outcome.status() == Outcome.Status.UNCHECKED) {
            Notices.warn(run.name() + " could not be held to its baseline: " + found);
        } else if (outcome.status() == Outcome.Status.FAILED) {
            fail((run.name()
                            + (outcome.finding() == Outcome.Finding.REGRESSION
                                    ? " is a regression: "
                                    : " can't be held to its baseline: ")
                            + found + ".\n" + TextReport.indented(OutcomeText.details(outcome, List.of())))
                    .strip());
        }
    }

    /** Forks that had no GPU tell of no environment. */
    private static Entrant entrant(JmhRun run, Map<String, String> environment) {
        Measured<Baseline> summed =
                run.toBaseline(environment.getOrDefault(Notices.GPU, ""), environment, CountedWarmUp.in(environment));
        if (summed.isPresent() && environment.isEmpty()) {
            return Entrant.unrecorded("there are no GPU results");
        }
        return Entrant.of(summed.flatMap(
                whole -> whole.totals().containsKey(Baseline.WHOLE) ? summed : Measured.absent("it has no GPU times")));
    }

    private static void fail(String text) {
        if (!failsAtExit) {
            throw new IllegalStateException(text);
        }
        FAILURES.add(text);
    }

    private static synchronized void exitIfFailed() {
        UNFINISHED.keySet().forEach(name -> FAILURES.add(name + " didn't finish, so it can't be held to its baseline"));
        FAILURES.forEach(failure -> System.out.println("[warpgauge] ERROR: " + failure));
        if (!FAILURES.isEmpty()) {
            System.out.flush();
            Notices.deleteFiles();
            Runtime.getRuntime().halt(1);
        }
    }
}
