package io.warpgauge.internal.hardware.checks;

import io.warpgauge.CounterRequest;
import io.warpgauge.CounterStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Measured;
import io.warpgauge.internal.figures.Metrics;
import io.warpgauge.internal.hardware.Subprocess;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.samples.Cuda;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Hardware counters against kernels of known behaviour, and against Nsight Compute where the host has it. */
public final class CounterValues {
    private static final List<String> COMPARED = List.of(
            Metrics.SM_ACTIVE,
            Metrics.THREADS_PER_INSTRUCTION,
            Metrics.WARPS_ACTIVE,
            Metrics.L2_HITS,
            Metrics.DRAM_BYTES);

    /** The causes that are the host's to cure. Any other refusal is a fault of Warpgauge's. */
    private static final Pattern NOT_ON_THIS_HOST =
            Pattern.compile("too old|libnvperf_host|\\(error (26|33|35|4[0-5])\\)");

    private CounterValues() {}

    public static void compare(Trial trial) {
        List<GpuProfile> perKernel = new ArrayList<>();
        List<String> denials = new ArrayList<>();
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                KnownKernels known = new KnownKernels(cuda)) {
            known.launchAll();
            for (String name : KnownKernels.NAMES) {
                trial.part(name + " as a region", () -> {
                    GpuProfile region = trial.keep(name + " region", gpu.measureCounters(() -> known.launch(name)));
                    if (wasCounted(trial, name + " as a region", region, denials)) {
                        expectKnown(trial, name, "as a region", region.counters());
                    }
                });
            }
            trial.part("counting per kernel", () -> {
                GpuProfile all =
                        trial.keep("per kernel", gpu.measureCounters(CounterRequest.perKernel(), known::launchAll));
                if (wasCounted(trial, "per kernel", all, denials)) {
                    perKernel.add(all);
                    KnownKernels.NAMES.forEach(name -> expectKnown(
                            trial, name, "by itself", all.kernel(name).counters()));
                }
            });
            trial.part("timing afterwards", () -> {
                GpuProfile after = trial.keep("timed afterwards", gpu.measure(known::launchAll));
                trial.expect(
                        after.kernelTime().isPresent() && after.launchCount().get() == 3,
                        "tracing gives times again after counting");
            });
        }
        if (denials.size() > KnownKernels.NAMES.size()) {
            trial.skip(denials.get(0));
            return;
        }
        Subprocess.find("ncu")
                .ifPresentOrElse(
                        ncu -> trial.part(
                                "ncu",
                                () -> compareWithNcu(
                                        trial, ncu, perKernel.stream().findFirst())),
                        () -> trial.observe("there is no ncu on the PATH"));
    }

    private static boolean wasCounted(Trial trial, String how, GpuProfile profile, List<String> denials) {
        Measured<Double> figure = profile.counters().warpEfficiencyPercent();
        if (figure.isPresent()) {
            return true;
        }
        if (NOT_ON_THIS_HOST.matcher(figure.reason()).find()) {
            denials.add(figure.reason());
            trial.observe(how + ": " + figure.reason());
        } else {
            trial.expect(false, how + ": " + figure.reason());
        }
        return false;
    }

    private static void expectKnown(Trial trial, String kernel, String how, CounterStats counters) {
        String of = " of " + kernel + " " + how;
        trial.observe("counters" + of + ": " + counters);
        double copiedBytes = 8.0 * KnownKernels.COPIED;
        if (kernel.equals("stream_copy")) {
            trial.expectBetween("warp efficiency" + of, counters.warpEfficiencyPercent(), 99, 100);
        }
        if (trial.host().simulated()) {
            trial.observe(kernel + " needs hardware: the simulator executes no branch and has no cache");
        } else if (kernel.equals("stream_copy")) {
            // Some of what was written is still in L2 when the kernel ends, and ECC can add to the traffic.
            trial.expectBetweenIfPresent(
                    "DRAM bytes as a percentage of those copied" + of,
                    counters.dramBytes().map(bytes -> 100 * bytes / copiedBytes),
                    85,
                    125);
        } else if (kernel.equals("half_warp")) {
            trial.expectBetween("warp efficiency" + of, counters.warpEfficiencyPercent(), 48, 52);
            trial.expectBetween("achieved occupancy" + of, counters.achievedOccupancyPercent(), 60, 100);
            trial.expectBetween(
                    "SM efficiency" + of, counters.smEfficiencyPercent(), how.equals("by itself") ? 85 : 10, 100);
        } else {
            trial.expectBetween("L2 hit rate" + of, counters.l2HitRatePercent(), 90, 101);
            trial.expectBetweenIfPresent(
                    "DRAM bytes as a percentage of those loaded" + of,
                    counters.dramBytes()
                            .map(bytes -> 100 * bytes / (4.0 * KnownKernels.THREADS * KnownKernels.REREADS)),
                    0,
                    5);
        }
    }

    private static void compareWithNcu(Trial trial, Path ncu, Optional<GpuProfile> ours)
            throws IOException, InterruptedException {
        Path log = Path.of("ncu.log");
        // By default ncu would lock the card's clocks and flush its caches.
        ProcessBuilder command = new ProcessBuilder(
                ncu.toString(),
                "--csv",
                "--print-units",
                "base",
                "--clock-control",
                "none",
                "--cache-control",
                "none",
                "--metrics",
                String.join(",", COMPARED),
                Subprocess.java(),
                "--enable-native-access=ALL-UNNAMED",
                "-Dorg.bytedeco.javacpp.cachedir=" + System.getProperty("org.bytedeco.javacpp.cachedir"),
                KnownKernels.class.getName());
        command.environment().put("LC_ALL", "C");
        // This JVM's collector set it, and it would bring a second CUPTI into that process.
        command.environment().remove("NVTX_INJECTION64_PATH");
        Optional<String> trouble = Subprocess.run(command, log, Duration.ofSeconds(40));
        List<List<String>> rows = Subprocess.lines(log).stream()
                .filter(line -> line.startsWith("\"") && line.endsWith("\""))
                .map(line -> List.of(line.substring(1, line.length() - 1).split("\",\"", -1)))
                .toList();
        if (trouble.isPresent()
                || rows.isEmpty()
                || !rows.get(0).containsAll(List.of("Kernel Name", "Metric Name", "Metric Value"))) {
            trial.expect(false, "ncu " + trouble.orElse("printed no table"));
            return;
        }
        List<String> heading = rows.get(0);
        trial.expectEqual("values from ncu", rows.size() - 1, KnownKernels.NAMES.size() * COMPARED.size());
        for (List<String> row : rows.subList(1, rows.size())) {
            String kernel = row.get(heading.indexOf("Kernel Name"));
            String metric = row.get(heading.indexOf("Metric Name"));
            String value = row.get(heading.indexOf("Metric Value")).replace(",", "");
            if (ours.isEmpty()) {
                trial.observe(metric + " of " + kernel + " is " + value + " for ncu");
                continue;
            }
            Measured<Double> measured = ours.get().kernel(kernel).counters().metric(metric);
            if (value.matches("[\\d.]+")) {
                double theirs = Double.parseDouble(value);
                // What the kernel before left in L2 moves the DRAM bytes by up to its size.
                double margin = Metrics.isSum(metric)
                        ? 0.05 * theirs
                                + trial.host().device().get(DeviceFact.L2_BYTES).orElse(0L)
                        : metric.endsWith(".ratio") ? 0.5 : 5;
                trial.expectBetween(
                        metric + " of " + kernel + ", against ncu", measured, theirs - margin, theirs + margin);
            } else {
                trial.expect(
                        !measured.isPresent(),
                        metric + " of " + kernel + " is " + value + " for ncu, and " + measured + " here");
            }
        }
    }
}
