package io.warpgauge.internal.check;

import static io.warpgauge.analysis.Advice.Kind.ALLOCATION_IN_LOOP;
import static io.warpgauge.analysis.Advice.Kind.BUSY_BUT_SLOW;
import static io.warpgauge.analysis.Advice.Kind.LAUNCH_BOUND;
import static io.warpgauge.analysis.Advice.Kind.LOW_OCCUPANCY;
import static io.warpgauge.analysis.Advice.Kind.PAGEABLE_COPIES;
import static io.warpgauge.analysis.Advice.Kind.SMALL_GRID;
import static io.warpgauge.analysis.Advice.Kind.SYNCHRONOUS_COPIES;
import static io.warpgauge.analysis.Advice.Kind.SYNCHRONOUS_MEMSETS;
import static io.warpgauge.analysis.Advice.Kind.SYNC_IN_LOOP;
import static io.warpgauge.analysis.Advice.Kind.TINY_COPIES;

import io.warpgauge.CopyDirection;
import io.warpgauge.GpuProfile;
import io.warpgauge.KernelStats;
import io.warpgauge.analysis.Advice;
import io.warpgauge.analysis.GpuAnalysis;
import io.warpgauge.compare.Comparison;
import io.warpgauge.compare.StructureChange;
import io.warpgauge.compare.TimeChange;
import io.warpgauge.event.CopyEvent;
import io.warpgauge.event.GpuEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.event.MemoryEvent;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.internal.baseline.Baseline;
import io.warpgauge.internal.baseline.CountKind;
import io.warpgauge.internal.figures.DeviceWork;
import io.warpgauge.internal.figures.Footprint;
import io.warpgauge.internal.report.DiagnosisText;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.views.CallSites;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines that say why a check failed: causes, call sites, and the advice that bears on it. */
final class Explanations {
    private static final int MOST_ADVICE = 3;

    private static final Map<CountKind, Advice.Kind> ADVICE_ON_COUNTS = Map.of(
            CountKind.SYNCHRONIZATIONS, SYNC_IN_LOOP,
            CountKind.ALLOCATIONS, ALLOCATION_IN_LOOP,
            CountKind.PLAIN_ALLOCATIONS, ALLOCATION_IN_LOOP,
            CountKind.BLOCKING_COPIES, SYNCHRONOUS_COPIES,
            CountKind.BLOCKING_MEMSETS, SYNCHRONOUS_MEMSETS,
            CountKind.PAGEABLE_BYTES, PAGEABLE_COPIES,
            CountKind.LAUNCH_CALLS, LAUNCH_BOUND);

    private Explanations() {}

    /** Returns the advice that bears on what made a comparison fail, and no other. */
    static List<String> of(Comparison comparison, GpuProfile profile) {
        Advice.Kind[] kinds = comparison.structure().stream()
                .filter(StructureChange::isRegression)
                .flatMap(change -> change.kind().stream())
                .flatMap(kind -> Stream.ofNullable(ADVICE_ON_COUNTS.get(kind)))
                .distinct()
                .toArray(Advice.Kind[]::new);
        List<String> lines = new ArrayList<>(ofKinds(profile, kinds));
        comparison.kernels().stream()
                .filter(change -> change.isRegression() && comparison.isLaunchedDifferently(change))
                .findFirst()
                .ifPresent(change -> lines.addAll(kernel(profile, profile.kernel(change.name()))));
        // Where the GPU's own times rose, so did elapsed time.
        List<String> slower = Stream.concat(comparison.totals().stream(), comparison.kernels().stream())
                .filter(TimeChange::isRegression)
                .map(TimeChange::name)
                .distinct()
                .toList();
        if (slower.equals(List.of(Baseline.ELAPSED))) {
            lines.addAll(idle(profile));
        }
        return lines.stream().distinct().toList();
    }

