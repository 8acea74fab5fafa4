package io.warpgauge.internal.jmh;

import io.warpgauge.internal.baseline.JmhRun;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.io.WholeFiles;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowStore;
import io.warpgauge.internal.text.Units;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The file that holds one benchmark's last measured iteration. */
record SavedProfile(String name, Path file) {
    /** A saved profile is for comparing times, which this many events settle. */
    static final long MOST_ROWS = Math.min(200_000, RowStore.MOST_FOR_ANALYSIS);

    /** With fewer, the operation that was cut in two would move the counts past what a comparison allows. */
    private static final int FEWEST_WHOLE_OPERATIONS = 50;

    static SavedProfile of(BenchmarkParams benchmark, Path folder) {
        String name = nameOf(benchmark);
        return new SavedProfile(name, folder.resolve(WholeFiles.safeName(name, name) + ".json"));
    }

    static String nameOf(BenchmarkParams benchmark) {
        Map<String, String> parameters = new TreeMap<>();
        benchmark.getParamsKeys().forEach(key -> parameters.put(key, benchmark.getParam(key)));
        return JmhRun.nameOf(
                benchmark.getBenchmark(),
                parameters,
                benchmark.getMode().shortLabel(),
                benchmark.getThreads(),
                benchmark.getMeasurement().getBatchSize());
    }

    /** Removes an earlier run's file, which must not pass for this one's if this one has none. */
    void clear() {
        file.toFile().delete();
    }

    void write(ProfileData data, double operations, double keptShare) throws IOException {
        double kept = operations * keptShare;
        Map<String, String> environment = new HashMap<>(data.origin().environment());
        environment.put(
                Origin.OPERATIONS,
                BigDecimal.valueOf(kept)
                        .setScale(3, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString());
        List<Loss> losses = new ArrayList<>(data.losses());
        if (operations == 0 || (keptShare < 1 && kept < FEWEST_WHOLE_OPERATIONS)) {
            losses.add(
                    Loss.unknown("the " + Units.count(MOST_ROWS) + " records that are saved cover too few operations"));
        }
        Origin origin = data.origin();
        ProfileFiles.write(
                data.withEvents(data.window(), data.tables(), losses)
                        .withOrigin(new Origin(
                                name, origin.source(), origin.required(), origin.epochOffsetNanos(), environment)),
                file);
    }
}
