package io.warpgauge.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.GpuProfile;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.gate.LastRun;
import io.warpgauge.internal.history.Revision;
import io.warpgauge.internal.io.FolderLock;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Warnings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The results that the JVMs of a test run leave, and the page that each makes of them all when it ends. */
public final class OutputFolder {
    public static final String RESULTS = "results";
    public static final String PROFILES = "profiles";
    /** A cache, so that no fork analyses another's profiles. The name changes with what a view holds. */
    private static final String VIEWS = ".views-2";

    private final Path root;
    private volatile @Nullable Revision known;

    public OutputFolder(Path root) {
        this.root = root;
    }

    /** Returns the file that holds a profile, if any does. */
    public Path profileFile(String key) {
        Path gzipped = root.resolve(PROFILES).resolve(key + ".json.gz");
        return gzipped.toFile().exists() ? gzipped : root.resolve(PROFILES).resolve(key + ".json");
    }

    /** Saves a profile, gzipped if it is large, and returns its file. */
    public Path saveProfile(String key, GpuProfile profile) throws IOException {
        Path file = ProfileFiles.fileFor(profile.data(), root.resolve(PROFILES), key);
        profile.write(file);
        return file;
    }

    /** Saves the result of a profile that no test made. */
    public void saveRecorded(String key, GpuProfile profile, String message) throws IOException {
        ProfileData data = profile.data();
        save(
                new TestResult(
                        key,
                        data.origin().name(),
                        TestResult.Status.RECORDED,
                        message,
                        DeviceWork.gpuNames(data),
                        List.of()),
                profile);
    }

    /** Returns the keys that begin so, of profiles that Warpgauge recorded here. A user's copy has no result that names it. */
    List<String> recordedKeys(String prefix) throws IOException {
        List<String> keys = new ArrayList<>();
        for (Path file : Files.isDirectory(root.resolve(RESULTS))
                ? WholeFiles.under(root.resolve(RESULTS), 1)
                : List.<Path>of()) {
            String key = WholeFiles.stem(file);
            if (key.startsWith(prefix)
                    && headOf(file)
                            .matches("(?s).*\"" + TestResult.FORMAT + "\".*\"key\" ?: ?\"" + Pattern.quote(key)
                                    + "\".*\"status\" ?: ?\"recorded\".*")) {
                keys.add(key);
            }
        }
        return keys;
    }

    /** Returns the folder's page. It is {@code index.html}, unless that is someone else's. */
    public Path page() {
        return ownFile("index", ".html", "<title>Warpgauge report</title>");
    }

    /** Returns the first file of a series that doesn't exist, or that has Warpgauge's mark near its start. */
    public Path ownFile(String usualStem, String ending, String mark) {
        return IntStream.iterate(0, place -> place + 1)
                .mapToObj(place -> root.resolve(
                        (place == 0 ? usualStem : place == 1 ? "warpgauge" : "warpgauge-" + place) + ending))
                .filter(file -> !Files.exists(file) || headOf(file).contains(mark))
                .findFirst()
                .orElseThrow();
    }

    private static String headOf(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            return new String(input.readNBytes(4096), UTF_8);
        } catch (IOException notOurs) {
            return "";
        }
    }

    /** Saves a result, with the view of its profile if that has work. */
    public void save(TestResult result, @Nullable GpuProfile profile) throws IOException {
        Path view = viewFile(result.key());
        view.toFile().delete();
        Revision revision = Objects.requireNonNullElseGet(known, () -> Revision.current(Settings.current()));
        known = revision;
        String run = LastRun.in(root).map(LastRun::id).orElse("");
        WholeFiles.write(resultFile(result.key()), output -> result.write(output, revision, run, profile));
        if (profile != null && DeviceWork.count(profile.data()) > 0) {
            WholeFiles.write(view, output -> ProfileView.write(profile, output));
        }
    }

    /** Removes what an earlier run said of a test or class that is about to run, and returns whether the page went too. */
    public boolean forget(String key) {
        profileFile(key).toFile().delete();
        boolean hadResult = resultFile(key).toFile().delete();
        if (hadResult) {
            // The page shows that result, and would stand for this run if its JVM died.
            page().toFile().delete();
        }
        return hadResult;
    }

    public Path resultFile(String key) {
        return root.resolve(RESULTS).resolve(key + ".json");
    }

    private Path viewFile(String key) {
        return root.resolve(VIEWS).resolve(key + ".json");
    }

    /** Writes the page of the folder's results. It reads no profile. */
    public void writePage() throws IOException {
        writePage(false);
    }

    /** Writes the page with one axis for the JVMs that were recorded together, which takes room for all their device work. */
    public void writePageWithJvmsJoined() throws IOException {
        writePage(true);
    }

    /** Forks take turns, so that the last to write has seen every other's results. */
    @SuppressWarnings("try") // the lock is only held
    private void writePage(boolean joinJvms) throws IOException {
        try (FolderLock lock = FolderLock.take(root)) {
            HtmlPage page = new HtmlPage();
            for (Path result : WholeFiles.under(root.resolve(RESULTS), 1)) {
                add(page, result);
            }
            if (joinJvms) {
                Ranks ranks = new Ranks();
                page.results().forEach(result -> ranks.addIfJvm(result, profileFile(result.key()), ""));
                ranks.showOn(page);
            }
            page.write(page());
        }
    }

    private void add(HtmlPage page, Path file) {
        try {
            SavedResult result = SavedResult.read(file);
            Path view = viewFile(result.key());
            page.add(result, "", view.toFile().isFile() ? () -> Files.readAllBytes(view) : null);
        } catch (IOException e) {
            Warnings.once("A result is not on the page. " + e.getMessage());
        }
    }
}
