package io.warpgauge.internal.report;

import io.warpgauge.Bandwidth;
import io.warpgauge.CounterStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.figures.GridFit;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Kernels' occupancy, bandwidth and hardware counters, as text. */
public final class KernelReport {
    private static final int MOST_SHAPES = 8;
    private static final int MOST_METRICS = 12;
    private static final int LONGEST_NAME = 200;

    private record Launch(int device, LaunchShape shape) {}

    private KernelReport() {}

    /** Returns a row for each of the longest kernels. A column that none of them has is left out. */
    public static List<String> brief(GpuProfile profile, int most) {
        List<KernelStats> kernels = profile.kernels().stream().limit(most).toList();
        if (kernels.isEmpty()) {
            return List.of();
        }
        Map<String, Function<KernelStats, Measured<String>>> columns = new LinkedHashMap<>();
        columns.put("Kernel", kernel -> Measured.of(kernel.shortName()));
        columns.put("Launches", kernel -> Measured.of(Units.count(kernel.count())));
        columns.put(
                "Theoretical occ.",
                kernel -> kernel.theoreticalOccupancy().map(Occupancy::percent).map(Units::percent));
        columns.put(
                "Estimated occ.", kernel -> kernel.estimatedOccupancyPercent().map(Units::percent));
        columns.put("Waves/SM", kernel -> kernel.wavesPerSm().map(Units::decimal));
        columns.put(
                "Bandwidth",
                kernel -> kernel.declaredBytes().flatMap(kernel::bandwidth).map(Bandwidth::toString));
        counterFigures().forEach((heading, figure) -> columns.put(heading, kernel -> figure.apply(kernel.counters())));
        List<String> lines =
                new ArrayList<>(TextTable.ofPresent(kernels, columns).lines());
        if (profile.counters().launchCount() > 0
                && kernels.stream().allMatch(kernel -> kernel.counters().launchCount() == 0)) {
            lines.addAll(counters(profile.counters()));
        }
        return lines;
    }

    private static Map<String, Function<CounterStats, Measured<String>>> counterFigures() {
        Map<String, Function<CounterStats, Measured<String>>> figures = new LinkedHashMap<>();
        Metric.shown()
                .forEach(metric -> figures.put(
                        metric.words(),
                        counters -> counters.metric(metric.id())
                                .map(metric::asShown)
                                .map(value -> metric.unit().equals("%")
                                        ? Units.percent(value)
                                        : Units.count(Math.round(value)))));
        return figures;
    }

    /** Returns a line of whatever was counted, or none. */
    public static List<String> counters(CounterStats counters) {
        Stream<Measured<String>> standard = counterFigures().entrySet().stream()
                .map(figure -> figure.getValue().apply(counters).map(text -> figure.getKey() + " " + text));
        List<String> others = counters.metricNames().stream()
                .filter(name -> !Metric.Use.STANDARD.names().contains(name))
                .toList();
        Stream<Measured<String>> named = others.size() > MOST_METRICS
                ? Stream.of(Measured.of("and " + others.size() + " more metrics, which summary --json lists"))
                : others.stream().map(name -> counters.metric(name).map(value -> name + " " + Units.decimal(value)));
        String figures = TextReport.present(Stream.concat(standard, named));
        return figures.isEmpty()
                ? List.of()
                : List.of(
                        "Counters over " + Units.count(counters.launchCount(), "launch", "launches") + ": " + figures);
    }

    public static List<String> detailed(GpuProfile profile) {
        ProfileData data = profile.data();
        Table table = data.table(RowKind.KERNEL);
        Map<String, Map<Launch, Long>> shapes = new HashMap<>();
        Map<String, Map<String, Long>> sizes = new HashMap<>();
        table.rows().forEach(row -> {
            LaunchShape shape = table.shape(row);
            if (shape != null) {
                shapes.computeIfAbsent(table.name(row), name -> new LinkedHashMap<>())
                        .merge(new Launch(table.device(row), shape), 1L, Long::sum);
            } else if (table.has(row, Column.GLOBAL_X)) {
                sizes.computeIfAbsent(table.name(row), name -> new LinkedHashMap<>())
                        .merge(
                                List.of(
                                                table.get(row, Column.GLOBAL_X),
                                                table.get(row, Column.GLOBAL_Y),
                                                table.get(row, Column.GLOBAL_Z))
                                        .toString(),
                                1L,
                                Long::sum);
            }
        });
        List<String> lines = new ArrayList<>();
        for (KernelStats kernel : profile.kernels()) {
            lines.add(kernel.shortName());
            details(data, kernel, shapes.getOrDefault(kernel.name(), Map.of())).forEach(line -> lines.add("  " + line));
            sizes.getOrDefault(kernel.name(), Map.of()).entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .limit(MOST_SHAPES)
                    .forEachOrdered(size -> lines.add("  " + Units.count(size.getValue()) + " of global size "
                            + size.getKey() + ", in work-groups that the runtime chose"));
        }
        if (!lines.isEmpty() && profile.counters().launchCount() == 0) {
            lines.add("Hardware counters: " + profile.counters().smEfficiencyPercent());
        }
        return lines;
    }

    private static List<String> details(ProfileData data, KernelStats kernel, Map<Launch, Long> shapes) {
        List<String> lines = new ArrayList<>();
        if (!kernel.name().equals(kernel.shortName())) {
            lines.add(TextReport.cut(kernel.name(), LONGEST_NAME));
        }
        lines.add("Time: "
                + kernel.totalTime()
                        .map(total -> Units.time(total) + " in " + Units.count(kernel.count(), "launch", "launches")
                                + "; min " + Units.time(kernel.minTime().get()) + ", median "
                                + Units.time(kernel.medianTime().get())
                                + ", p99 "
                                + Units.time(kernel.percentileTime(99).get()) + ", max "
                                + Units.time(kernel.maxTime().get())));
        lines.add("Achieved occupancy, estimated from the grid: "
                + kernel.estimatedOccupancyPercent().map(Units::percent));
        kernel.declaredBytes()
                .map(bytes -> lines.add("Declared for a launch: "
                        + Units.bytes(kernel.declaredReadBytes().get()) + " read, "
                        + Units.bytes(kernel.declaredWrittenBytes().get()) + " written; " + kernel.bandwidth(bytes)
                        + kernel.percentOfPeakBandwidth(bytes)
                                .map(share -> ", " + Units.percent(share) + " of peak")
                                .orElse("")));
        lines.addAll(counters(kernel.counters()));
        lines.addAll(DiagnosisText.of(kernel, Integer.MAX_VALUE));
        shapes.entrySet().stream()
                .sorted(Map.Entry.<Launch, Long>comparingByValue().reversed())
                .limit(MOST_SHAPES)
                .forEachOrdered(launches -> {
                    DeviceFacts device = data.device(launches.getKey().device());
                    LaunchShape shape = launches.getKey().shape();
                    lines.add(Units.count(launches.getValue()) + " of " + shape);
                    lines.add("  theoretical occupancy " + Occupancy.onDevice(device, shape)
                            + GridFit.of(device, shape)
                                    .map(fit -> "; " + Units.decimal(fit.wavesPerSm()) + " waves per SM")
                                    .orElse(""));
                });
        if (shapes.size() > MOST_SHAPES) {
            lines.add("and " + Units.count(shapes.size() - MOST_SHAPES, "more shape", "more shapes"));
        }
        return lines;
    }
}
