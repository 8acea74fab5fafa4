package io.warpgauge.internal.page;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.JmhJson;
import io.warpgauge.internal.baseline.JmhRun;
import io.warpgauge.internal.baseline.KernelCounts;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.history.HistoryFile;
import io.warpgauge.internal.history.Revision;
import io.warpgauge.internal.history.Run;
import io.warpgauge.internal.history.Trend;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Sums output folders, recordings and JMH's results up as one run of a history. */
public final class RunReader {
    private record Found(Run.Test test, Revision revision, long epochMillis) {}

    private final List<Found> found = new ArrayList<>();
    private final Consumer<String> leftOut;

    private RunReader(Consumer<String> leftOut) {
        this.leftOut = leftOut;
    }

    /** Takes each input as the next run, or if it is a history as the next runs. */
    static Trend trend(List<Path> inputs) throws IOException {
        Trend trend = new Trend();
        for (Path input : inputs) {
            if (HistoryFile.isHistory(input)) {
                trend.addAll(HistoryFile.read(input));
            } else {
                trend.add(read(List.of(input), Warnings::once), input.toString());
            }
        }
        return trend;
    }

    /**
     * Returns the run, with the commit of its newest result.
     *
     * @param leftOut is told of each test that has times and isn't in the run
     */
    public static Run read(List<Path> inputs, Consumer<String> leftOut) throws IOException {
        RunReader reader = new RunReader(leftOut);
        for (Path input : inputs) {
            reader.add(input);
        }
        return reader.run();
    }

    private void add(Path input) throws IOException {
        List<Path> files = Files.isDirectory(input) ? Report.filesIn(input, OutputFolder.PROFILES) : List.of();
        for (List<Path> ofOneFolder : files.stream()
                .collect(Collectors.groupingBy(file -> file.resolveSibling(""), TreeMap::new, Collectors.toList()))
                .values()) {
            addProfiles(ofOneFolder);
        }

        if (files.isEmpty() && Files.isRegularFile(input) && JmhJson.isResults(input)) {
            for (JmhRun benchmark : JmhJson.read(input)) {
                add(
                        benchmark.key(),
                        benchmark.name(),
                        benchmark.toBaseline("", Map.of(), KernelCounts.NONE),
                        Revision.UNKNOWN,
                        0);
            }
        } else if (files.isEmpty()) {
            List<ProfileData> all = ProfileFiles.readAll(input);
            for (ProfileData data : all) {
                // Single traces have whatever names their files had, and are taken to be of the same work.
                boolean named = all.size() > 1
                        || Files.isDirectory(input)
                        || data.origin().source().equals(Origin.LIVE);
                add(named ? data.origin().name() : "", data, Revision.UNKNOWN, 0);
            }
        }
    }

    /** Without a commit, nothing shows that an earlier run was of the same code. */
    private void addProfiles(List<Path> files) throws IOException {
        Map<Path, SavedResult> results = new HashMap<>();
        for (Path file : files) {
            Path result = requireNonNull(file.getParent())
                    .resolveSibling(OutputFolder.RESULTS)
                    .resolve(WholeFiles.stem(file) + ".json");
            if (Files.exists(result)) {
                results.put(file, SavedResult.read(result));
            }
        }
        Set<SavedResult> earlier = Set.copyOf(SavedResult.earlierAmong(List.copyOf(results.values())));
        for (Path file : files) {
            SavedResult saved = results.get(file);
            if (saved == null) {
                add(WholeFiles.stem(file), ProfileFiles.read(file), Revision.UNKNOWN, 0);
            } else if (earlier.contains(saved) && saved.revision().commit().isEmpty()) {
                leftOut.accept(saved.key() + " is left out: its result is from an earlier run");
            } else {
                add(saved.key(), ProfileFiles.read(file), saved.revision(), saved.epochMillis());
            }
        }
    }

    private void add(String key, ProfileData data, Revision revision, long epochMillis) {
        if (!data.losses().isEmpty() || (DeviceWork.count(data) > 0 && data.has(Capability.TIMING))) {
            add(
                    data.origin().environment().getOrDefault(Origin.CASE, key),
                    data.origin().name(),
                    Baseline.obstacle(data)
                            .map(Measured::<Baseline>absent)
                            .orElseGet(() -> Measured.of(Baseline.of(data))),
                    revision,
                    epochMillis);
        }
    }

    private void add(String key, String name, Measured<Baseline> times, Revision revision, long epochMillis) {
        if (times.isPresent()) {
            found.add(new Found(Run.Test.of(key, times.get()), revision, epochMillis));
        } else {
            leftOut.accept(name + " is left out: " + times.reason());
        }
    }

    /** An output folder keeps the results of tests that didn't run again, which may be of other code. */
    private Run run() {
        found.sort(Comparator.comparingLong(Found::epochMillis));
        Revision revision = found.stream()
                .map(Found::revision)
                .reduce(Revision.UNKNOWN, (older, newer) -> newer.commit().isEmpty() ? older : newer);
        Map<List<String>, Run.Test> tests = new LinkedHashMap<>();
        for (Found each : found) {
            if (!each.revision.or(revision).commit().equals(revision.commit())) {
                leftOut.accept(
                        each.test.name() + " is left out: its result is from commit " + each.revision.shortCommit());
            } else if (tests.put(each.test.identity(), each.test) != null) {
                leftOut.accept(each.test.title() + " is there more than once, and only the last counts");
            }
        }
        return new Run(
                revision.commit(),
                revision.branch(),
                found.isEmpty() ? 0 : found.get(found.size() - 1).epochMillis,
                tests.values().stream()
                        .sorted(Comparator.comparing(Run.Test::key))
                        .toList());
    }
}
