package io.warpgauge.internal.gate;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.StructureChange;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.io.FolderLock;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.Shortfall;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The one place where a run meets its baseline, be it a test's, a benchmark's or that of compiled kernels. It finds the baseline,
 * decides, and once the test's own result is known leaves the run as a candidate, or accepts it. It prints nothing.
 */
public final class Gate {
    private static final int MOST_NOTED_COUNTS = 5;

    /** What one check found, until the test's own result is known. The folder that was used may be an earlier release's. */
    private record Check(String folder, String used, Baseline run, ComparisonOptions options, Outcome outcome) {}

    private final Settings settings;
    private final BaselineFolder baselines;
    private final CandidateFolder candidates;
    private final List<Check> checks = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private Supplier<CaseKeys> keys;
    private ComparisonOptions expected = ComparisonOptions.defaults();
    private RunMemory memory = new RunMemory();
    private String formerKey = "";

    /** The key is the name of the test's folder. Outside a test it is empty, and each baseline needs a name. */
    public Gate(Settings settings, Supplier<String> key) {
        this.settings = settings;
        keys = () -> CaseKeys.ofOnly(key.get());
        baselines = new BaselineFolder(settings.get(Setting.BASELINE_DIR));
        candidates = new CandidateFolder(settings.get(Setting.OUTPUT_DIR));
    }

    /** Returns a test's gate. */
    public static Gate of(TestScope test) {
        return test.one(Gate.class, scope -> new Gate(scope.settings(), scope::key));
    }

    public Settings settings() {
        return settings;
    }

    /** Says that the test is one case of a parameterised method. */
    public synchronized void isCase(CaseKeys caseKeys) {
        keys = () -> caseKeys;
        forgetEarlierRun();
    }

    /** Says how the test's own baseline will be compared, for {@link #looksSlower}. */
    public synchronized void expect(ComparisonOptions options) {
        expected = options;
    }

    public synchronized void share(RunMemory ofTheRun) {
        memory = ofTheRun;
    }

    /** Says under which key an earlier release kept this run's baseline. */
    public synchronized void wasKeptAs(String key) {
        formerKey = key;
    }

    private boolean isAccepting() {
        return settings.is(Setting.ACCEPT) || settings.is(Setting.ADD_RUN);
    }

    /**
     * Holds a run to one of the test's baselines.
     *
     * @param name of the baseline, which may be empty for a test's own
     * @throws IllegalStateException if the name is taken, or is needed and empty
     */
    public synchronized Outcome check(String name, Entrant entrant, ComparisonOptions options) {
        CaseKeys known = keys.get();
        String suffix = claim(known.key(), name);

        if (!entrant.run().isPresent()) {
            candidates.forget(known.key() + suffix);
            String reason = entrant.run().reason();
            return entrant.isFaulty()
                    ? new Outcome(Outcome.Finding.FAULTY_RUN, Optional.empty(), reason, Optional.empty(), "")
                    : new Outcome(
                            Outcome.Finding.NOT_RECORDED,
                            Optional.empty(),
                            reason,
                            Optional.of(Shortfall.of(settings, entrant.wasRequired(), reason)),
                            "");
        }

        Baseline run = entrant.run().get();
        // A sibling that is described alike may not be in this run, but what an earlier one left shows it.
        boolean isPlaced = known.needsPlace()
                || (!known.placed().equals(known.described())
                        && (Files.isDirectory(baselines.root().resolve(known.placed() + suffix))
                                || candidates.hasNote(known.placed() + suffix)
                                || baselines.keptApart(known, suffix, run)));
        String folder = (isPlaced ? known.placed() : known.described()) + suffix;
        candidates.forget(folder);
        String used = Files.exists(baselines.file(folder, run.gpu()))
                ? folder
                : !formerKey.isEmpty() && BaselineJson.isOfAnEarlierFormat(baselines.file(formerKey, run.gpu()))
                        ? formerKey
                        : baselines.earlierFolder(known, suffix, run, memory).orElse(folder);
        Outcome outcome = decide(folder, baselines.file(used, run.gpu()), entrant, options);
        checks.add(new Check(folder, used, run, options, outcome));
        return outcome;
    }

