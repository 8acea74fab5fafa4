package io.warpgauge.internal.hardware.checks;

import static java.util.Objects.requireNonNull;

import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.Repeats;
import io.warpgauge.diagnosis.Diagnosis;
import io.warpgauge.diagnosis.Finding;
import io.warpgauge.internal.counters.Metric;
import io.warpgauge.internal.hardware.Trial;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.samples.Cuda;
import io.warpgauge.samples.Zoo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Live diagnoses of the zoo's pairs, against their known faults and against Nsight Compute. As a main class, it runs them for {@code ncu}. */
public final class ZooPairs {
    private static final Map<String, Finding.Kind> FAULTS = Map.of(
            "copy_strided",
            Finding.Kind.UNCOALESCED_ACCESS,
            "transpose_conflicts",
            Finding.Kind.BANK_CONFLICTS,
            "branch_divergent",
            Finding.Kind.DIVERGENCE,
            "poly_double",
            Finding.Kind.DOUBLE_PRECISION,
            "spill_local",
            Finding.Kind.LOCAL_MEMORY,
            "grid_small",
            Finding.Kind.SMALL_GRID);
    private static final Repeats BRIEFLY = Repeats.defaults().withCount(3, 10).withTimeLimit(Duration.ofMillis(200));
    /** Nearer than this to one of the limit's thresholds, two runs may fairly disagree. */
    private static final double CLOSE_PERCENT = 5;

    private ZooPairs() {}

    public static void main(String[] arguments) throws IOException {
        System.load(requireNonNull(System.getenv("WARPGAUGE_CUDART")));
        try (Cuda cuda = new Cuda();
                Zoo zoo = new Zoo()) {
            zoo.names().forEach(name -> zoo.kernel(name).launch());
            cuda.synchronize();
        }
    }

    public static void diagnose(Trial trial) throws Exception {
        Map<String, GpuProfile> live = new LinkedHashMap<>();
        List<String> denials = new ArrayList<>();
        try (GpuSession gpu = GpuSession.open();
                Cuda cuda = new Cuda();
                Zoo zoo = new Zoo()) {
            cuda.synchronize();
            for (String name : zoo.names()) {
                GpuProfile profile = trial.keep(name, gpu.diagnose(BRIEFLY, zoo.kernel(name)::launch));
                if (!CounterValues.wasCounted(trial, name, profile, denials)) {
                    denials.forEach(trial::skip);
                    return;
                }
                trial.expect(
                        profile.kernelTime().isPresent()
                                && profile.kernel(name).counters().launchCount() == 1,
                        name + " has a time and counters");
                live.put(name, profile);
            }
        }
        if (trial.host().simulated()) {
            trial.observe("the diagnoses need hardware: the simulator executes no kernel");
            return;
        }
        List<String> names = List.copyOf(live.keySet());
        Function<String, KernelStats> kernel =
                name -> requireNonNull(live.get(name)).kernel(name);
        FAULTS.forEach((faulty, kind) -> {
            if (kind == Finding.Kind.LOCAL_MEMORY
                    && trial.host().device().get(DeviceFact.THREADS_PER_SM).orElse(0L) < 2048) {
                trial.observe(faulty + " doesn't spill on this GPU, whose SMs ignore its launch bounds");
                return;
            }
            for (String name : List.of(faulty, names.get(names.indexOf(faulty) - 1))) {
                trial.expectEqual(
                        kind + " in " + name,
                        kernel.apply(name).diagnosis().get().finding(kind).map(Optional::isPresent),
                        name.equals(faulty));
            }
        });
        trial.expectBetween(
                "instructions of inst_plus2pct as a percentage of inst_base's",
                100.0
                        * kernel.apply("inst_plus2pct")
                                .counters()
                                .instructions()
                                .get()
                        / kernel.apply("inst_base").counters().instructions().get(),
                101,
                104);
        Ncu.profile(
                        trial,
                        ZooPairs.class,
                        Duration.ofSeconds(110),
                        "--page",
                        "raw",
                        "--set",
                        "full",
                        "--kernel-name",
                        "regex:^[a-y]")
                .ifPresent(theirs -> names.forEach(
                        name -> trial.part(name, () -> compare(trial, kernel.apply(name), theirs.kernel(name)))));
    }

    private static void compare(Trial trial, KernelStats ours, KernelStats theirs) {
        Diagnosis live = ours.diagnosis().get();
        Diagnosis truth = theirs.diagnosis().get();
        String of = " of " + ours.name() + ", against ncu";
        trial.observe(ours.name() + " is " + live + " here, and " + truth + " for ncu");
        for (Metric metric : Metric.gated()) {
            Measured<Double> count = theirs.counters().metric(metric.id());
            if (count.isPresent()) {
                trial.expectBetween(
                        metric.words() + of,
                        ours.counters().metric(metric.id()),
                        0.99 * count.get(),
                        1.01 * count.get());
            }
        }
        double higher =
                Math.max(truth.computePercent().get(), truth.memoryPercent().get());
        if (Math.abs(higher - 60) > CLOSE_PERCENT && Math.abs(higher - 80) > CLOSE_PERCENT) {
            trial.expectEqual("the limit" + of, live.limit(), truth.limit());
        }
        for (Finding.Kind kind : FAULTS.values()) {
            trial.expectEqual(
                    kind + of,
                    live.finding(kind).map(Optional::isPresent),
                    truth.finding(kind).map(Optional::isPresent));
        }
    }
}
