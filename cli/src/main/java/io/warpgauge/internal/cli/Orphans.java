package io.warpgauge.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.gate.BaselineFolder;
import io.warpgauge.internal.gate.CheckNote;
import io.warpgauge.internal.gate.LastRun;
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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds baselines that no test checks any more. One whose test merely didn't run, or didn't get as far as checking, is not
 * among them.
 */
final class Orphans {
    /** Benchmarks' and plain sessions' baselines have other names, and are never taken for orphans. */
    private static final Pattern TEST = Pattern.compile("([^. ]+)\\.([^. ]+)( .*)?", Pattern.DOTALL);

    private static final Pattern NOT_IN_A_WORD = Pattern.compile("[^\\p{L}\\p{N}_$]+");

    private Orphans() {}

    static List<Path> of(LastOutput run, BaselineFolder baselines) throws IOException {
        if (run.lastRun.isEmpty()) {
            throw new IOException("No run is recorded in " + run.output
                    + ", so it can't be told which baselines are in use. Run the tests on a GPU first");
        }
        Set<String> checked = new HashSet<>();
        for (String folder : CheckNote.foldersIn(run.output)) {
            CheckNote.read(run.output, folder)
                    .filter(run::isOfTheLastRun)
                    .ifPresent(note -> checked.addAll(List.of(folder, note.used())));
        }
        Map<String, Boolean> passed = passedByMethod(run.output, run.lastRun.get());
        Set<String> words = wordsOfSources(baselines.root().toAbsolutePath().resolveSibling(""));
        List<Path> orphans = new ArrayList<>();
        for (String folder : baselines.folders()) {
            for (Path file : checked.contains(folder) ? List.<Path>of() : baselines.filesOf(folder)) {
                Matcher test = TEST.matcher(BaselineJson.read(file).get(0).test());
                if (test.matches()
                        && passed.getOrDefault(
                                methodOf(test), !words.containsAll(List.of(test.group(1), test.group(2))))) {
                    orphans.add(file);
                }
            }
        }
        return orphans;
    }

    private static String methodOf(Matcher test) {
        return test.group(1) + "." + test.group(2);
    }

    /** Returns, for each method that ran, whether all its cases passed. */
    private static Map<String, Boolean> passedByMethod(Path output, LastRun run) throws IOException {
        Map<String, Boolean> passed = new HashMap<>();
        Path results = output.resolve(OutputFolder.RESULTS);
        ObjectMapper json = new ObjectMapper(Limits.jsonFactory());
        for (Path file : Files.isDirectory(results) ? WholeFiles.under(results, 1) : List.<Path>of()) {
            JsonNode result = json.readTree(file.toFile());
            Matcher test = TEST.matcher(result.path("name").asText());
            if (test.matches() && result.path("epochMillis").asLong() >= run.startEpochMillis()) {
                passed.merge(methodOf(test), result.path("status").asText().equals("passed"), Boolean::logicalAnd);
            }
        }
        return passed;
    }

    private static Set<String> wordsOfSources(Path folder) throws IOException {
        Set<String> words = new HashSet<>();
        for (Path file : WholeFiles.under(folder, Integer.MAX_VALUE)) {
            if (file.toString().matches(".*\\.(java|kt|scala|groovy)")) {
                NOT_IN_A_WORD
                        .splitAsStream(new String(Files.readAllBytes(file), UTF_8))
                        .forEach(words::add);
            }
        }
        return words;
    }
}
