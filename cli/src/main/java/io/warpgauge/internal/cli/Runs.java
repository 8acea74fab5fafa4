package io.warpgauge.internal.cli;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.BaselineJson;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.page.OutputFolder;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One side of a comparison: what a file or folder holds, by the name that pairs it with the other side's. */
final class Runs {
    /**
     * One recording or baseline.
     *
     * @param untimed whether it never had times to compare, as a test that doesn't use the GPU or that counts
     */
    record Run(Path file, Measured<Baseline> summed, boolean untimed) {}

    /** A test has several where it has baselines for several GPU models. */
    final Map<String, List<Run>> byKey = new TreeMap<>();

    boolean hasBaselines;

    /** In an output folder, the candidates are what baselines are compared with, and the profiles are for the rest. */
    Runs(Path input, boolean againstBaselines) throws IOException {
        if (!Files.isDirectory(input)) {
            add(input, WholeFiles.stem(input));
            return;
        }
        Path folder = Stream.of(againstBaselines ? Baseline.CANDIDATES : OutputFolder.PROFILES, OutputFolder.PROFILES)
                .map(input::resolve)
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(input);
        for (Path file : WholeFiles.under(folder, 4)) {
            try {
                add(
                        file,
                        folder.relativize(file.resolveSibling(WholeFiles.stem(file)))
                                .toString());
            } catch (IOException e) {
                ProfileFiles.passOverIfUnrelated(e);
            }
        }
        if (byKey.isEmpty()) {
            throw new IOException("Can't read " + input + ": it holds no profile, trace or baseline");
        }
    }

    private void add(Path file, String key) throws IOException {
        if (BaselineJson.isBaseline(file)) {
            hasBaselines = true;
            put(
                    String.valueOf(
                            requireNonNull(file.toAbsolutePath().getParent()).getFileName()),
                    new Run(file, Measured.of(BaselineJson.read(file)), false));
            return;
        }
        ProfileData data = ProfileFiles.read(file);
        put(
                key,
                new Run(
                        file,
                        Baseline.obstacleToComparing(data)
                                .map(Measured::<Baseline>absent)
                                .orElseGet(() -> Measured.of(Baseline.of(data))),
                        (DeviceWork.count(data) == 0 || !data.has(Capability.TIMING))
                                && data.losses().isEmpty()));
    }

    private void put(String key, Run run) {
        byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(run);
    }
}
