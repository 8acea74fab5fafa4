package io.warpgauge.internal.cli;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.baseline.JmhJson;
import io.warpgauge.internal.baseline.JmhRun;
import io.warpgauge.internal.baseline.KernelCounts;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.gate.CheckNote;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.spi.CompiledFormat;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One file or folder of a comparison: what it holds, by the name that pairs it with the other side's. */
final class Runs {
    /**
     * One recording, benchmark or baseline. Only a baseline has several runs.
     *
     * @param positionKey for a parameterised test, the name that an earlier release gave it
     * @param untimed whether it never had times to compare, as a test that doesn't use the GPU or that counts
     */
    record Entry(Path file, Measured<List<Baseline>> runs, String positionKey, boolean untimed) {}

    final Path input;

    /** A test has several where it has baselines for several GPU models. */
    final Map<String, List<Entry>> byKey = new TreeMap<>();

    /** Why each file that is no recording at all isn't, in case the other side has one of its name. */
    final Map<String, String> unrelated = new HashMap<>();

    boolean hasBaselines;

    /** In an output folder, the candidates are what baselines are compared with, and the profiles are for the rest. */
    Runs(Path input, boolean againstBaselines, List<String> architectures) throws IOException {
        this.input = input;
        Path candidates = input.resolve(Baseline.CANDIDATES);
        Path profiles = input.resolve(OutputFolder.PROFILES);
        if (CompiledFormat.isCompiled(input)) {
            String key = WholeFiles.stem(input);
            Baseline kernels =
                    Baseline.ofCompiled(String.valueOf(input.getFileName()), KernelsCommand.read(input, architectures));
            put(key, new Entry(input, Measured.of(List.of(kernels)), key, false));
        } else if (!Files.isDirectory(input)) {
            add(input, WholeFiles.stem(input));
        } else if (againstBaselines && Files.isDirectory(candidates)) {
            addAll(candidates);
        } else {
            addAll(Files.isDirectory(profiles) ? profiles : input);
        }
        if (byKey.isEmpty() && !(againstBaselines && Files.isDirectory(profiles))) {
            throw new IOException("Can't read " + input + ": it holds no profile, trace or baseline");
        }
    }

    private void addAll(Path folder) throws IOException {
        for (Path file : WholeFiles.under(folder, 4)) {
            String key = folder.relativize(file.resolveSibling(WholeFiles.stem(file)))
                    .toString();
            try {
                add(file, key);
            } catch (IOException e) {
                ProfileFiles.passOverIfUnrelated(e);
                if (file.toString().matches(".*\\.(json|sqlite|gz)")) {
                    unrelated.put(key, String.valueOf(e.getMessage()));
                    unrelated.put(folderOf(file), String.valueOf(e.getMessage()));
                }
            }
        }
    }

    private static String folderOf(Path file) {
        return String.valueOf(requireNonNull(file.toAbsolutePath().getParent()).getFileName());
    }

    private void add(Path file, String key) throws IOException {
        if (BaselineJson.isBaseline(file)) {
            hasBaselines = true;
            String folder = folderOf(file);
            put(
                    folder,
                    new Entry(
                            file,
                            Measured.of(BaselineJson.read(file)),
                            CheckNote.read(input, folder).map(CheckNote::used).orElse(folder),
                            false));
        } else if (JmhJson.isResults(file)) {
            for (JmhRun benchmark : JmhJson.read(file)) {
                put(
                        benchmark.key(),
                        new Entry(
                                file,
                                benchmark
                                        .toBaseline("", Map.of(), KernelCounts.NONE)
                                        .map(List::of),
                                benchmark.key(),
                                false));
            }
        } else {
            ProfileData data = ProfileFiles.read(file);
            put(
                    data.origin().environment().getOrDefault(Origin.CASE, key),
                    new Entry(
                            file,
                            Baseline.obstacleToComparing(data)
                                    .map(Measured::<List<Baseline>>absent)
                                    .orElseGet(() -> Measured.of(List.of(Baseline.of(data)))),
                            key,
                            (DeviceWork.count(data) == 0 || !data.has(Capability.TIMING))
                                    && data.losses().isEmpty()));
        }
    }

    private void put(String key, Entry entry) {
        byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(entry);
    }
}