    /** Returns what follows the test's key in the name of the baseline's folder. */
    private String claim(String key, String name) {
        if (key.isEmpty() && name.isEmpty()) {
            throw new IllegalStateException("Outside a @GpuProfiled test, matchesBaseline needs a name");
        }
        if (!names.add(name)) {
            throw new IllegalStateException("This test already has "
                    + (name.isEmpty() ? "a baseline without a name" : "a baseline named \"" + name + "\"")
                    + ". Give each a name of its own.");
        }
        return name.isEmpty()
                ? ""
                : (key.isEmpty() ? "" : ".")
                        + WholeFiles.safeName(name.substring(0, Math.min(name.length(), 40)), name);
    }

    private Outcome decide(String folder, Path file, Entrant entrant, ComparisonOptions options) {
        Baseline run = entrant.run().get();
        String command = acceptCommand(settings) + " " + Shell.quoted("^" + folder + "/");
        Optional<Comparison> comparison = Optional.empty();
        Outcome.Finding finding = Outcome.Finding.NO_BASELINE;
        String cause;
        try {
            Measured<List<Baseline>> old = baselineIn(file, folder, run, options);
            cause = old.isPresent() ? "" : old.reason();
            comparison = old.map(runs -> Optional.of(Comparison.ofBaselines(runs, List.of(run), options, 1)))
                    .orElse(comparison);
        } catch (IOException e) {
            finding = Outcome.Finding.DAMAGED_BASELINE;
            cause = String.valueOf(e.getMessage());
        }

        if (isAccepting()) {
            Optional<String> refusal = refusal(folder, file, run, options, comparison);
            return new Outcome(
                    refusal.isPresent() ? Outcome.Finding.REFUSED : Outcome.Finding.TO_BE_ACCEPTED,
                    comparison,
                    refusal.orElse(""),
                    Optional.empty(),
                    command);
        }
        Shortfall shortfall = Shortfall.of(settings, entrant.wasRequired(), cause);
        if (comparison.isPresent()) {
            return Outcome.of(comparison.get(), shortfall.ofUndecidedCheck(settings), command);
        }
        return new Outcome(
                finding,
                comparison,
                cause,
                finding == Outcome.Finding.NO_BASELINE
                        ? Optional.of(
                                shortfall.ofMissingBaseline(settings, () -> memory.hasAnyFor(baselines, run.gpu())))
                        : Optional.empty(),
                command);
    }

    private Measured<List<Baseline>> baselineIn(Path file, String folder, Baseline run, ComparisonOptions options)
            throws IOException {
        if (!Files.exists(file)) {
            return Measured.absent(noBaseline(folder, run, options));
        }
        List<Baseline> old = BaselineJson.read(file);
        return (old.get(0).gpu().equals(run.gpu())
                        ? Baseline.mismatch(old.get(0), run)
                        : Optional.of("it is from " + old.get(0).gpu() + ", and this is " + run.gpu()))
                .map(mismatch -> Measured.<List<Baseline>>absent(file + " can't be used: " + mismatch))
                .orElseGet(() -> Measured.of(old));
    }

