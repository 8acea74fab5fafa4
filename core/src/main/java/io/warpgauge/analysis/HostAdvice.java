package io.warpgauge.analysis;

import static java.util.Objects.requireNonNull;

import io.warpgauge.Measured;
import io.warpgauge.event.GraphEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.text.Units;
import io.warpgauge.internal.views.CallSites;
import io.warpgauge.replay.CallEvent;
import io.warpgauge.replay.TraceEvent;
import io.warpgauge.replay.WorkEvent;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Advice from how the host called the driver. */
final class HostAdvice {
    private static final int REPEATED = 3;
    private static final int LOOP_ROUNDS = 5;
    private static final int MANY_LAUNCHES = 20;
    /** A longer wait for the host is other work, which a graph wouldn't remove. */
    private static final long LONGEST_LAUNCH_GAP_NANOS = 250_000;

    private final Activity activity;

    HostAdvice(Activity activity) {
        this.activity = activity;
    }

    Optional<Advice> synchronousCopies() {
        List<CallEvent> calls = calls(
                call -> call.kind() == CallKind.BLOCKING_COPY && call.returned().isPresent());
        long nanos = activity.idleBlamedOn(calls)
                + Activity.union(calls.stream().flatMap(call -> call.launched().stream()))
                        .totalNanos();
        return when(
                calls.size() >= REPEATED,
                Advice.Kind.SYNCHRONOUS_COPIES,
                nanos,
                Units.count(calls.size()) + " synchronous copies blocked the host" + sites(calls),
                Cures.of(activity.data).blockingCopies());
    }

    Optional<Advice> synchronousMemsets() {
        List<CallEvent> calls = calls(call ->
                call.kind() == CallKind.BLOCKING_FILL && !call.launched().isEmpty());
        long nanos = activity.holdingUp(calls.stream())
                .plus(Activity.union(calls.stream().flatMap(call -> call.launched().stream())))
                .totalNanos();
        return when(
                calls.size() >= REPEATED,
                Advice.Kind.SYNCHRONOUS_MEMSETS,
                nanos,
                Units.count(calls.size()) + " memsets ran on the default stream, which holds other streams up"
                        + sites(calls),
                "Use the Async form on the stream that needs the memory, or have the kernel write its first values.");
    }

    Optional<Advice> syncInLoop() {
        List<CallEvent> calls = calls(call -> call.kind().isWait());
        long nanos = activity.idleBlamedOn(calls);
        return when(
                rounds(calls) >= LOOP_ROUNDS && nanos > 0,
                Advice.Kind.SYNC_IN_LOOP,
                nanos,
                Units.count(calls.size()) + " synchronisations between launches let the GPU run dry" + sites(calls),
                Cures.of(activity.data).waitsInALoop());
    }

    Optional<Advice> allocationInLoop() {
        LongSummaryStatistics launches = activity.calls.stream()
                .filter(HostAdvice::launchesKernels)
                .mapToLong(CallEvent::timeNanos)
                .summaryStatistics();
        Predicate<CallEvent> amongLaunches =
                call -> call.timeNanos() > launches.getMin() && call.timeNanos() < launches.getMax();
        List<CallEvent> allocations = calls(amongLaunches.and(call -> call.kind() == CallKind.ALLOCATE));
        List<CallEvent> frees =
                calls(amongLaunches.and(call -> call.kind() == CallKind.BLOCKING_FREE || call.kind() == CallKind.FREE));
        // A free first waits for the device, and that time is the device's own.
        long nanos = activity.holdingUp(Stream.concat(allocations.stream(), frees.stream()))
                .totalNanos();
        return when(
                rounds(allocations) >= LOOP_ROUNDS && nanos > 0,
                Advice.Kind.ALLOCATION_IN_LOOP,
                nanos,
                Units.count(allocations.size()) + " allocations came between launches" + sites(allocations),
                frees.size() >= LOOP_ROUNDS
                        ? Cures.of(activity.data).allocationsInALoop()
                        : "Allocate before the loop or, if a pool is growing, warm it up first.");
    }

    Optional<Advice> launchBound() {
        List<Gap> gaps = activity.allGaps().filter(HostAdvice::waitsForALaunch).toList();
        long nanos = gaps.stream()
                .mapToLong(gap -> gap.nanos(IdleCause.LATE_HOST) + gap.nanos(IdleCause.LAUNCH_LATENCY))
                .sum();
        long kernelNanos = gaps.stream()
                .mapToLong(gap -> Activity.nanosOf(requireNonNull(gap.next())))
                .sum();
        int count = Math.max(1, gaps.size());
        return when(
                count >= MANY_LAUNCHES
                        && nanos >= kernelNanos / 2
                        && 20 * nanos >= activity.data.window().totalNanos(),
                Advice.Kind.LAUNCH_BOUND,
                nanos,
                Units.count(count) + " kernels of " + Units.nanos((double) kernelNanos / count)
                        + " on average each waited " + Units.nanos((double) nanos / count) + " for their launch"
                        + sites(gaps.stream()
                                .map(gap -> requireNonNull(gap.next()))
                                .toList()),
                Cures.of(activity.data).manyLaunches());
    }

    private static boolean waitsForALaunch(Gap gap) {
        WorkEvent next = gap.next();
        return next != null
                && gap.blocker() == null
                && gap.endNanos() - gap.startNanos() <= LONGEST_LAUNCH_GAP_NANOS
                && next.source().get() instanceof KernelEvent
                && next.launch()
                        .filter(call -> call.kind() != CallKind.GRAPH_LAUNCH && call.endNanos() > gap.startNanos())
                        .isPresent();
    }

    /** Returns how often one of these calls came after a kernel's launch on its thread, with none of the others between. */
    private long rounds(List<CallEvent> marked) {
        Set<CallEvent> all = new HashSet<>(marked);
        Set<Measured<Long>> launchedSince = new HashSet<>();
        long rounds = 0;
        for (CallEvent call : activity.calls) {
            if (launchesKernels(call)) {
                launchedSince.add(call.thread());
            } else if (all.contains(call) && launchedSince.remove(call.thread())) {
                rounds++;
            }
        }
        return rounds;
    }

    private static boolean launchesKernels(CallEvent call) {
        return call.launched().stream()
                .map(each -> each.source().get())
                .anyMatch(source -> source instanceof KernelEvent || source instanceof GraphEvent);
    }

    private List<CallEvent> calls(Predicate<CallEvent> wanted) {
        return activity.calls.stream().filter(wanted).toList();
    }

    private String sites(List<? extends TraceEvent> events) {
        return CallSites.mostCommon(
                activity.profile, events.stream().map(event -> event.source().get()));
    }

    private static Optional<Advice> when(boolean found, Advice.Kind kind, long nanos, String evidence, String fix) {
        return found ? Optional.of(new Advice(kind, nanos, evidence, fix)) : Optional.empty();
    }
}
