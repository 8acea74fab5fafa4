package io.warpgauge.analysis;

import io.warpgauge.KernelStats;
import io.warpgauge.LaunchShape;
import io.warpgauge.Measured;
import io.warpgauge.Occupancy;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.figures.GridFit;
import io.warpgauge.internal.figures.KernelNames;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.WorkEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Advice from kernels' shapes and declared traffic. Each piece names the kernel with the most at stake. */
final class KernelAdvice {
    private static final double LOW_OCCUPANCY_PERCENT = 40;
    private static final double BUSY_PERCENT = 80;
    private static final double LOW_PERCENT_OF_PEAK = 20;
    /** A shorter kernel is mostly the cost of starting it, whatever its shape. */
    private static final long SHORTEST_NANOS = 20_000;

    /** These trade occupancy for registers on purpose, and their callers can't change that. */
    private static final Pattern TUNED = Pattern.compile(
            "cutlass|cudnn|cublas|xmma|nvjet|flash|fmha|gemm|convolve|winograd|wgrad|dgrad|^(volta|turing|ampere|hopper|sm\\d+)_",
            Pattern.CASE_INSENSITIVE);

    /** One launch's part in a piece of advice. */
    private record Finding(String kernel, double nanos, String evidence, String fix) {}

    private record Launch(String kernel, int device, LaunchShape shape) {}

    private final Activity activity;
    private final Predicate<String> kernels;

    KernelAdvice(Activity activity, Predicate<String> kernels) {
        this.activity = activity;
        this.kernels = kernels;
    }

    Measured<Optional<Advice>> lowOccupancy() {
        return ofShapes(Advice.Kind.LOW_OCCUPANCY, (launch, nanos) -> {
            DeviceFacts device = activity.data.device(launch.device());
            Occupancy occupancy = Occupancy.onDevice(device, launch.shape()).get();
            if (occupancy.percent() >= LOW_OCCUPANCY_PERCENT
                    || GridFit.of(device, launch.shape()).get().wavesPerSm() < 1
                    || TUNED.matcher(launch.kernel()).find()) {
                return Optional.empty();
            }
            return Optional.of(new Finding(
                    launch.kernel(),
                    nanos * (1 - occupancy.percent() / 100),
                    "has a theoretical occupancy of " + occupancy,
                    fixFor(occupancy, launch.shape())));
        });
    }

    private static String fixFor(Occupancy occupancy, LaunchShape shape) {
        if (occupancy.limitedBy().contains(Occupancy.Limit.SHARED_MEMORY)) {
            return "Use less than " + Units.bytes((long) shape.staticSharedBytes() + shape.dynamicSharedBytes())
                    + " of shared memory a block, or more threads with it.";
        }
        if (occupancy.limitedBy().contains(Occupancy.Limit.REGISTERS)) {
            return "Bring its " + shape.registersPerThread()
                    + " registers a thread down, with __launch_bounds__ or by splitting it.";
        }
        return "Use blocks of 128 to 256 threads in place of " + shape.threadsPerBlock() + ".";
    }

    Measured<Optional<Advice>> smallGrid() {
        return ofShapes(Advice.Kind.SMALL_GRID, (launch, nanos) -> {
            long sms = activity.data
                    .device(launch.device())
                    .get(DeviceFact.SM_COUNT)
                    .get();
            double blocks = GridFit.blocks(launch.shape());
            return blocks > 0.75 * sms
                    ? Optional.empty()
                    : Optional.of(new Finding(
                            launch.kernel(),
                            nanos * (1 - blocks / sms),
                            "has " + Units.count((long) blocks, "block", "blocks") + " for " + sms + " SMs",
                            "Give each launch more work or smaller blocks, or run several on different streams."));
        });
    }

    private Measured<Optional<Advice>> ofShapes(Advice.Kind kind, BiFunction<Launch, Double, Optional<Finding>> rule) {
        // A collective is sized for the network, and spends its time waiting for other ranks.
        List<WorkEvent> launches = activity.work.stream()
                .filter(each -> each.source().get() instanceof KernelEvent && !KernelNames.isCollective(each.name()))
                .toList();
        Map<Launch, Double> nanos = new LinkedHashMap<>();
        for (List<WorkEvent> onDevice : launches.stream()
                .collect(Collectors.groupingBy(WorkEvent::deviceId, TreeMap::new, Collectors.toList()))
                .values()) {
            // Where kernels run at once, each fills room that another leaves.
            double alone = Activity.union(onDevice.stream()).totalNanos()
                    / Math.max(
                            1, onDevice.stream().mapToDouble(Activity::nanosOf).sum());
            for (WorkEvent each : onDevice) {
                if (Activity.nanosOf(each) >= SHORTEST_NANOS && kernels.test(each.name())) {
                    Measured<LaunchShape> shape = ((KernelEvent) each.source().get()).shape();
                    if (!shape.isPresent()) {
                        return Measured.absent(shape.reason());
                    }
                    nanos.merge(
                            new Launch(each.name(), each.deviceId(), shape.get()),
                            alone * Activity.nanosOf(each),
                            Double::sum);
                }
            }
        }
        List<Finding> findings = new ArrayList<>();
        for (Map.Entry<Launch, Double> launch : nanos.entrySet()) {
            Measured<GridFit> fit = GridFit.of(
                    activity.data.device(launch.getKey().device()),
                    launch.getKey().shape());
            if (!fit.isPresent()) {
                return Measured.absent(fit.reason());
            }
            rule.apply(launch.getKey(), launch.getValue()).ifPresent(findings::add);
        }
        return Measured.of(worstOf(kind, findings));
    }

    Measured<Optional<Advice>> busyButSlow() {
        List<Finding> findings = new ArrayList<>();
        Measured<Double> known = Measured.absent(
                "a profile's throughput is that of the kernels named in GpuSession.declareTraffic, and none is");
        double busy = 100 - activity.profile.idlePercent().orElse(100.0);
        for (KernelStats kernel : activity.profile.kernels()) {
            Measured<Double> share = kernel.declaredBytes().flatMap(kernel::percentOfPeakBandwidth);
            if (share.isPresent() && kernels.test(kernel.name())) {
                known = share;
                if (busy >= BUSY_PERCENT && share.get() < LOW_PERCENT_OF_PEAK) {
                    findings.add(
                            new Finding(
                                    kernel.name(),
                                    kernel.totalTime().get().toNanos() * (1 - share.get() / 100),
                                    "moves its declared bytes at " + Units.percent(share.get())
                                            + " of peak, although the GPU is " + Units.share(busy) + "% busy",
                                    "Unless it is bound by arithmetic, look for scattered accesses or idle threads with measureCounters."));
                }
            }
        }
        return known.map(present -> worstOf(Advice.Kind.BUSY_BUT_SLOW, findings));
    }

    private static Optional<Advice> worstOf(Advice.Kind kind, List<Finding> findings) {
        long others = findings.stream().map(Finding::kernel).distinct().count() - 1;
        return findings.stream()
                .max(Comparator.comparingDouble(Finding::nanos))
                .map(worst -> new Advice(
                        kind,
                        Math.round(findings.stream().mapToDouble(Finding::nanos).sum()),
                        "Kernel " + KernelNames.shortName(worst.kernel()) + " " + worst.evidence()
                                + (others == 0
                                        ? ""
                                        : "; " + Units.count(others, "other kernel is", "other kernels are")
                                                + " like it"),
                        worst.fix()));
    }
}
