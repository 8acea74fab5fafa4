package io.warpgauge.internal.report;

import io.warpgauge.Bandwidth;
import io.warpgauge.CopyDirection;
import io.warpgauge.CopyStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.event.FirstUseEvent;
import io.warpgauge.internal.figures.RangeView;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.Printable;
import io.warpgauge.internal.text.Units;
import io.warpgauge.telemetry.SensorStats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A profile in a few lines. A figure that is absent is a dash, or is left out. */
public final class TextReport {
    private static final String ABSENT = "-";
    private static final int MOST_FINDINGS = 3;

    private TextReport() {}

    /** Returns the whole report, with at most this many kernels and as many ranges. */
    public static String of(GpuProfile profile, int mostRows) {
        ProfileData data = profile.data();
        List<String> lines = new ArrayList<>(devices(profile));
        if (data.has(Capability.DEVICE_WORK)) {
            lines.add(counts(profile));
        }
        lines.addAll(kernels(profile.kernels(), mostRows));
        if (profile.counters().launchCount() > 0 || data.table(RowKind.TRAFFIC).size() > 0) {
            lines.addAll(KernelReport.brief(profile, mostRows));
        }
        lines.addAll(DiagnosisText.of(profile, mostRows, MOST_FINDINGS));
        lines.addAll(copies(profile));
        lines.addAll(MemoryReport.buffers(profile));
        if (data.has(Capability.API_CALLS)) {
            lines.addAll(ranges(profile, mostRows));
        }
        firstUse(profile).ifPresent(lines::add);
        profile.warnings().forEach(warning -> lines.add("Warning: " + warning));
        return Printable.of("GPU profile of " + data.origin().name()) + "\n" + indented(lines);
    }

    public static String indented(List<String> lines) {
        return lines.stream().map(line -> "  " + Printable.of(line)).collect(Collectors.joining("\n"));
    }

    public static List<String> devices(GpuProfile profile) {
        ProfileData data = profile.data();
        if (profile.devices().isEmpty()) {
            return data.devices().stream()
                    .map(device -> device.label() + ": no work")
                    .toList();
        }
        return profile.devices().stream()
                .map(device -> {
                    SensorStats sensors = profile.sensors(device.id());
                    if (!data.has(Capability.TIMELINE)) {
                        return device
                                + (data.has(Capability.TIMING)
                                        ? ": no idle time, as "
                                                + data.require(Capability.TIMELINE)
                                                        .reason()
                                        : data.table(RowKind.COUNTER).size() > 0
                                                        && data.origin()
                                                                .source()
                                                                .equals(Origin.LIVE)
                                                ? ": no times, as hardware counters were on"
                                                : ": no times, as "
                                                        + data.require(Capability.TIMING)
                                                                .reason());
                    }
                    return device + ": busy " + time(profile.busyTime(device.id())) + " of " + time(profile.window())
                            + ", idle " + percent(profile.idlePercent(device.id()))
                            + sensors.meanUtilizationPercent()
                                    .map(mean -> ", utilisation " + Units.percent(mean))
                                    .orElse("")
                            + sensors.meanPowerWatts()
                                    .map(mean -> ", power " + Units.decimal(mean) + " W")
                                    .orElse("");
                })
                .toList();
    }

    /** Joins the figures that are present. */
    static String present(Stream<Measured<String>> figures) {
        return figures.filter(Measured::isPresent).map(Measured::get).collect(Collectors.joining(", "));
    }

    public static String cut(String text, int longest) {
        return text.length() > longest ? text.substring(0, longest - 3) + "..." : text;
    }

    private static String counts(GpuProfile profile) {
        return present(Stream.of(
                profile.launchCount().map(count -> Units.count(count, "launch", "launches")),
                profile.copies().count().map(count -> Units.count(count, "copy", "copies")),
                profile.synchronizationCount().map(count -> Units.count(count, "synchronisation", "synchronisations")),
                profile.allocationCount().map(count -> Units.count(count, "allocation", "allocations")),
                profile.leakedBytes().map(bytes -> Units.bytes(bytes) + " not freed")));
    }

    public static List<String> kernels(List<KernelStats> kernels, int most) {
        if (kernels.isEmpty()) {
            return List.of();
        }
        TextTable table = new TextTable("Kernel", "Launches", "Total", "Min", "Median", "Max", "Occupancy");
        kernels.stream()
                .limit(most)
                .forEach(kernel -> table.add(
                        kernel.shortName(),
                        Units.count(kernel.count()),
                        time(kernel.totalTime()),
                        time(kernel.minTime()),
                        time(kernel.medianTime()),
                        time(kernel.maxTime()),
                        percent(kernel.theoreticalOccupancy().map(Occupancy::percent))));
        return withRest(table, kernels.size() - most, "kernel");
    }

    public static List<String> copies(GpuProfile profile) {
        if (profile.copies().count().orElse(0L) == 0) {
            return List.of();
        }
        Map<String, CopyStats> groups = new LinkedHashMap<>();
        if (profile.copies(CopyDirection.UNKNOWN).count().get() > 0) {
            groups.put("all directions", profile.copies());
        } else {
            Arrays.stream(CopyDirection.values())
                    .forEach(direction -> groups.put(Units.words(direction), profile.copies(direction)));
        }
        TextTable table = new TextTable("Copies", "Count", "Bytes", "Time", "Bandwidth");
        groups.forEach((label, copies) -> {
            if (copies.count().get() > 0) {
                table.add(
                        label,
                        Units.count(copies.count().get()),
                        copies.bytes().map(Units::count).orElse(ABSENT),
                        time(copies.totalTime()),
                        copies.bandwidth().map(Bandwidth::toString).orElse(ABSENT));
            }
        });
        return table.lines();
    }

    private static List<String> ranges(GpuProfile profile, int most) {
        List<String> names = profile.rangeNames();
        if (names.isEmpty()) {
            return List.of();
        }
        TextTable table = new TextTable("Range", "Launches", "Kernel time", "Window", "Idle");
        RangeView view = RangeView.ofWork(profile.data());
        for (String name : names.subList(0, Math.min(most, names.size()))) {
            GpuProfile range = GpuProfile.fromData(view.select(name));
            table.add(
                    cut(name, 48),
                    Units.count(range.launchCount().get()),
                    time(range.kernelTime()),
                    time(range.window()),
                    percent(range.idlePercent()));
        }
        return withRest(table, names.size() - most, "range");
    }

    /** Returns the first-use costs in the window, if there were any. */
    public static Optional<String> firstUse(GpuProfile profile) {
        Duration cost = profile.firstUseTime().orElse(Duration.ZERO);
        if (cost.isZero()) {
            return Optional.empty();
        }
        String causes = profile.events(FirstUseEvent.class).stream()
                .map(FirstUseEvent::name)
                .distinct()
                .collect(Collectors.joining(", "));
        return Optional.of("First use took " + Units.time(cost) + " of the window (" + causes + ").");
    }

    static List<String> withRest(TextTable table, int rest, String noun) {
        List<String> lines = new ArrayList<>(table.lines());
        if (rest > 0) {
            lines.add("and " + Units.count(rest, "more " + noun, "more " + noun + "s"));
        }
        return lines;
    }

    private static String time(Measured<Duration> time) {
        return time.map(Units::time).orElse(ABSENT);
    }

    private static String percent(Measured<Double> percent) {
        return percent.map(Units::percent).orElse(ABSENT);
    }
}
