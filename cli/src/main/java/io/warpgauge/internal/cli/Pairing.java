package io.warpgauge.internal.cli;

import io.warpgauge.internal.baseline.Baseline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Pairs two sides' runs, and says of the rest why they aren't compared. */
final class Pairing {
    record Pair(Baseline old, Baseline now) {}

    final List<Pair> pairs = new ArrayList<>();
    /** Tests that only one side has. */
    final List<String> notes = new ArrayList<>();
    /** Tests that both sides have, and that can't be compared. */
    final List<String> problems = new ArrayList<>();

    Pairing(Path oldInput, Path newInput) throws IOException {
        Runs old = new Runs(oldInput, false);
        Runs now = new Runs(newInput, old.hasBaselines);
        if (old.byKey.size() == 1
                && now.byKey.size() == 1
                && !(Files.isDirectory(oldInput) && Files.isDirectory(newInput) && old.hasBaselines)) {
            now.byKey
                    .values()
                    .iterator()
                    .next()
                    .forEach(run -> pair(old.byKey.values().iterator().next(), run));
            return;
        }
        now.byKey.forEach((key, runs) -> {
            List<Runs.Run> before = old.byKey.get(key);
            if (before == null) {
                notes.add(key + " is only in " + newInput);
            } else {
                runs.forEach(run -> pair(before, run));
            }
        });
        old.byKey.keySet().stream()
                .filter(key -> !now.byKey.containsKey(key))
                .forEachOrdered(key -> notes.add(key + " is only in " + oldInput));
    }

    private void pair(List<Runs.Run> before, Runs.Run now) {
        Optional<Runs.Run> chosen = before.stream()
                .filter(run -> before.size() == 1
                        || !now.summed().isPresent()
                        || run.summed().map(Baseline::gpu).equals(now.summed().map(Baseline::gpu)))
                .findFirst();
        if (chosen.isEmpty()) {
            problems.add(now.file() + " can't be compared: there is no baseline for "
                    + now.summed().get().gpu());
            return;
        }
        Runs.Run old = chosen.get();
        Optional<Runs.Run> unfit =
                Stream.of(now, old).filter(run -> !run.summed().isPresent()).findFirst();
        if (unfit.isPresent()) {
            (old.untimed() && now.untimed() ? notes : problems)
                    .add(unfit.get().file() + " can't be compared: "
                            + unfit.get().summed().reason());
            return;
        }
        Baseline.mismatch(old.summed().get(), now.summed().get())
                .ifPresentOrElse(
                        reason -> problems.add(now.file() + " can't be compared: " + reason),
                        () -> pairs.add(
                                new Pair(old.summed().get(), now.summed().get())));
    }
}
