package io.warpgauge.internal.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.gate.BaselineFolder;
import io.warpgauge.internal.gate.CheckNote;
import io.warpgauge.internal.gate.LastRun;
import io.warpgauge.internal.io.FileErrors;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.page.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds baselines that no test checks any more. One whose test merely didn't run, or didn't get as far as checking, is not
 * among them.
 */
final class Orphans {
    /** Benchmarks' and plain sessions' baselines have other names, and are never taken for orphans. */
    private static final Pattern TEST = Pattern.compile("([^. ]+)\\.([^. ]+)( .*)?", Pattern.DOTALL);

    /** Where there is a doubt, it says why the baseline may still be in use. */
    record Orphan(Path file, Optional<String> doubt) {}

    /** A test's method. Its class's package is known from the name of its files, as far as that has it. */
    record Method(String qualifier, String type, String name) {
        static Optional<Method> of(String key, Matcher test) {
            int at = test.matches()
                    ? key.indexOf((test.group(1) + "." + test.group(2))
                            .replaceAll("[^\\w.-]", "_")
                            .replaceFirst("_*$", ""))
                    : -1;
            return at < 0
                    ? Optional.empty()
                    : Optional.of(new Method(
                            key.substring(0, at), test.group(1), test.group(2).replaceFirst("[\\[(].*", "")));
        }
    }

    private final BaselineFolder baselines;
    private final TestSources sources;
    private final Set<String> checked = new HashSet<>();
    private final Set<String> gpus = new HashSet<>();
    private final Set<String> keysThatRan = new HashSet<>();

    /** For each method that ran, whether all its cases passed. */
    private final Map<Method, Boolean> passed = new HashMap<>();

    Orphans(List<LastOutput> modules, BaselineFolder baselines) throws IOException {
        this.baselines = baselines;
        for (LastOutput run : modules) {
            LastRun last = run.lastRun.orElseThrow(() -> new IOException("No run is recorded in " + run.output
                    + ", so it can't be told which baselines are in use. Run the tests on a GPU first"));
            for (String folder : CheckNote.foldersIn(run.output)) {
                CheckNote.read(run.output, folder)
                        .filter(run::isOfTheLastRun)
                        .ifPresent(note -> checked.addAll(List.of(folder, note.used())));
            }
            readResults(run.output.resolve(OutputFolder.RESULTS), last);
        }
        sources = new TestSources(baselines.root());
    }

    private void readResults(Path results, LastRun run) throws IOException {
        ObjectMapper json = new ObjectMapper(Limits.jsonFactory());
        for (Path file : Files.isDirectory(results) ? WholeFiles.under(results, 1) : List.<Path>of()) {
            JsonNode result;
            try {
                result = json.readTree(file.toFile());
            } catch (IOException e) {
                throw FileErrors.unreadable(file, e);
            }
            if (result.path("epochMillis").asLong() >= run.startEpochMillis()) {
                gpus.add(result.path("gpu").asText());
                keysThatRan.add(WholeFiles.stem(file));
                Method.of(
                                WholeFiles.stem(file),
                                TEST.matcher(result.path("name").asText()))
                        .ifPresent(method -> passed.merge(
                                method, result.path("status").asText().equals("passed"), Boolean::logicalAnd));
            }
        }
    }

    List<Orphan> find() throws IOException {
        List<Orphan> orphans = new ArrayList<>();
        for (String folder : baselines.folders()) {
            for (Path file : checked.contains(folder) ? List.<Path>of() : baselines.filesOf(folder)) {
                Baseline stored = BaselineJson.read(file).get(0);
                if (file.equals(baselines.file(folder, stored.gpu()))) {
                    Method.of(folder, TEST.matcher(stored.test()))
                            .flatMap(method -> judge(file, stored, method))
                            .ifPresent(orphans::add);
                }
            }
        }
        return orphans;
    }

    private Optional<Orphan> judge(Path file, Baseline stored, Method method) {
        Function<String, Optional<Orphan>> perhaps = doubt -> Optional.of(new Orphan(file, Optional.of(doubt)));
        Optional<Orphan> surely = Optional.of(new Orphan(file, Optional.empty()));
        Boolean allPassed = passed.get(method);
        if (allPassed == null) {
            return switch (sources.stateOf(method)) {
                case PRESENT -> Optional.empty();
                case GONE -> surely;
                case NOT_SEEN -> perhaps.apply("Its test is in no source file here, but may come from elsewhere");
            };
        }
        if (!allPassed) {
            return Optional.empty();
        }
        if (!stored.test().equals(method.type + "." + method.name)) {
            return perhaps.apply("Its case didn't run, though others did");
        }
        String folder = String.valueOf(requireNonNull(file.getParent()).getFileName());
        if (keysThatRan.stream().noneMatch(key -> folder.equals(key) || folder.startsWith(key + "."))) {
            return perhaps.apply("A method of its name ran, but with other parameters");
        }
        return gpus.contains(stored.gpu()) ? surely : perhaps.apply("Its test passed without it, but on another GPU");
    }
}
