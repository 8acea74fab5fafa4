package io.warpgauge.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.io.FolderLock;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The profiles of recordings in a folder, which several processes may be adding to. Each goes by a stem, and then by its place
 * among those that share it. A name is free if nothing has it, or if it is on the list of those that are to be replaced.
 */
public final class RecordedProfiles {
    public record Saved(Path file, ProfileData data) {}

    /** What must also be done before the spool goes. */
    public interface Sequel {
        void of(Saved saved) throws IOException;
    }

    private static final String CLAIM = ".claim";

    private final Path root;
    private final Path profiles;
    private final Path replaceable;

    public RecordedProfiles(Path root, String prefix) {
        this.root = root;
        profiles = root.resolve("profiles");
        replaceable = root.resolve("." + prefix + "earlier");
    }

    /** Returns the keys of the earlier recording that are left. The caller holds the folder. */
    public List<String> earlier() throws IOException {
        return Files.exists(replaceable) ? Files.readAllLines(replaceable) : List.of();
    }

    /** Says which keys are the earlier recording's. The caller holds the folder. */
    public void setEarlier(List<String> keys) throws IOException {
        if (keys.isEmpty()) {
            Files.deleteIfExists(replaceable);
        } else {
            WholeFiles.write(
                    replaceable, output -> output.write(String.join("\n", keys).getBytes(UTF_8)));
        }
    }

    /**
     * Saves a spool's profile, and then removes the spool. If that is cut short, doing it again gives the same one file.
     *
     * @param keepsSpool whether the spool holds more than the profile does
     */
    public Saved save(ProfileData data, String stem, Path spool, boolean keepsSpool, Sequel sequel) throws IOException {
        String key = claim(
                stem, root.toAbsolutePath().relativize(spool.toAbsolutePath()).toString());
        Origin origin = data.origin();
        ProfileData named = data.withOrigin(new Origin(
                origin.name() + key.substring(stem.length()).replace("-", " #"),
                origin.source(),
                origin.required(),
                origin.epochOffsetNanos(),
                origin.environment()));
        Saved saved = new Saved(ProfileFiles.fileFor(named, profiles, key), named);
        ProfileFiles.write(named, saved.file);
        for (Path other : filesOf(key)) {
            if (!other.equals(saved.file)) {
                Files.deleteIfExists(other);
            }
        }
        sequel.of(saved);
        if (!keepsSpool) {
            Files.deleteIfExists(spool);
            Files.deleteIfExists(claimOf(key));
        }
        return saved;
    }

    private List<Path> filesOf(String key) {
        return List.of(profiles.resolve(key + ".json"), profiles.resolve(key + ".json.gz"));
    }

    private Path claimOf(String key) {
        return root.resolve("." + key + CLAIM);
    }

    /** A claim names its spool, and lasts as long as that does. */
    @SuppressWarnings("try") // the lock is only held
    private String claim(String stem, String spool) throws IOException {
        try (FolderLock lock = FolderLock.take(root)) {
            Map<String, String> claims = claims();
            List<String> earlier = new ArrayList<>(earlier());
            String key = claims.get(spool);
            if (key == null || !key.startsWith(stem)) {
                key = IntStream.iterate(1, place -> place + 1)
                        .mapToObj(place -> place == 1 ? stem : stem + "-" + place)
                        .filter(each -> !claims.containsValue(each)
                                && (earlier.contains(each)
                                        || filesOf(each).stream().noneMatch(Files::exists)))
                        .findFirst()
                        .orElseThrow();
                WholeFiles.write(claimOf(key), output -> output.write(spool.getBytes(UTF_8)));
            }
            if (earlier.remove(key)) {
                setEarlier(earlier);
            }
            return key;
        }
    }

    private Map<String, String> claims() throws IOException {
        Map<String, String> keysBySpool = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(root, ".{jvm,spark}-*" + CLAIM)) {
            for (Path file : files) {
                try {
                    String name = String.valueOf(file.getFileName());
                    String spool = Files.readString(file);
                    if (Files.exists(root.resolve(spool))) {
                        keysBySpool.put(spool, name.substring(1, name.length() - CLAIM.length()));
                    } else {
                        Files.deleteIfExists(file);
                    }
                } catch (NoSuchFileException justFinished) {
                    // Its profile is there by now.
                }
            }
        }
        return keysBySpool;
    }
}
