package io.warpgauge.internal.cli;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.JmhJson;
import io.warpgauge.internal.page.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the old runs of each test with its new ones, and says of the rest why they aren't compared. */
final class Pairing {
    /** The files are those of the last old run and the first new one. */
    record Pair(List<Baseline> old, List<Baseline> now, Path oldFile, Path newFile) {}

    final List<Pair> pairs = new ArrayList<>();

    /** Tests that only one side has. */
    final List<String> notes = new ArrayList<>();

    /** Tests that both sides have, and that can't be compared. */
    final Set<String> problems = new LinkedHashSet<>();

    private final List<String> architectures;

    /** The architectures are those that PTX is assembled for. */
    Pairing(List<Path> oldInputs, List<Path> newInputs, List<String> architectures) throws IOException {
        this.architectures = architectures;
        List<Runs> old = read(oldInputs, false);
        boolean baselines = old.stream().anyMatch(runs -> runs.hasBaselines);
        List<Runs> now = read(newInputs, baselines);
        Map<String, List<Runs.Entry>> before = merged(old);
        Map<String, List<Runs.Entry>> after = merged(now);
        boolean byName = baselines
                && Stream.concat(oldInputs.stream(), newInputs.stream()).allMatch(Files::isDirectory);
        if (!byName && Stream.concat(old.stream(), now.stream()).allMatch(Pairing::isOneRecording)) {
            pair(flat(before), flat(after));
            return;
        }
        Set<String> paired = new HashSet<>();
        after.forEach((key, entries) -> {
            Optional<String> partner =
                    before.containsKey(key) ? Optional.of(key) : formerKey(key, entries.get(0), before, after);
            partner.ifPresent(paired::add);
            if (partner.isPresent()) {
                pair(requireNonNull(before.get(partner.get())), entries);
            } else {
                unpaired(key, old)
                        .ifPresentOrElse(problems::add, () -> notes.add(key + " is only in " + names(newInputs)));
            }
        });
        Map<String, List<Runs.Entry>> ran =
                baselines && !paired.containsAll(before.keySet()) ? profilesIn(newInputs) : Map.of();
        before.keySet().stream()
                .filter(key -> !paired.contains(key))
                .forEachOrdered(key -> unpaired(key, now)
                        .or(() -> leftNoCandidate(key, ran))
                        .ifPresentOrElse(problems::add, () -> notes.add(key + " is only in " + names(oldInputs))));
    }

    private List<Runs> read(List<Path> inputs, boolean againstBaselines) throws IOException {
        List<Runs> all = new ArrayList<>();
        for (Path input : inputs) {
            all.add(new Runs(input, againstBaselines, architectures));
        }
        return all;
    }

    private static Map<String, List<Runs.Entry>> merged(List<Runs> inputs) {
        Map<String, List<Runs.Entry>> merged = new TreeMap<>();
        inputs.forEach(runs -> runs.byKey.forEach((key, entries) ->
                merged.computeIfAbsent(key, unused -> new ArrayList<>()).addAll(entries)));
        return merged;
    }

    private static List<Runs.Entry> flat(Map<String, List<Runs.Entry>> byKey) {
        return byKey.values().stream().flatMap(List::stream).toList();
    }

    /** A recording is named by its file, which says nothing of what it pairs with. A benchmark has a name of its own. */
    private static boolean isOneRecording(Runs runs) {
        return runs.byKey.size() == 1
                && !JmhJson.isResults(flat(runs.byKey).get(0).file());
    }

    private static String names(List<Path> inputs) {
        return inputs.stream().map(Path::toString).collect(Collectors.joining(", "));
    }

    /** An earlier release named a parameterised test by its position. That serves where only one side is from one. */
    private static Optional<String> formerKey(
            String key, Runs.Entry entry, Map<String, List<Runs.Entry>> before, Map<String, List<Runs.Entry>> after) {
        return before.entrySet().stream()
                .filter(old -> !after.containsKey(old.getKey()))
                .filter(old -> old.getKey().equals(entry.positionKey())
                        || old.getValue().get(0).positionKey().equals(key))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Optional<String> unpaired(String key, List<Runs> otherSide) {
        return otherSide.stream()
                .flatMap(runs -> Stream.ofNullable(runs.unrelated.get(key)))
                .findFirst();
    }

    private Map<String, List<Runs.Entry>> profilesIn(List<Path> outputs) throws IOException {
        return merged(read(
                outputs.stream()
                        .filter(output -> {
                            String[] profiles = output.resolve(OutputFolder.PROFILES)
                                    .toFile()
                                    .list();
                            return profiles != null && profiles.length > 0;
                        })
                        .toList(),
                false));
    }

    /** A test that ran, and has a baseline, must have something to hold to it. */
    private static Optional<String> leftNoCandidate(String baseline, Map<String, List<Runs.Entry>> ran) {
        return ran.entrySet().stream()
                .filter(test -> baseline.startsWith(test.getKey())
                        || baseline.startsWith(test.getValue().get(0).positionKey()))
                .map(test -> test.getValue().get(0))
                .findFirst()
                .map(profile -> profile.file() + " can't be compared with " + baseline + ": "
                        + (profile.runs().isPresent()
                                ? "its test left no candidate, so it failed or no longer checks that baseline"
                                : profile.runs().reason()));
    }

    /** Each GPU model's new runs go with that model's baseline. */
    private void pair(List<Runs.Entry> before, List<Runs.Entry> after) {
        Optional<Runs.Entry> unfit = Stream.concat(after.stream(), before.stream())
                .filter(entry -> !entry.runs().isPresent())
                .findFirst();
        if (unfit.isPresent()) {
            (Stream.concat(after.stream(), before.stream()).allMatch(Runs.Entry::untimed) ? notes : problems)
                    .add(unfit.get().file() + " can't be compared: "
                            + unfit.get().runs().reason());
            return;
        }
        Map<String, List<Baseline>> oldByGpu = byGpu(before);
        byGpu(after).forEach((gpu, now) -> {
            List<Baseline> old =
                    oldByGpu.size() == 1 ? oldByGpu.values().iterator().next() : oldByGpu.get(gpu);
            Optional<String> problem = old == null
                    ? Optional.of("there is no baseline for " + gpu)
                    : Stream.concat(old.stream(), now.stream())
                            .flatMap(run -> Baseline.mismatch(old.get(0), run).stream())
                            .findFirst();
            problem.ifPresentOrElse(
                    reason -> problems.add(after.get(0).file() + " can't be compared: " + reason),
                    () -> pairs.add(new Pair(
                            requireNonNull(old),
                            now,
                            before.get(before.size() - 1).file(),
                            after.get(0).file())));
        });
    }

    private static Map<String, List<Baseline>> byGpu(List<Runs.Entry> entries) {
        return entries.stream()
                .flatMap(entry -> entry.runs().get().stream())
                .collect(Collectors.groupingBy(Baseline::gpu, TreeMap::new, Collectors.toList()));
    }
}
