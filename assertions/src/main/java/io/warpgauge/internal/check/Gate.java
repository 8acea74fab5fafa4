package io.warpgauge.internal.check;

import io.warpgauge.Measured;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.ComparisonOptions;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import io.warpgauge.internal.settings.TestScope;
import io.warpgauge.internal.text.Shell;
import io.warpgauge.internal.text.Warnings;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One test's dealings with its baselines: it finds them, leaves candidates, and promotes those if it is told to. */
public final class Gate {

    private final Settings settings;
    private final @Nullable TestScope test;
    private final Map<Path, Baseline> candidates = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();
    private final List<Comparison> comparisons = new ArrayList<>();
    private boolean baselineIsToBlame;

    private Gate(Settings settings, @Nullable TestScope test) {
        this.settings = settings;
        this.test = test;
    }

    /** Returns a test's gate. */
    public static Gate of(TestScope test) {
        return test.one(Gate.class, scope -> new Gate(scope.settings(), scope));
    }

    /** Returns a gate for code outside a profiled test, where each baseline needs a name. */
    static Gate outsideATest() {
        return new Gate(Settings.current(), null);
    }

    public boolean isAccepting() {
        return settings.is(Setting.ACCEPT);
    }

    /**
     * Takes a name for one of the test's baselines, which may be empty, and removes what an earlier run left under it.
     *
     * @return the name of its folder
     */
    public synchronized String claim(String name) {
        String key = test == null ? "" : test.key();
        if (key.isEmpty() && name.isEmpty()) {
            throw new IllegalStateException("Outside a @GpuProfiled test, matchesBaseline needs a name");
        }
        if (!used.add(name)) {
            throw new IllegalStateException("This test already has "
                    + (name.isEmpty() ? "a baseline without a name" : "a baseline named \"" + name + "\"")
                    + ". Give each a name of its own.");
        }
        String folder = name.isEmpty()
                ? key
                : (key.isEmpty() ? "" : key + ".")
                        + WholeFiles.safeName(name.substring(0, Math.min(name.length(), 40)), name);
        forget(folder);
        return folder;
    }

    /**
     * Compares a run with its baseline. It is absent, with what to do, if there is none that fits.
     *
     * @throws IOException if the baseline is there but can't be read
     */
    public synchronized Measured<Comparison> compare(String folder, Baseline now, ComparisonOptions options)
            throws IOException {
        Path relative = Path.of(folder, fileNameFor(now.gpu()));
        candidates.put(relative, now);
        Path file = baselineDir().resolve(relative);
        if (!Files.exists(file)) {
            String[] others = file.resolveSibling("").toFile().list((parent, name) -> name.endsWith(".json"));
            return Measured.absent((others == null || others.length == 0
                            ? "there is no baseline at " + file
                            : "there is no baseline for " + now.gpu() + ", only "
                                    + String.join(", ", new TreeSet<>(List.of(others))))
                    + ". " + howToAccept());
        }
        Baseline old = BaselineJson.read(file);
        Optional<String> mismatch = old.gpu().equals(now.gpu())
                ? Baseline.mismatch(old, now)
                : Optional.of("it is from " + old.gpu() + ", and this is " + now.gpu());
        if (mismatch.isPresent()) {
            return Measured.absent(file + " can't be used: " + mismatch.get() + ". " + howToAccept());
        }
        Comparison comparison = Comparison.ofBaselines(old, now, options, 1);
        comparisons.add(comparison);
        return Measured.of(comparison);
    }

    public String howToAccept() {
        return "To record this run as the baseline: warpgauge accept --from "
                + Shell.quoted(settings.get(Setting.OUTPUT_DIR).toAbsolutePath()) + " --to "
                + Shell.quoted(baselineDir().toAbsolutePath()) + ", or run again with -Dwarpgauge.accept=true";
    }

    public synchronized List<Comparison> comparisons() {
        return List.copyOf(comparisons);
    }

    /** Notes that the baseline is why the test doesn't pass, so that its candidate is kept all the same. */
    public synchronized void blameBaseline() {
        baselineIsToBlame = true;
    }

    /**
     * Writes the candidates, unless the test failed for another reason than its baseline, and promotes them if it is accepting.
     *
     * @throws UncheckedIOException if a baseline can't be written
     */
    public synchronized void settle(boolean failed) {
        if (failed && !baselineIsToBlame) {
            candidates.clear();
        }
        for (Map.Entry<Path, Baseline> candidate : candidates.entrySet()) {
            if (isAccepting()) {
                try {
                    BaselineJson.write(candidate.getValue(), baselineDir().resolve(candidate.getKey()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e.getMessage(), e);
                }
                System.out.println("[warpgauge] Accepted " + baselineDir().resolve(candidate.getKey()));
            }
            try {
                BaselineJson.write(candidate.getValue(), candidatesDir().resolve(candidate.getKey()));
            } catch (IOException e) {
                Warnings.once(e.getMessage() + ". Set warpgauge.outputDir to a folder that can be written.");
            }
        }
        candidates.clear();
    }

    private static String fileNameFor(String gpu) {
        return gpu.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "") + ".json";
    }

    private Path baselineDir() {
        return settings.get(Setting.BASELINE_DIR);
    }

    private Path candidatesDir() {
        return settings.get(Setting.OUTPUT_DIR).resolve(Baseline.CANDIDATES);
    }

    /** Removes the candidates that an earlier run of the test left, so that none is accepted as this run's. */
    public void forgetEarlierRun() {
        if (test != null && Files.isDirectory(candidatesDir())) {
            forget(test.key());
        }
    }

    private void forget(String folder) {
        File[] stale = candidatesDir().resolve(folder).toFile().listFiles();
        for (File file : stale == null ? new File[0] : stale) {
            file.delete();
        }
    }
}
