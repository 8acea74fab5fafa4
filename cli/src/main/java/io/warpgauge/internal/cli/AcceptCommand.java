package io.warpgauge.internal.cli;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.gate.Acceptance;
import io.warpgauge.internal.gate.BaselineFolder;
import io.warpgauge.internal.gate.CheckNote;
import io.warpgauge.internal.io.FolderLock;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code warpgauge accept}. */
@Command(name = "accept", description = "Makes the last run's candidates the baselines. It needs no GPU.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class AcceptCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = "--from",
            paramLabel = "DIR",
            description =
                    "The run's output folder (default: target/warpgauge or build/warpgauge, here and in each module).")
    @Nullable
    Path from;

    @Option(
            names = "--to",
            paramLabel = "DIR",
            description = "The baselines' folder (default: where the tests looked).")
    @Nullable
    Path to;

    @Parameters(
            paramLabel = "PATTERN",
            arity = "0..1",
            description = "Accept only the tests in whose name or file name this regular expression is found.")
    Pattern pattern = Pattern.compile("");

    @Option(names = "--dry-run", description = "Say what would be done, and change nothing.")
    boolean dryRun;

    @Option(names = "--add", description = "Add the run to each baseline, which then knows how far its times move.")
    boolean add;

    @Option(names = "--missing", description = "Record only the baselines that don't exist yet.")
    boolean missing;

    @Option(
            names = "--force",
            description =
                    "Rewrite unchanged baselines too. With --prune, delete those that are only perhaps orphans too.")
    boolean force;

    @Option(names = "--orphans", description = "Accept nothing, and list the baselines that no test checks any more.")
    boolean orphans;

    @Option(names = "--prune", description = "Accept nothing, and delete those baselines.")
    boolean prune;

    @Override
    public Integer call() throws IOException {
        if (Stream.of(add, missing, force && !prune, orphans || prune)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new IllegalArgumentException("Give only one of --add, --missing, --force, and --orphans or --prune");
        }
        Settings settings = Settings.current();
        Optional<Path> named = Optional.ofNullable(from).or(() -> settings.given(Setting.OUTPUT_DIR));
        List<LastOutput> modules =
                named.isPresent() ? List.of(new LastOutput(named.get())) : LastOutput.under(Path.of(""));
        if (to != null
                && modules.stream().filter(module -> !module.fresh.isEmpty()).count() > 1) {
            throw new IllegalArgumentException("Several modules have candidates, so --to needs --from too");
        }
        if (orphans || prune) {
            handleOrphans(modules.isEmpty() ? List.of(new LastOutput(Outputs.usual(settings))) : modules, settings);
        } else {
            accept(modules, named.orElse(Outputs.usual(settings)), settings);
        }
        return 0;
    }

    private BaselineFolder baselines(LastOutput module, Optional<CheckNote> note, Settings settings)
            throws IOException {
        Optional<Path> named = Optional.ofNullable(to).or(() -> settings.given(Setting.BASELINE_DIR));
        return new BaselineFolder(
                named.isPresent() ? named.get() : module.baselines(note, settings.get(Setting.BASELINE_DIR)));
    }

    private boolean isChosen(LastOutput.Candidate candidate) {
        return pattern.matcher(candidate.run().test()).find()
                || pattern.matcher(candidate.path()).find();
    }

    private void accept(List<LastOutput> modules, Path output, Settings settings) throws IOException {
        Acceptance.Mode mode = add
                ? Acceptance.Mode.ADD_RUN
                : force ? Acceptance.Mode.ALWAYS : missing ? Acceptance.Mode.IF_MISSING : Acceptance.Mode.IF_CHANGED;
        Map<Path, LastOutput.Candidate> chosen = new LinkedHashMap<>();
        SortedSet<Path> roots = new TreeSet<>();
        for (LastOutput module : modules) {
            for (LastOutput.Candidate candidate :
                    module.fresh.stream().filter(this::isChosen).toList()) {
                Path root = baselines(module, candidate.note(), settings).root();
                roots.add(root.toFile().getCanonicalFile().toPath());
                if (chosen.put(root.resolve(candidate.path()), candidate) != null) {
                    throw new IOException("Several modules have a candidate for " + root.resolve(candidate.path())
                            + ". Choose one with --from");
                }
            }
        }
        long stale = modules.stream()
                .flatMap(module -> module.stale.stream())
                .filter(this::isChosen)
                .count();
        String leftOut = Units.count(stale, "candidate", "candidates") + " of earlier runs "
                + (stale == 1 ? "is" : "are") + " left out";
        if (chosen.isEmpty()) {
            Path folder = output.endsWith(Baseline.CANDIDATES) ? output : output.resolve(Baseline.CANDIDATES);
            throw new IOException(
                    stale > 0
                            ? "The last run left nothing to accept, and " + leftOut + ". Run those tests again"
                            : modules.stream().allMatch(module -> module.fresh.isEmpty())
                                    ? "There is no candidate in " + folder
                                            + ". Run a test with @GpuBaseline on a GPU first, or name its output folder with --from"
                                    : "No candidate in " + folder + " matches " + pattern);
        }
        applyHolding(roots.iterator(), chosen, mode);
        if (stale > 0) {
            say(leftOut + ".");
        }
    }

    /** All are planned before any is written, so that one which is refused changes nothing. */
    @SuppressWarnings("try") // the lock is only held
    private void applyHolding(Iterator<Path> roots, Map<Path, LastOutput.Candidate> chosen, Acceptance.Mode mode)
            throws IOException {
        if (roots.hasNext() && !dryRun) {
            try (FolderLock lock = FolderLock.take(roots.next())) {
                applyHolding(roots, chosen, mode);
            }
            return;
        }
        List<Acceptance> plans = new ArrayList<>();
        for (Map.Entry<Path, LastOutput.Candidate> each : chosen.entrySet()) {
            plans.add(Acceptance.of(
                    each.getKey(), each.getValue().run(), each.getValue().note(), mode));
        }
        for (Acceptance plan : plans) {
            if (!dryRun) {
                plan.apply();
            }
            plan.describe(dryRun ? "Would accept" : "Accepted").lines().forEach(this::say);
        }
    }

    private void handleOrphans(List<LastOutput> modules, Settings settings) throws IOException {
        Map<Path, List<LastOutput>> users = new LinkedHashMap<>();
        for (LastOutput module : modules) {
            Optional<CheckNote> note = module.fresh.stream()
                    .flatMap(candidate -> candidate.note().stream())
                    .findFirst();
            users.computeIfAbsent(baselines(module, note, settings).root(), first -> new ArrayList<>())
                    .add(module);
        }
        int found = 0;
        for (Map.Entry<Path, List<LastOutput>> each : users.entrySet()) {
            found += Files.isDirectory(each.getKey()) ? handleOrphans(each.getValue(), each.getKey()) : 0;
        }
        if (found == 0) {
            say("There is no orphan.");
        }
    }

    @SuppressWarnings("try") // the lock is only held
    private int handleOrphans(List<LastOutput> modules, Path root) throws IOException {
        try (FolderLock lock = prune && !dryRun ? FolderLock.take(root) : null) {
            List<Orphans.Orphan> found = new Orphans(modules, new BaselineFolder(root))
                    .find().stream()
                            .filter(orphan -> pattern.matcher(
                                            root.relativize(orphan.file()).toString())
                                    .find())
                            .toList();
            for (Orphans.Orphan orphan : found) {
                if (orphan.doubt().isPresent() && !force) {
                    say("Perhaps an orphan: " + orphan.file() + ". "
                            + orphan.doubt().get() + ". --prune --force deletes it too.");
                    continue;
                }
                if (prune && !dryRun) {
                    WholeFiles.removeWithFolder(orphan.file());
                }
                say((!prune ? "Orphan " : dryRun ? "Would delete " : "Deleted ") + orphan.file());
            }
            return found.size();
        }
    }

    private void say(String line) {
        spec.commandLine().getOut().println(Printable.of(line));
    }
}
