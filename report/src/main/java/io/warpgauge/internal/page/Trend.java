package io.warpgauge.internal.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each test's times over a series of runs. A test has a series of its own on each GPU model and at each level of detail. */
final class Trend {
    private static final int MOST_KERNELS = 5;

    private final Map<List<String>, ObjectNode> series = new LinkedHashMap<>();

    private Trend() {}

    static ObjectNode of(List<Path> runs) throws IOException {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        runs.stream().map(Path::toString).forEachOrdered(json.putArray("runs")::add);
        Trend trend = new Trend();
        for (int run = 0; run < runs.size(); run++) {
            Path input = runs.get(run);
            List<Path> files = Files.isDirectory(input) ? Report.filesIn(input, OutputFolder.PROFILES) : List.of();
            for (Path file : files) {
                trend.add(run, WholeFiles.stem(file), ProfileFiles.read(file));
            }
            for (ProfileData data : files.isEmpty() ? ProfileFiles.readAll(input) : List.<ProfileData>of()) {
                // Single traces have whatever names their files had, and are taken to be of the same work.
                trend.add(
                        run,
                        Files.isDirectory(input) || data.origin().source().equals(Origin.LIVE)
                                ? data.origin().name()
                                : "",
                        data);
            }
        }
        json.putArray("series").addAll(trend.series.values());
        return json;
    }

    private void add(int run, String key, ProfileData data) {
        if (Baseline.obstacle(data).isPresent()) {
            return;
        }
        Baseline summed = Baseline.of(data);
        ObjectNode test = series.computeIfAbsent(
                        List.of(key, summed.gpu(), summed.source().detail()),
                        unused -> JsonNodeFactory.instance.objectNode())
                .put("name", summed.test())
                .put("gpu", summed.gpu());
        ObjectNode plots = test.has("plots") ? (ObjectNode) test.path("plots") : test.putObject("plots");
        points(plots, Baseline.WHOLE)
                .addArray()
                .add(run)
                .add(Math.round(requireNonNull(summed.totals().get(Baseline.WHOLE))
                        .mean()
                        .nanos()));
        List<Baseline.Kernel> kernels = summed.kernels().stream()
                .sorted(Comparator.comparingDouble(kernel -> -kernel.totalNanos()))
                .toList();
        for (int i = 0; i < kernels.size(); i++) {
            String label = KernelNames.shortName(kernels.get(i).name()) + " ("
                    + kernels.get(i).shape() + ")";
            if (i < MOST_KERNELS || plots.has(label)) {
                points(plots, label)
                        .addArray()
                        .add(run)
                        .add(Math.round(kernels.get(i).launch().typical().nanos()));
            }
        }
    }

    private static ArrayNode points(ObjectNode plots, String label) {
        return plots.has(label) ? (ArrayNode) plots.path(label) : plots.putArray(label);
    }
}
