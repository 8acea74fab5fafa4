package io.warpgauge.internal.gate;

import static java.util.Objects.requireNonNull;

import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.compare.StructureChange;
import io.warpgauge.compare.TimeChange;
import io.warpgauge.compare.Verdict;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What accepting one run would do to its baseline.
 *
 * @param runs what the file is to hold, or nothing if it is left alone
 * @param superseded a file of an earlier release that the new one replaces
 * @param lines what is done, and the old and new values
 */
public record Acceptance(
        Path file, List<Baseline> runs, @Nullable Path superseded, List<String> lines) {
    /** Old runs say less and less of today's machine. */
    private static final int MOST_RUNS = 10;

    private static final int MOST_CHANGES = 10;

    /** What is asked for. */
    public enum Mode {
        /** An unchanged baseline is left alone, so that steps too small to notice can't add up in it. */
        IF_CHANGED,
        /** Only where there is no baseline that fits. */
        IF_MISSING,
        ALWAYS,
        ADD_RUN
    }

    /**
     * Plans the acceptance of a candidate, by what its run's note says, and changes nothing.
     *
     * @throws IOException if the run is to be added to a baseline that it doesn't fit
     */
    public static Acceptance of(Path file, Baseline run, Optional<CheckNote> note, Mode mode) throws IOException {
        Path present = Files.exists(file) || note.isEmpty()
                ? file
                : requireNonNull(file.getParent())
                        .resolveSibling(note.get().used())
                        .resolve(file.getFileName());
        boolean isUnchanged = mode == Mode.IF_CHANGED
                && note.isPresent()
                && Files.exists(present)
                && note.get().saysUnchanged(present);
        return of(
                file,
                present,
                run,
                note.map(CheckNote::toOptions).orElseGet(ComparisonOptions::defaults),
                isUnchanged ? Mode.IF_MISSING : mode);
    }

    /** The present baseline may be in another file, where an earlier release put it. */
    static Acceptance of(Path file, Path present, Baseline run, ComparisonOptions options, Mode mode)
            throws IOException {
        Path superseded = present.equals(file) ? null : present;
        if (!Files.exists(present)) {
            return new Acceptance(
                    file,
                    List.of(run),
                    null,
                    List.of("it is new"
                            + Optional.ofNullable(run.totals().get(Baseline.WHOLE))
                                    .map(whole -> ", with a " + Baseline.WHOLE + " of "
                                            + Units.nanos(whole.mean().nanos()))
                                    .orElse("")));
        }
        List<Baseline> old;
        try {
            old = BaselineJson.read(present);
        } catch (IOException unreadable) {
            if (mode == Mode.ADD_RUN || mode == Mode.IF_MISSING) {
                throw unreadable;
            }
            return new Acceptance(file, List.of(run), superseded, List.of("it replaces one that was unusable"));
        }
        if (options.wantsCounts()
                && run.counted().byKernel().isEmpty()
                && old.stream().anyMatch(each -> !each.counted().byKernel().isEmpty())) {
            throw new IOException(present
                    + " would lose its hardware counts, as this run has none. Record it where counters are allowed");
        }
        Optional<String> mismatch = Baseline.mismatch(old.get(0), run);
        if (mismatch.isPresent() && mode == Mode.ADD_RUN) {
            throw new IOException("Can't add a run to " + present + ": " + mismatch.get());
        } else if (mismatch.isPresent()) {
            return new Acceptance(file, List.of(run), superseded, List.of(mismatch.get()));
        }
        Comparison comparison = Comparison.ofBaselines(old, List.of(run), options, 1);
        if (mode == Mode.ADD_RUN && old.stream().anyMatch(each -> BaselineJson.areAlike(each, run))) {
            return new Acceptance(present, List.of(), null, List.of("it already has this run"));
        }
        if (mode == Mode.IF_MISSING || (mode == Mode.IF_CHANGED && comparison.isUnchanged())) {
            return new Acceptance(present, List.of(), null, List.of());
        }
        if (mode == Mode.ADD_RUN && comparison.oddity().isPresent()) {
            throw new IOException("Can't add a run to " + present + ", as it isn't like the others: "
                    + comparison.oddity().get() + ". If that is intended, accept it in their place");
        }
        List<String> lines = new ArrayList<>(changes(comparison));
        List<Baseline> runs = new ArrayList<>();
        if (mode == Mode.ADD_RUN && !old.get(0).version1() && !run.version1()) {
            runs.addAll(old.subList(Math.max(0, old.size() - MOST_RUNS + 1), old.size()));
        }
        runs.add(run);
        if (mode == Mode.ADD_RUN || old.size() > 1) {
            lines.add("it had " + Units.count(old.size(), "run", "runs") + ", and now has " + runs.size());
        }
        return new Acceptance(file, runs, superseded, lines);
    }

    private static List<String> changes(Comparison comparison) {
        return Stream.of(
                        comparison.totals().stream().map(Acceptance::values),
                        comparison.kernels().stream()
                                .filter(change ->
                                        change.verdict() == Verdict.SLOWER || change.verdict() == Verdict.FASTER)
                                .map(Acceptance::values),
                        comparison.structure().stream().map(StructureChange::toString))
                .flatMap(lines -> lines.limit(MOST_CHANGES))
                .toList();
    }

    private static String values(TimeChange change) {
        return change.label() + " went from " + Units.time(change.oldTime()) + " to " + Units.time(change.newTime())
                + " (" + Units.signed(change.changePercent()) + ")";
    }

    public void apply() throws IOException {
        if (!runs.isEmpty()) {
            BaselineJson.write(runs, file);
        }
        if (superseded != null) {
            WholeFiles.removeWithFolder(superseded);
        }
    }

    /** Returns a line that says what happens to the file, in the given words if it is written, and then the changes. */
    public String describe(String verb) {
        return (runs.isEmpty() ? "Left alone" : verb) + " " + Printable.of(file)
                + lines.stream().map(line -> "\n  " + Printable.of(line)).collect(Collectors.joining());
    }
}
