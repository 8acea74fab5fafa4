package io.warpgauge.internal.gate;

import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a run leaves in its output folder for {@code accept}: the runs that may become baselines, and a note on each check. */
final class CandidateFolder {
    private final Path output;
    private final BaselineFolder candidates;

    CandidateFolder(Path output) {
        this.output = output;
        candidates = new BaselineFolder(output.resolve(Baseline.CANDIDATES));
    }

    /** The note is made of the run's id. A file that can't be written is a warning. */
    void leave(String folder, Optional<Baseline> candidate, Function<String, CheckNote> note, RunMemory memory) {
        try {
            note.apply(LastRun.join(output)).write(output, folder);
            if (candidate.isPresent()) {
                memory.added(candidates, folder);
                BaselineJson.write(
                        List.of(candidate.get()),
                        candidates.file(folder, candidate.get().gpu()));
            }
        } catch (IOException e) {
            Warnings.ofOutput(e);
        }
    }

    boolean isEmpty(RunMemory memory) {
        return memory.folders(candidates, "").findAny().isEmpty();
    }

    boolean hasNote(String folder) {
        return Files.exists(CheckNote.file(output, folder));
    }

    /** Removes the candidates of all a test's baselines. */
    void forgetAllOf(String key, RunMemory memory) {
        memory.folders(candidates, key).forEach(this::forget);
    }

    void forget(String folder) {
        candidates.filesOf(folder).forEach(file -> file.toFile().delete());
    }
}
