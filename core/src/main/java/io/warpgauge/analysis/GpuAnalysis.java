package io.warpgauge.analysis;

import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.Measured;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.text.Units;
import io.warpgauge.replay.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says why a profile's work was slow. It needs no GPU.
 *
 * <pre>{@code
 * GpuAnalysis analysis = GpuAnalysis.of(profile);
 * analysis.idleCauses(0);   // Idle 41% of the time: 29% in 3 GC pauses, ...
 * analysis.advice();
 * }</pre>
 */
public final class GpuAnalysis {
    /** Advice with less than this share of the busy time at stake is left out of the ranked list. */
    private static final double WORTH_TELLING = 0.02;

    private final Trace trace;
    private final Activity activity;

    private GpuAnalysis(GpuProfile profile) {
        trace = Trace.of(profile);
        activity = new Activity(profile, trace);
    }

    /** Links a profile's events, ready for the analyses. Each of those is computed when it is asked for. */
    public static GpuAnalysis of(GpuProfile profile) {
        return new GpuAnalysis(profile);
    }

    /** Returns the trace whose events the analyses refer to. */
    public Trace trace() {
        return trace;
    }

    /** Returns the critical path, which needs the API calls of full detail. */
    public Measured<CriticalPath> criticalPath() {
        return activity.data
                .require(Capability.TIMELINE)
                .flatMap(timed -> activity.data.given(Capability.API_CALLS, () -> CriticalPath.of(trace)));
    }

    /** Returns why a device was idle. Without API calls, most of it is of unknown cause. */
    public Measured<IdleCauses> idleCauses(int deviceId) {
        return activity.profile.idlePercent(deviceId).map(known -> {
            List<Gap> gaps = activity.gaps(deviceId);
            return new IdleCauses(deviceId, activity.data, gaps, pausesIn(gaps));
        });
    }

    private String pausesIn(List<Gap> gaps) {
        Intervals.Builder blamed = new Intervals.Builder();
        gaps.stream()
                .filter(gap -> gap.nanos(IdleCause.JVM_PAUSE) > 0)
                .forEach(gap -> blamed.add(gap.startNanos(), gap.endNanos()));
        Intervals idle = blamed.build();
        Intervals all = activity.pauses;
        Map<Boolean, Long> counts = IntStream.range(0, all.size())
                .filter(i -> idle.overlapNanos(all.start(i), all.end(i)) > 0)
                .boxed()
                .collect(Collectors.partitioningBy(
                        i -> activity.gcPauses.overlapNanos(all.start(i), all.end(i)) > 0, Collectors.counting()));
        return Stream.of(
                        Units.count(counts.getOrDefault(true, 0L), "GC pause", "GC pauses"),
                        Units.count(counts.getOrDefault(false, 0L), "safepoint", "safepoints"))
                .filter(text -> !text.startsWith("0 "))
                .collect(Collectors.joining(" and "));
    }

    /** Returns the advice with at least 2% of the devices' busy time at stake, the most first. */
    public List<Advice> advice() {
        double least = WORTH_TELLING
                * activity.profile.devices().stream()
                        .mapToLong(device -> activity.profile
                                .busyTime(device.id())
                                .orElse(Duration.ZERO)
                                .toNanos())
                        .sum();
        return ranked(Arrays.stream(Advice.Kind.values()).map(this::advice)).stream()
                .filter(advice -> advice.timeAtStake().toNanos() >= least)
                .toList();
    }

    /** Returns the advice of one kind, however little is at stake. It is absent if the recording can't show that pattern. */
    public Measured<Optional<Advice>> advice(Advice.Kind kind) {
        return advice(kind, name -> true);
    }

    /** Returns the advice on one kernel's launches, the most at stake first. */
    public List<Advice> advice(KernelStats kernel) {
        Set<String> names = kernel.names();
        return ranked(Stream.of(Advice.Kind.LOW_OCCUPANCY, Advice.Kind.SMALL_GRID, Advice.Kind.BUSY_BUT_SLOW)
                .map(kind -> advice(kind, names::contains)));
    }

    private Measured<Optional<Advice>> advice(Advice.Kind kind, Predicate<String> kernels) {
        CopyAdvice copies = new CopyAdvice(activity);
        HostAdvice host = new HostAdvice(activity);
        KernelAdvice kernel = new KernelAdvice(activity, kernels);
        boolean ofKernels = kind == Advice.Kind.LOW_OCCUPANCY || kind == Advice.Kind.SMALL_GRID;
        return activity.data
                .require(ofKernels ? Capability.TIMING : Capability.TIMELINE)
                .flatMap(timed -> switch (kind) {
                    case PAGEABLE_COPIES -> copies.pageable();
                    case TINY_COPIES -> copies.tiny();
                    case COPIES_WITHOUT_OVERLAP -> copies.withoutOverlap();
                    case SYNCHRONOUS_COPIES -> activity.data.given(Capability.API_CALLS, host::synchronousCopies);
                    case SYNCHRONOUS_MEMSETS -> activity.data.given(Capability.API_CALLS, host::synchronousMemsets);
                    case SYNC_IN_LOOP -> activity.data.given(Capability.API_CALLS, host::syncInLoop);
                    case ALLOCATION_IN_LOOP -> activity.data.given(Capability.API_CALLS, host::allocationInLoop);
                    case LAUNCH_BOUND -> activity.data.given(Capability.API_CALLS, host::launchBound);
                    case LOW_OCCUPANCY -> kernel.lowOccupancy();
                    case SMALL_GRID -> kernel.smallGrid();
                    case BUSY_BUT_SLOW -> kernel.busyButSlow();
                });
    }

    private static List<Advice> ranked(Stream<Measured<Optional<Advice>>> found) {
        return found.flatMap(advice -> advice.orElse(Optional.empty()).stream())
                .sorted(Comparator.comparing(Advice::timeAtStake).reversed())
                .toList();
    }
}