    private Optional<String> refusal(
            String folder, Path file, Baseline run, ComparisonOptions options, Optional<Comparison> comparison) {
        if (memory.accepted.contains(folder)
                && comparison.flatMap(Comparison::oddity).isPresent()) {
            return Optional.of(
                    "another test of the same name has just been accepted, and does other work. Give each a name of its own");
        }
        try {
            Acceptance.of(file, file, run, options, mode());
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private Acceptance.Mode mode() {
        return settings.is(Setting.ADD_RUN) ? Acceptance.Mode.ADD_RUN : Acceptance.Mode.IF_CHANGED;
    }

    /** Counts don't depend on the GPU's model, so another model's baseline still says something of them. */
    private String noBaseline(String folder, Baseline now, ComparisonOptions options) {
        List<Path> others = baselines.filesOf(folder);
        if (others.isEmpty()) {
            return "there is no baseline at " + baselines.file(folder, now.gpu());
        }
        String text = "there is no baseline for " + now.gpu() + ", only "
                + others.stream()
                        .map(file -> String.valueOf(file.getFileName()))
                        .collect(Collectors.joining(", "));
        try {
            List<Baseline> other = BaselineJson.read(others.get(0));
            List<StructureChange> changes =
                    Comparison.ofBaselines(other, List.of(now), options, 1).structure();
            return text + ". Against " + other.get(0).gpu() + ", whose times say nothing here, "
                    + (changes.isEmpty()
                            ? "every count is the same"
                            : changes.stream()
                                    .limit(MOST_NOTED_COUNTS)
                                    .map(StructureChange::toString)
                                    .collect(Collectors.joining("; ")));
        } catch (IOException | IllegalArgumentException noNote) {
            return text;
        }
    }

    /**
     * Returns whether a series of repeats would fail, or leave in doubt, a baseline of this test.
     *
     * @param series which of the test's it is, from 1
     */
    public synchronized boolean looksSlower(int series, Supplier<ProfileData> repeats) {
        List<String> folders = isAccepting()
                ? List.of()
                : keys.get()
                        .all()
                        .flatMap(key -> memory.folders(baselines, key))
                        .distinct()
                        .toList();
        Measured<Baseline> now = folders.isEmpty()
                ? Measured.absent("no baseline")
                : Entrant.of(repeats.get()).run();
        // These repeats may be for any of the test's baselines, and need only fit one.
        return now.isPresent()
                && folders.stream()
                        .flatMap(folder -> comparedQuietly(folder, series, now.get()).stream())
                        .map(comparison -> comparison.isRegression() || comparison.verdict() == Verdict.INCONCLUSIVE)
                        .reduce(Boolean::logicalAnd)
                        .orElse(false);
    }

    private Optional<Comparison> comparedQuietly(String folder, int series, Baseline now) {
        try {
            List<Baseline> old = BaselineJson.read(baselines.file(folder, now.gpu())).stream()
                    .map(run -> series <= run.series().size()
                            ? requireNonNull(run.parts().get(run.series().get(series - 1)))
                            : run)
                    .toList();
            return Optional.of(Comparison.ofBaselines(old, List.of(now), expected, 1));
        } catch (IOException | IllegalArgumentException leftToTheCheck) {
            return Optional.empty();
        }
    }

    public static String acceptCommand(Settings settings) {
        return "warpgauge accept --from "
                + Shell.quoted(settings.get(Setting.OUTPUT_DIR).toAbsolutePath()) + " --to "
                + Shell.quoted(settings.get(Setting.BASELINE_DIR).toAbsolutePath());
    }

    public synchronized List<Comparison> comparisons() {
        return checks.stream()
                .flatMap(check -> check.outcome.comparison().stream())
                .toList();
    }

    /** Returns the folders of the checks whose outcomes are chosen. */
    public synchronized List<String> folders(Predicate<Outcome> chosen) {
        return checks.stream()
                .filter(check -> chosen.test(check.outcome))
                .map(Check::folder)
                .toList();
    }

    /**
     * Leaves the candidates, and accepts them if it is told to. Call it once.
     *
     * @param sound false if the test failed for another reason than a baseline, and so leaves none
     * @return what was accepted
     * @throws UncheckedIOException if a baseline can't be written
     */
    public synchronized List<Acceptance> settle(boolean sound) {
        List<Acceptance> accepted = new ArrayList<>();
        for (Check check : checks) {
            if (sound && check.outcome.finding() == Outcome.Finding.TO_BE_ACCEPTED) {
                accepted.add(accept(check));
            }
            candidates.leave(
                    check.folder,
                    sound ? Optional.of(check.run) : Optional.empty(),
                    run -> CheckNote.of(run, baselines.root(), check.used, check.options),
                    memory);
        }
        return accepted;
    }

    @SuppressWarnings("try") // the lock is only held
    private Acceptance accept(Check check) {
        try (FolderLock lock = FolderLock.take(baselines.root())) {
            Acceptance acceptance = Acceptance.of(
                    baselines.file(check.folder, check.run.gpu()),
                    baselines.file(check.used, check.run.gpu()),
                    check.run,
                    check.options,
                    mode());
            acceptance.apply();
            memory.accepted.add(check.folder);
            memory.added(baselines, check.folder);
            return acceptance;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Removes the candidates that an earlier run of the test left, so that none is taken for this run's. */
    public synchronized void forgetEarlierRun() {
        if (candidates.isEmpty(memory)) {
            return;
        }
        CaseKeys known = keys.get();
        candidates.forgetAllOf(known.placed(), memory);
        if (!known.needsPlace() && !candidates.hasNote(known.placed())) {
            candidates.forgetAllOf(known.described(), memory);
        }
    }

    /** Returns the commands that would accept this run, for each check that it didn't pass. */
    public synchronized List<String> acceptCommands() {
        return checks.stream()
                .map(Check::outcome)
                .filter(outcome -> outcome.status() != Outcome.Status.PASSED)
                .map(Outcome::howToAccept)
                .toList();
    }
}
