package io.warpgauge.internal.hardware.checks;

import io.warpgauge.CounterRequest;
import io.warpgauge.CounterStats;
import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.Measured;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.samples.Cuda;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Hardware counters against kernels of known behaviour, and against Nsight Compute where the host has it. */
public final class CounterValues {
    private static final List<String> COMPARED =
            Metric.shown().stream().map(Metric::id).toList();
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
        trial.part(
                "ncu",
                () -> Ncu.profile(
                                trial,
                                KnownKernels.class,
                                Duration.ofSeconds(40),
                                "--metrics",
                                String.join(",", COMPARED))
                        .ifPresent(theirs ->
                                KnownKernels.NAMES.forEach(kernel -> COMPARED.forEach(metric -> compareWithNcu(
                                        trial,
                                        kernel,
                                        metric,
                                        theirs,
                                        perKernel.stream().findFirst())))));
    }

    static boolean wasCounted(Trial trial, String how, GpuProfile profile, List<String> denials) {
        Measured<Double> figure = profile.counters().metric(Metric.DURATION.id());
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
        if (trial.host().simulated()) {
            trial.observe(kernel + " needs hardware: the simulator executes no branch and has no cache");
        } else if (kernel.equals("stream_copy")) {
            trial.expectBetween("warp efficiency" + of, counters.warpEfficiencyPercent(), 99, 100);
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

    private static void compareWithNcu(
            Trial trial, String kernel, String metric, GpuProfile ncus, Optional<GpuProfile> ours) {
        String what = metric + " of " + kernel;
        Measured<Double> theirs = ncus.kernel(kernel).counters().metric(metric);
        if (ours.isEmpty()) {
            trial.observe(what + " is " + theirs + " for ncu");
            return;
        }
        Measured<Double> measured = ours.get().kernel(kernel).counters().metric(metric);
        if (theirs.isPresent()) {
            // What the kernel before left in L2 moves the DRAM bytes by up to its size.
            double margin = Metric.addsUp(metric)
                    ? 0.05 * theirs.get()
                            + trial.host().device().get(DeviceFact.L2_BYTES).orElse(0L)
                    : metric.endsWith(".ratio") ? 0.5 : 5;
            trial.expectBetween(what + ", against ncu", measured, theirs.get() - margin, theirs.get() + margin);
        } else {
            trial.expect(!measured.isPresent(), what + " is " + theirs + " for ncu, and " + measured + " here");
        }
    }
}
