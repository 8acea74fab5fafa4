package io.warpgauge.internal.cli;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.gate.Acceptance;
import io.warpgauge.internal.gate.BaselineFolder;
import io.warpgauge.internal.gate.CheckNote;
import io.warpgauge.internal.report.TextTable;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    @Option(names = "--force", description = "Rewrite unchanged baselines too.")
    boolean force;

    @Option(names = "--orphans", description = "Accept nothing, and list the baselines that no test checks any more.")
    boolean orphans;

    @Option(names = "--prune", description = "Accept nothing, and delete those baselines.")
    boolean prune;

    @Override
    public Integer call() throws IOException {
        if (Stream.of(add, missing, force, orphans || prune)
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
        List<Acceptance> plans = new ArrayList<>();
        for (LastOutput module : modules) {
            for (LastOutput.Candidate candidate :
                    module.fresh.stream().filter(this::isChosen).toList()) {
                plans.add(Acceptance.of(
                        baselines(module, candidate.note(), settings).root().resolve(candidate.path()),
                        candidate.run(),
                        candidate.note(),
                        mode));
            }
        }
        long stale = modules.stream()
                .flatMap(module -> module.stale.stream())
                .filter(this::isChosen)
                .count();
        String leftOut = Units.count(stale, "candidate", "candidates") + " of earlier runs "
                + (stale == 1 ? "is" : "are") + " left out";
        if (plans.isEmpty()) {
            Path folder = output.endsWith(Baseline.CANDIDATES) ? output : output.resolve(Baseline.CANDIDATES);
            throw new IOException(
                    stale > 0
                            ? "The last run left nothing to accept, and " + leftOut + ". Run those tests again"
                            : modules.stream().allMatch(module -> module.fresh.isEmpty())
                                    ? "There is no candidate in " + folder
                                            + ". Run a test with @GpuBaseline on a GPU first, or name its output folder with --from"
                                    : "No candidate in " + folder + " matches " + pattern);
        }
        for (Acceptance plan : plans) {
            if (!dryRun) {
                plan.apply();
            }
            plan.describe(dryRun ? "Would accept" : "Accepted").lines().forEach(this::say);
        }
        if (stale > 0) {
            say(leftOut + ".");
        }
    }

    private void handleOrphans(List<LastOutput> modules, Settings settings) throws IOException {
        List<Path> files = new ArrayList<>();
        for (LastOutput module : modules) {
            BaselineFolder baselines = baselines(
                    module,
                    module.fresh.stream()
                            .flatMap(candidate -> candidate.note().stream())
                            .findFirst(),
                    settings);
            if (Files.isDirectory(baselines.root())) {
                Orphans.of(module, baselines).stream()
                        .filter(file -> pattern.matcher(
                                        baselines.root().relativize(file).toString())
                                .find())
                        .forEach(files::add);
            }
        }
        for (Path file : files) {
            if (prune && !dryRun) {
                Files.delete(file);
                file.resolveSibling("").toFile().delete();
            }
            say((!prune ? "Orphan " : dryRun ? "Would delete " : "Deleted ") + file);
        }
        if (files.isEmpty()) {
            say("There is no orphan.");
        }
    }

    private void say(String line) {
        spec.commandLine().getOut().println(TextTable.printable(line));
    }
}
