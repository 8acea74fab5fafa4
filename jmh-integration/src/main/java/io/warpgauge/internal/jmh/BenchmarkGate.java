package io.warpgauge.internal.jmh;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.JmhRun;
import io.warpgauge.internal.gate.Gate;
import io.warpgauge.internal.report.ComparisonText;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.threads.Daemons;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;

/** In the host: gathers each benchmark's forks, and holds it to its baseline once the last has ended. */
final class BenchmarkGate {
    private static final int MOST_ROWS = 10;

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
            judge(new JmhRun(name, result.getScoreUnit(), forks.primary, forks.secondary), settings, options)
                    .ifPresent(BenchmarkGate::fail);
        }
    }

    /** Returns why the run fails, if it does. */
    private static Optional<String> judge(JmhRun run, Settings settings, ComparisonOptions options) {
        Map<String, String> environment = Notices.takeEnvironment();
        String gpu = environment.getOrDefault(Notices.GPU, "");
        Gate gate = new Gate(settings, run::key);
        String folder = gate.claim("");
        if (environment.isEmpty()) {
            return unchecked(run.name(), "there are no GPU results", settings.is(Setting.REQUIRED));
        }
        Measured<Baseline> now = run.toBaseline(gpu, environment);
        if (!now.isPresent() || !now.get().totals().containsKey(Baseline.WHOLE)) {
            return Optional.of(run.name() + " can't be held to its baseline: "
                    + (now.isPresent() ? "it has no GPU times" : now.reason()));
        }
        try {
            Measured<Comparison> compared = gate.compare(folder, now.get(), options);
            if (gate.isAccepting()) {
                return Optional.empty();
            }
            if (!compared.isPresent()) {
                return unchecked(run.name(), compared.reason(), settings.is(Setting.REQUIRED));
            }
            Comparison comparison = compared.get();
            System.out.println("\n[warpgauge] Against the baseline, " + ComparisonText.of(comparison, MOST_ROWS));
            if (comparison.isRegression()) {
                return Optional.of(run.name() + " is a regression: " + comparison + ". " + gate.howToAccept(folder));
            }
            return comparison.verdict() == Verdict.INCONCLUSIVE
                    ? unchecked(
                            run.name(), comparison + ". Run more iterations", settings.is(Setting.FAIL_ON_INCONCLUSIVE))
                    : Optional.empty();
        } catch (IOException e) {
            return gate.isAccepting()
                    ? Optional.empty()
                    : Optional.of(e.getMessage() + ". " + gate.howToAccept(folder));
        } finally {
            gate.settle(true);
        }
    }

    private static Optional<String> unchecked(String name, String reason, boolean fails) {
        String text = name + " could not be held to its baseline: " + reason;
        if (!fails) {
            Notices.warn(text);
        }
        return fails ? Optional.of(text) : Optional.empty();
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
