package io.warpgauge.internal.page;

import io.warpgauge.internal.agent.JvmSpool;
import io.warpgauge.internal.agent.RecordedProfiles;
import io.warpgauge.internal.io.FolderLock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * One process's part in the recording that an output folder holds. Those that overlap in time make one recording, as under
 * {@code mpirun}, and it replaces the one before only once it has a profile of its own. Each keeps its spools in a hidden folder
 * that it holds for as long as it lives.
 */
@SuppressWarnings("try") // locks are only held
public final class Recorder implements Closeable {
    private final Path root;
    private final String prefix;
    private final OutputFolder output;
    private final RecordedProfiles profiles;
    private final Map<Path, FolderLock> held = new LinkedHashMap<>();
    private final Path spools;

    private Recorder(Path root, String prefix) {
        this.root = root;
        this.prefix = prefix;
        output = new OutputFolder(root);
        profiles = new RecordedProfiles(root, prefix);
        spools = root.resolve("." + prefix + "recording-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /**
     * Joins a folder's recording, and takes over the spools of recorders that have died.
     *
     * @param prefix how the keys of this kind of recording begin
     */
    public static Recorder join(Path root, String prefix) throws IOException {
        Recorder recorder = new Recorder(root, prefix);
        try (FolderLock lock = FolderLock.take(root)) {
            recorder.begin();
            return recorder;
        } catch (IOException e) {
            recorder.close();
            throw e;
        }
    }

    private void begin() throws IOException {
        boolean isAlone = true;
        try (DirectoryStream<Path> others = Files.newDirectoryStream(root, "." + prefix + "recording-*")) {
            for (Path other : others) {
                Optional<FolderLock> abandoned = FolderLock.takeIfFree(other);
                abandoned.ifPresent(lock -> held.put(other, lock));
                isAlone &= abandoned.isPresent();
            }
        }
        // What an interrupted recording has saved so far belongs with the rest of it.
        if (isAlone
                && held.keySet().stream().allMatch(folder -> JvmSpool.in(folder).isEmpty())) {
            profiles.setEarlier(output.recordedKeys(prefix));
        }
        held.put(spools, FolderLock.take(spools));
    }

    /** Returns where this one's spools go. */
    public Path spools() {
        return spools;
    }

    /** Returns the folders of spools that nobody else will finish. */
    public List<Path> abandoned() {
        return held.keySet().stream().filter(folder -> !folder.equals(spools)).toList();
    }

    /** Removes what is left of the earlier recording. Call it once this one has a profile. */
    public void removeEarlier() throws IOException {
        try (FolderLock lock = FolderLock.take(root)) {
            profiles.earlier().forEach(output::forget);
            profiles.setEarlier(List.of());
        }
    }

    /** Moves the earlier recording's profiles to a new folder, so that they can't pass for this one's, and returns that if there were any. */
    public Optional<Path> setEarlierAside() throws IOException {
        try (FolderLock lock = FolderLock.take(root)) {
            Path aside = IntStream.iterate(1, place -> place + 1)
                    .mapToObj(place -> root.resolve(place == 1 ? "earlier" : "earlier-" + place))
                    .filter(Files::notExists)
                    .findFirst()
                    .orElseThrow();
            for (String key : profiles.earlier()) {
                Path file = output.profileFile(key);
                if (Files.exists(file)) {
                    Files.move(file, Files.createDirectories(aside).resolve(file.getFileName()));
                }
                output.forget(key);
            }
            profiles.setEarlier(List.of());
            return Optional.of(aside).filter(Files::exists);
        }
    }

    /** A folder that still has spools stays, for the next recorder. */
    @Override
    public void close() throws IOException {
        try (FolderLock lock = FolderLock.take(root)) {
            for (Map.Entry<Path, FolderLock> each : held.entrySet()) {
                each.getValue().close();
                each.getKey().toFile().delete();
            }
            held.clear();
        }
    }
}
