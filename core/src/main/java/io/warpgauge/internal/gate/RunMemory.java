package io.warpgauge.internal.gate;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/** What the gates of one run share, so that a test costs the same however many others there are. */
public final class RunMemory {
    /** So that two tests of one name can't overwrite each other's baseline. */
    final Set<String> accepted = ConcurrentHashMap.newKeySet();

    /** Each folder is listed once. What other processes add meanwhile is of other tests. */
    private final Map<Path, NavigableSet<String>> listings = new ConcurrentHashMap<>();

    private final Map<Path, Boolean> models = new ConcurrentHashMap<>();

    private NavigableSet<String> listing(BaselineFolder root) {
        return listings.computeIfAbsent(root.root(), first -> new ConcurrentSkipListSet<>(root.folders()));
    }

    /** Returns the subfolders whose names begin so. */
    Stream<String> folders(BaselineFolder root, String prefix) {
        return listing(root).subSet(prefix, prefix + Character.MAX_VALUE).stream();
    }

    void added(BaselineFolder root, String folder) {
        listing(root).add(folder);
    }

    /** Returns whether any test has a baseline for this GPU model. */
    boolean hasAnyFor(BaselineFolder root, String gpu) {
        return models.computeIfAbsent(
                root.file("", gpu),
                first -> folders(root, "").anyMatch(folder -> Files.exists(root.file(folder, gpu))));
    }
}
