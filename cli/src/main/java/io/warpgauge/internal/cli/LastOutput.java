package io.warpgauge.internal.cli;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.gate.CheckNote;
import io.warpgauge.internal.gate.LastRun;
import io.warpgauge.internal.io.WholeFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What the last run left in one output folder, and where its tests look for their baselines. */
final class LastOutput {
    private static final int DEEPEST_MODULE = 4;
    private static final List<Path> USUAL = List.of(Path.of("target", "warpgauge"), Path.of("build", "warpgauge"));

    /** One baseline's run. The path is from the candidates' folder. */
    record Candidate(String path, Baseline run, Optional<CheckNote> note) {}

    final Path output;
    final Optional<LastRun> lastRun;
    final List<Candidate> fresh = new ArrayList<>();
    final List<Candidate> stale = new ArrayList<>();

    /** All are read before any is written, so that a damaged one changes nothing. */
    LastOutput(Path outputOrCandidates) throws IOException {
        output = outputOrCandidates.endsWith(Baseline.CANDIDATES)
                ? outputOrCandidates.resolveSibling("")
                : outputOrCandidates;
        lastRun = LastRun.in(output);
        Path root = output.resolve(Baseline.CANDIDATES);
        for (Path file : Files.isDirectory(root) ? WholeFiles.under(root, 2) : List.<Path>of()) {
            Path relative = root.relativize(file);
            String folder = String.valueOf(relative.getName(0));
            Optional<CheckNote> note = CheckNote.read(output, folder);
            List<Baseline> runs = BaselineJson.read(file);
            (lastRun.isEmpty() || note.filter(this::isOfTheLastRun).isPresent() ? fresh : stale)
                    .add(new Candidate(relative.toString(), runs.get(runs.size() - 1), note));
        }
    }

    boolean isOfTheLastRun(CheckNote note) {
        return lastRun.filter(run -> run.id().equals(note.run())).isPresent();
    }

    /** Returns those of this project and of the modules under it, less any that only an earlier build ran. */
    static List<LastOutput> under(Path project) throws IOException {
        List<LastOutput> modules = new ArrayList<>();
        collect(project, DEEPEST_MODULE, modules);
        List<LastRun> runs =
                modules.stream().flatMap(module -> module.lastRun.stream()).toList();
        modules.removeIf(module -> module.lastRun
                .filter(run -> runs.stream().anyMatch(run::isOfABuildBefore))
                .isPresent());
        return modules;
    }

    private static void collect(Path module, int depth, List<LastOutput> found) throws IOException {
        for (Path usual : USUAL) {
            if (Files.isDirectory(module.resolve(usual))) {
                found.add(new LastOutput(module.resolve(usual)));
            }
        }
        File[] children = module.toAbsolutePath().toFile().listFiles(File::isDirectory);
        for (File child : children == null || depth == 0
                ? List.<File>of()
                : Arrays.stream(children).sorted().toList()) {
            if (!child.getName().matches("\\..*|src|target|build|node_modules")) {
                collect(module.resolve(child.getName()), depth - 1, found);
            }
        }
    }

    /** Returns where the tests look. A folder that was copied from elsewhere is taken to belong to the present one. */
    Path baselines(Optional<CheckNote> note, Path usual) throws IOException {
        Path module = USUAL.stream().anyMatch(output::endsWith)
                ? requireNonNull(output.getParent()).resolveSibling("")
                : Path.of("");
        Path relative = note.map(known -> Path.of(known.baselines())).orElse(usual);
        Path folder = module.resolve(relative).normalize();
        if (relative.isAbsolute() || (relative.normalize().startsWith("..") && !Files.isDirectory(folder))) {
            throw new IOException("The tests of " + output + " keep their baselines outside their module, in "
                    + relative + ". Name that folder with --to");
        }
        return folder;
    }
}