    static List<String> idle(GpuProfile profile) {
        return analysed(
                profile,
                analysis -> Stream.concat(
                        DeviceWork.idlestDevice(profile.data())
                                .flatMap(analysis::idleCauses)
                                .map(causes -> Stream.of(causes + "."))
                                .orElse(Stream.of()),
                        advice(analysis.advice().stream()
                                .filter(piece -> Set.of(
                                                SYNC_IN_LOOP,
                                                ALLOCATION_IN_LOOP,
                                                SYNCHRONOUS_COPIES,
                                                SYNCHRONOUS_MEMSETS,
                                                LAUNCH_BOUND)
                                        .contains(piece.kind())))));
    }

    static List<String> launches(GpuProfile profile) {
        return counted(profile, profile.events(KernelEvent.class), "launch", "launches", LAUNCH_BOUND);
    }

    static List<String> launches(GpuProfile profile, KernelStats kernel) {
        Set<String> names = kernel.names();
        return counted(
                profile,
                profile.events(KernelEvent.class).stream()
                        .filter(launch -> names.contains(launch.name()))
                        .toList(),
                "launch",
                "launches");
    }

    static List<String> copies(GpuProfile profile, @Nullable CopyDirection direction) {
        List<CopyEvent> copies = profile.events(CopyEvent.class).stream()
                .filter(copy -> direction == null || copy.direction() == direction)
                .toList();
        return counted(profile, copies, "copy", "copies", PAGEABLE_COPIES, TINY_COPIES, SYNCHRONOUS_COPIES);
    }

    static List<String> synchronizations(GpuProfile profile) {
        List<SynchronizationEvent> waits = profile.events(SynchronizationEvent.class).stream()
                .filter(wait -> wait.kind() != SynchronizationEvent.Kind.STREAM_WAIT)
                .toList();
        return counted(profile, waits, "synchronisation", "synchronisations", SYNC_IN_LOOP);
    }

    static List<String> allocations(GpuProfile profile) {
        return counted(
                profile,
                profile.events(MemoryEvent.class).stream()
                        .filter(MemoryEvent::isAllocation)
                        .toList(),
                "allocation",
                "allocations",
                ALLOCATION_IN_LOOP);
    }

    static List<String> kernelTime(GpuProfile profile) {
        return ofKinds(profile, LOW_OCCUPANCY, SMALL_GRID, BUSY_BUT_SLOW);
    }

    static List<String> kernel(GpuProfile profile, KernelStats kernel) {
        List<String> diagnosis = DiagnosisText.of(kernel, MOST_ADVICE);
        return !diagnosis.isEmpty()
                ? diagnosis
                : analysed(profile, analysis -> advice(analysis.advice(kernel).stream()));
    }

    private static List<String> counted(
            GpuProfile profile, List<? extends GpuEvent> events, String one, String many, Advice.Kind... kinds) {
        String sites = CallSites.mostCommon(profile, events.stream());
        return Stream.concat(
                        sites.isEmpty() ? Stream.of() : Stream.of(Units.count(events.size(), one, many) + sites),
                        ofKinds(profile, kinds).stream())
                .toList();
    }

    private static List<String> ofKinds(GpuProfile profile, Advice.Kind... kinds) {
        return kinds.length == 0
                ? List.of()
                : analysed(
                        profile,
                        analysis -> advice(Arrays.stream(kinds)
                                .flatMap(kind -> analysis.advice(kind).orElse(Optional.empty()).stream())));
    }

    private static Stream<String> advice(Stream<Advice> pieces) {
        return pieces.sorted(Comparator.comparing(Advice::timeAtStake).reversed())
                .limit(MOST_ADVICE)
                .map(piece -> "Advice: " + piece);
    }

    private static List<String> analysed(GpuProfile profile, Function<GpuAnalysis, Stream<String>> lines) {
        return Footprint.allowsAnalysis(profile.data())
                ? lines.apply(GpuAnalysis.of(profile)).toList()
                : List.of(Footprint.TOO_LARGE);
    }
}
